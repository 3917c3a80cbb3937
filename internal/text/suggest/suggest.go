// Package suggest words the error for a name that is not among the choices.
package suggest

import (
	"fmt"
	"strings"
)

// Unknown returns an error that names the closest choice, if one is close, and lists them all.
func Unknown[S ~string](kind, name string, choices []S) error {
	var names []string
	closest, least := "", 1+max(1, len(name)/3)
	for _, choice := range choices {
		names = append(names, string(choice))
		if d := distance(strings.ToLower(name), string(choice)); d < least {
			closest, least = string(choice), d
		}
	}
	list := strings.Join(names, ", ")
	if closest != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q? The choices are %s", kind, name, closest, list)
	}
	return fmt.Errorf("unknown %s %q; the choices are %s", kind, name, list)
}

// distance counts the insertions, deletions, changes and swaps between a and b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-2][j-2], d[i-1][j], d[i][j-1])
			default:
				d[i][j] = 1 + min(d[i-1][j-1], d[i-1][j], d[i][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
