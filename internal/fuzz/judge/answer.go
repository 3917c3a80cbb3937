package judge

import (
	"fmt"
	"math/big"
	"strings"

	"queens.test/queens.git/encode/cnf"
)

// An Answer is what an engine says of a formula, or what is known of it.
type Answer struct {
	Satisfiable bool
	Model       cnf.Model // nil if there is none to show
	Count       *big.Int  // nil unless models are counted
	Proved      bool      // by a model or a proof that was checked
	Rejection   string    // why its proof does not hold
}

func counted(count *big.Int) Answer { return Answer{Satisfiable: count.Sign() > 0, Count: count} }

// Against returns what is wrong with a, given the truth, or nil.
func (a Answer) Against(truth Answer) *Finding {
	switch {
	case a.Count != nil && a.Count.Cmp(truth.Count) != 0:
		return found(WrongSet, fmt.Sprintf("a wrong count of models: it has %v, and the formula %v", a.Count, truth.Count))
	case a.Satisfiable && !truth.Satisfiable:
		return found(FalseSat, "it says SAT, but the formula has no model")
	case !a.Satisfiable && truth.Satisfiable:
		return found(FalseUnsat, "it says UNSAT, but the formula has a model")
	case a.Rejection != "":
		return found(BadProof, a.Rejection)
	}
	return nil
}

// String returns a as a solver or a counter would print it.
func (a Answer) String() string {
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
