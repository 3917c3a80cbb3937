package solveroutput

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func countOutcome(text string) string {
	count, err := ReadCount(strings.NewReader(text))
	if fault, ok := errors.AsType[*SyntaxError](err); ok {
		return fmt.Sprint("fault at ", fault.Line)
	}
	for kind, name := range map[error]string{ErrEstimate: "estimate", ErrUnknown: "unknown", ErrCutShort: "cut short"} {
		if errors.Is(err, kind) {
			return name
		}
	}
	return count.String()
}

func TestReadCount(t *testing.T) {
	huge := strings.Repeat("123456789", 200)
	for want, texts := range map[string][]string{
		"92": {
			"s SATISFIABLE\nc s type mc\nc s log10-estimate 1.9637\nc s exact arb int 92\n",
			"c s exact double prec-sci 9.200000e+01\n",
			"s mc 92", "s pmc 92\n", "s 92\n", "\uFEFF 92\n", "s SOLUTIONS 92\n",
			"# of solutions:\t\t9e+01\n#SAT (full):   \t\t92\n",
			"Solving\n# solutions \n92\n# END\n",
			"s MODEL COUNT\n\n92\n",
			"s SATISFIABLE\nc Models         : 92\nc Calls : 1\n",
			"s mc 92\nc s exact arb int 92\n",
			"restarts          :  1\nSAT (full)        :            92\n",
			"c s exact double float 92.000000\n",
		},
		huge: {"s mc " + huge + "\n", "# solutions\n" + huge, huge},
		"0":  {"s UNSATISFIABLE\n", "s UNSATISFIABLE\nc s log10-estimate -inf\nc s exact arb int 0\n", "s mc 0\n"},
		"estimate": {
			"s mc 96\nc s approx arb int 96\n", "c [appmc] Number of solutions is: 48*2**1\ns mc 96\n",
			"s SATISFIABLE\nc s log10-estimate 1.96\n", "s mc 1.23457e+06\n", "s mc 91.7\n",
			"c s exact double float 12157665459056928768\n", "c s exact single float 16777218.0\n", "c s exact double log10 2\n",
		},
		"unknown":    {"s UNKNOWN\n", "c s UNKNOWN\n", "s SATISFIABLE\nc Models : 5+\n", "c Models : 5", "s mc 5\ns UNKNOWN\n", " TIMEOUT !\n# solutions\n0\n# END\n", "SAT (full) : 5+\n"},
		"cut short":  {"", "c counting\n", "# solutions\n", "s SATISFIABLE\nv 1 0\n"},
		"fault at 1": {"s mc -5\n", "s mc many\n", "s MAYBE\n", "Segmentation fault\n", "92\n93\n", "s SATISFIABLE\ns mc 0\n", "s UNSATISFIABLE\ns mc 1\n"},
		"fault at 2": {"s mc 92\nc s exact arb int 93\n", "# solutions\nnone\n", "s SATISFIABLE\ns UNSATISFIABLE\n"},
	} {
		for _, text := range texts {
			for _, end := range []string{"\n", "\r\n"} {
				if got := countOutcome(strings.ReplaceAll(text, "\n", end)); got != want {
					t.Errorf("%.80q with %q: got %.40s, want %.40s", text, end, got, want)
				}
			}
		}
	}
}
