package shellwords

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		` a  'b c' "d'e" f\ g '' `: {"a", "b c", "d'e", "f g", ""},
		`C:\bin\solver.exe $HOME;`: {`C:\bin\solver.exe`, "$HOME;"},
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}

func TestAShellReadsJoinedWordsBack(t *testing.T) {
	words := []string{"plain", "", "two words", "it's", `"`, "$(echo x)", "`x`", "a\nb", "*", "~", "#", `\`, "é", "{cnf}"}
	out, err := exec.Command(testkit.Program(t, "sh"), "-c", `printf '%s|' `+Join(words...)).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(out) != want {
		t.Errorf("got %q, %v", out, err)
	}
	if got, err := Split(Join(words...)); err != nil || !slices.Equal(got, words) {
		t.Errorf("Split gives %q, %v", got, err)
	}
}
