package enumerate

import (
	"fmt"
	"strings"

	"queens.test/queens.git/encode/cnf"
)

// Quote writes a clause for a message, as in DIMACS, and shortens a long one.
func Quote(clause []cnf.Lit) string {
	const most = 10
	var text strings.Builder
	for _, l := range clause[:min(most, len(clause))] {
		fmt.Fprint(&text, l, " ")
	}
	if len(clause) > most {
		text.WriteString("… ")
	}
	return `"` + text.String() + `0"`
}
