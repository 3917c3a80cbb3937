package phrase

import (
	"strings"
	"testing"
)

func TestPhrases(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Counted(1, "run") + ", " + Counted(0, "run"), "1 run, 0 runs"},
		{List([]string{"a"}) + "; " + List([]string{"a", "b", "c"}), "a; a, b and c"},
		{strings.Join(Ranges([]int{0, 1, 2, 5, 7, 8}, "-"), ","), "0-2,5,7-8"},
		{Unknown("engine", "ginni", []string{"gini", "clasp"}).Error(), `unknown engine "ginni"; did you mean "gini"? The choices are gini, clasp`},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
