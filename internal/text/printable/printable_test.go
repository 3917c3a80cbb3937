package printable

import "testing"

func TestNothingSteersATerminal(t *testing.T) {
	for _, c := range []struct{ text, line, lines string }{
		{`C:\señor's 8×8`, `C:\señor's 8×8`, `C:\señor's 8×8`},
		{"a\x1b[2Jb\r", `a\x1b[2Jb\r`, `a\x1b[2Jb\r`},
		{"caf\xe9 \u009b \u202e", `caf\xe9 \u009b \u202e`, `caf\xe9 \u009b \u202e`},
		{"one\n\ttwo\a\n", `one\n\ttwo\a\n`, "one\n\ttwo\\a\n"},
	} {
		if line, lines := Line(c.text), Lines(c.text); line != c.line || lines != c.lines {
			t.Errorf("%q became %q and %q", c.text, line, lines)
		}
	}
}
