package table

import (
	"errors"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/internal/text/printable"
)

var sample = Table{
	Columns: []Column{{Title: "v1.5.3"}, {Title: "n", Right: true}, {Title: "note"}},
	Rows:    [][]string{{"女王 ±", "1", "a|b\n"}, {}, {"[x]", "365596"}, {"=1", "2", "<b>", "dropped"}},
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	for _, c := range []struct {
		write func(io.Writer) error
		want  string
	}{
		{sample.Text, `v1.5.3       n  note
------  ------  -----
女王 ±       1  a|b\n

[x]     365596
=1           2  <b>
`},
		{sample.Markdown, `| v1.5.3 |      n | note      |
|:-------|-------:|:----------|
| 女王 ± |      1 | a\|b\\n   |
|        |        |           |
| \[x\]  | 365596 |           |
| =1     |      2 | &lt;b&gt; |
`},
		{sample.CSV, "v1.5.3,n,note\n女王 ±,1,a|b\\n\n,,\n[x],365596,\n'=1,2,<b>\n"},
		{sample.LaTeX, `\begin{tabular}{lrl}
\toprule
v1.5.3 & n & note \\
\midrule
{[}U+5973{]}{[}U+738B{]} $\pm$ & 1 & a$|$b\textbackslash{}n \\
 &  &  \\
\addlinespace
{[}x{]} & 365596 &  \\
=1 & 2 & $<$b$>$ \\
\bottomrule
\end{tabular}
`},
	} {
		if got := written(t, c.write); got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
		reader, closed := io.Pipe()
		reader.Close()
		if err := c.write(closed); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("a failed write gave %v", err)
		}
	}
}

func TestTextWidth(t *testing.T) {
	for _, compact := range []bool{false, true} {
		tab := Table{Columns: sample.Columns, Rows: sample.Rows, Compact: compact}
		if rule := strings.Split(written(t, tab.Text), "\n")[1]; len(rule) != tab.TextWidth() {
			t.Errorf("got %d for %q", tab.TextWidth(), rule)
		}
	}
}

func TestEscapes(t *testing.T) {
	for _, c := range []struct {
		escape   func(string) string
		in, want string
	}{
		{printable.Line, "\x1b[31mé\r\t\u009b\u202e\xff", `\x1b[31mé\r\t\u009b\u202e\xff`},
		{EscapeMarkdown, "![a](http://b) www.c `d` *e* $f$ &lt;", "!\\[a\\](http\\://b) www\\.c \\`d\\` \\*e\\* \\$f\\$ &amp;lt;"},
		{EscapeLaTeX, `*50% --a_b {é}`, `{*}50\% -{}-a\_b \{é\}`},
		{defuse, " @SUM(A1)", "' @SUM(A1)"},
		{defuse, "-2+3", "'-2+3"},
		{defuse, "a;+1", "a;'+1"},
		{defuse, "\t=1", `\t=1`},
		{defuse, "-", "-"},
		{defuse, "pairwise+cols", "pairwise+cols"},
	} {
		if got := c.escape(c.in); got != c.want {
			t.Errorf("%q: got %q, want %q", c.in, got, c.want)
		}
	}
}

func TestFigures(t *testing.T) {
	for d, want := range map[time.Duration]string{
		0: "0s", 999: "999ns", 1250: "1.25µs", 999_600: "1.00ms", 99_960_000: "100ms",
		time.Minute: "60.0s", time.Hour: "60.0min", 150 * time.Minute: "2.50h",
	} {
		if got := Duration(d); got != want {
			t.Errorf("%v: got %q, want %q", d, got, want)
		}
	}
	for x, want := range map[float64]string{0.00123: "0.0012", 0.5: "0.50", 1.256: "1.26", 99.96: "100", 2e7: "2.0e+07"} {
		if got := Ratio(x); got != want {
			t.Errorf("%v: got %q, want %q", x, got, want)
		}
	}
	for n, want := range map[int64]string{0: "0B", 1023: "1.00KiB", 25 << 19: "12.5MiB", math.MaxInt64: "8.00EiB"} {
		if got := Bytes(n); got != want {
			t.Errorf("%d: got %q, want %q", n, got, want)
		}
	}
}

func TestFittingText(t *testing.T) {
	var short Abbreviations
	long := strings.Repeat("x", 30)
	for _, c := range []struct{ got, want string }{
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
