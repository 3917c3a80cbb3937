package phrase

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown returns an error that names the closest choice, if one is close, and lists them all.
func Unknown[S ~string](kind, name string, choices []S) error {
	var names []string
	closest, least := "", 1+max(2, len(name)/3) // two swapped letters count twice
	for _, choice := range choices {
		names = append(names, string(choice))
		if d := levenshtein.ComputeDistance(strings.ToLower(name), string(choice)); d < least {
			closest, least = string(choice), d
		}
	}
	list := strings.Join(names, ", ")
	if closest != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q? The choices are %s", kind, name, closest, list)
	}
	return fmt.Errorf("unknown %s %q; the choices are %s", kind, name, list)
}
