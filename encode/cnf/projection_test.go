package cnf_test

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
)

// projected returns a file with 3 assignments to its projection, and many more models.
func projected(t *testing.T, spelling cnf.Projection) string {
	f, onto := testkit.Formula(1, 2, 0, 101, 102, 103, 0), []cnf.Lit{1, -2}
	for v := cnf.Lit(3); v <= 100; v++ { // enough for several lines
		f.AddClause(v)
		onto = slices.Insert(onto, 1, v)
	}
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), "f.cnf")
	if err := cmp.Or(cnf.WriteProjected(&text, f, spelling, onto), os.WriteFile(path, text.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// output ignores the exit code, which is a solver's answer.
func output(t *testing.T, program string, args ...string) string {
	out, _ := exec.CommandContext(t.Context(), testkit.Program(t, program), args...).CombinedOutput()
	return string(out)
}

func TestCryptoMiniSatTakesTheDefaultSpelling(t *testing.T) {
	out := output(t, "cryptominisat5", "--verb", "0", "--maxsol", "100", projected(t, cnf.Projections()[0]))
	if strings.Count(out, "s SATISFIABLE") != 3 {
		t.Errorf("want 3 models, got\n%s", out)
	}
}

func TestClaspTakesItsSpelling(t *testing.T) {
	out := output(t, "clasp", "-q", "-n", "0", "--parse-ext", "--project", projected(t, cnf.Project))
	if !regexp.MustCompile(`Models +: 3\n`).MatchString(out) {
		t.Errorf("want 3 models, got\n%s", out)
	}
}

// Beside a binary proof, drat-trim takes a comment after the header for the empty clause.
func TestOnlyClaspsCommentFollowsTheHeader(t *testing.T) {
	for _, spelling := range cnf.Projections() {
		text, err := os.ReadFile(projected(t, spelling))
		_, clauses, found := strings.Cut(string(text), "p cnf ")
		if err != nil || !found || strings.Contains(clauses, "c") != (spelling == cnf.Project) {
			t.Errorf("%s: got %q, %v", spelling, text, err)
		}
	}
}

func TestWriteHasOneSpellingBeforeTheHeader(t *testing.T) {
	var text strings.Builder
	if err := cnf.Write(&text, testkit.Formula(1, 2, 0), -1); err != nil || text.String() != "c ind 1 0\np cnf 2 1\n1 2 0\n" {
		t.Errorf("got %q, %v", text.String(), err)
	}
	if err := cnf.WriteProjected(&text, testkit.Formula(1, 0), "shown", []cnf.Lit{1}); err == nil {
		t.Error("an unknown spelling passed")
	}
}
