package formula

import (
	"fmt"
	"math/big"
	"strings"

	"queens.test/queens.git/encode/cnf"
)

// An Answer is what a solver says of a formula, or what is known of it.
type Answer struct {
	Satisfiable bool
	Model       cnf.Model // nil if there is none to show
	Count       *big.Int  // nil unless models are counted
}

// Counted returns the answer of a formula with that many models.
func Counted(count *big.Int) Answer { return Answer{Satisfiable: count.Sign() > 0, Count: count} }

// Output returns a as a solver or a counter would print it.
func (a Answer) Output() string {
	var text strings.Builder
	if a.Satisfiable {
		text.WriteString("s SATISFIABLE\n")
	} else {
		text.WriteString("s UNSATISFIABLE\n")
	}
	if a.Count != nil {
		fmt.Fprintf(&text, "c s exact arb int %v\n", a.Count)
	}
	if a.Model != nil {
		text.WriteString("v")
		for i, value := range a.Model {
			if value {
				fmt.Fprint(&text, " ", i+1)
			} else {
				fmt.Fprint(&text, " ", -i-1)
			}
		}
		text.WriteString(" 0\n")
	}
	return text.String()
}
