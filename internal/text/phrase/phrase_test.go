package phrase

import (
	"strings"
	"testing"
)

func TestPhrases(t *testing.T) {
	var short Abbreviations
	long := strings.Repeat("x", 30)
	for _, c := range []struct{ got, want string }{
		{Counted(1, "run") + ", " + Counted(0, "run"), "1 run, 0 runs"},
		{List([]string{"a"}) + "; " + List([]string{"a", "b", "c"}), "a; a, b and c"},
		{strings.Join(Ranges([]int{0, 1, 2, 5, 7, 8}, "-"), ","), "0-2,5,7-8"},
		{strings.Join(Wrap("> ", " ", "one two three", 9), "|"), "> one two| three"},
		{short.Of(long+"1"+long, 12), "xxxx…xxxx[1]"},
		{short.Of(long+"2"+long, 12), "xxxx…xxxx[2]"},
		{short.Of(long+"1"+long, 12), "xxxx…xxxx[1]"},
		{short.Legend()[1], "[2] " + long + "2" + long},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
