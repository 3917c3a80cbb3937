package certify

import (
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/backends/gophersat"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/native"
)

// says is a Prover that writes its text and answers UNSAT.
type says string

func (s says) Refute(_ context.Context, _ *cnf.Formula, proof io.Writer) (cnf.Model, bool, error) {
	_, err := io.WriteString(proof, string(s))
	return nil, false, err
}

// losesDisk is a Prover whose spool fails before or after it has written part of a proof.
type losesDisk struct {
	emptyFile string // read-only, it takes the place of the spool's file
	notices   bool
}

func (l losesDisk) Refute(_ context.Context, _ *cnf.Formula, proof io.Writer) (cnf.Model, bool, error) {
	io.WriteString(proof, "-1 -2 0\n-1")
	steps := proof.(*spool)
	readOnly, err := os.Open(l.emptyFile)
	if err != nil {
		return nil, false, err
	}
	steps.file.Close()
	steps.file = readOnly
	if l.notices {
		_, err = io.WriteString(proof, " -3 0\n")
	}
	if err != nil {
		err = run.Errorf(run.Crashed, "the solver fell over")
	}
	return nil, false, err
}

func newJob(t *testing.T, n int, encoding string, prover sat.Prover) Job {
	e, err := encode.Parse(encoding)
	if err != nil {
		t.Fatal(err)
	}
	return Job{Problem: testkit.Empty(t, n), Encoding: e, Reference: native.Engine{}, Prover: prover}
}

func listOf(boards []board.Solution) func(func(board.Solution, error) bool) {
	return func(yield func(board.Solution, error) bool) {
		for _, s := range boards {
			if !yield(s, nil) {
				return
			}
		}
	}
}

var honest = gophersat.New().(sat.Prover)

func TestEachClauseBlocksItsBoardAlone(t *testing.T) {
	for _, encoding := range []string{"pairwise", "sequential+cols", "log", "order", "log+cols+prune", "order+cols+prune"} {
		job := newJob(t, 5, encoding, honest)
		job.Problem = testkit.Problem(t, 5, board.Constraints{Blocked: []board.Square{{Row: 0, Col: 0}}})
		if c, err := job.Run(t.Context()); err != nil || c.Boards != 8 {
			t.Fatalf("%s: %+v, %v", encoding, c, err)
		}
		all := testkit.Collect(t, job.reference(t.Context()))
		for i, s := range all {
			job.Boards = listOf(slices.Delete(slices.Clone(all), i, i+1))
			if _, err := job.Run(t.Context()); err == nil || err.Error() != lacks(s) {
				t.Errorf("%s without %v: %v", encoding, s, err)
			}
		}
	}
}

func TestBlame(t *testing.T) {
	emptyFile := func() string {
		path := filepath.Join(t.TempDir(), "empty")
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	short := []board.Solution{{1, 3, 5, 0, 2, 4}}
	for _, c := range []struct {
		prover sat.Prover
		list   []board.Solution
		kind   run.Verdict
		text   string
	}{
		{says(""), nil, run.Timeout, "wrote no proof"},
		{says("0\n"), nil, run.Wrong, "rejected"},
		{says("o 1 1 0\n"), nil, run.Unsupported, "FRAT"},
		{says("3000000000 0\n"), nil, run.Setup, "limit"},
		{losesDisk{emptyFile(), true}, nil, run.Setup, "temporary file"},
		{losesDisk{emptyFile(), false}, nil, run.Setup, "temporary file"},
		{says(""), short, run.Wrong, "UNSAT is false"},
		{says("o 1 1 0\n"), short, run.Wrong, "UNSAT is false"},
	} {
		job := newJob(t, 6, "pairwise", c.prover)
		if c.list != nil {
			job.Boards = listOf(c.list)
		}
		if _, err := job.Run(t.Context()); err == nil || run.Of(err).Verdict != c.kind || !strings.Contains(err.Error(), c.text) {
			t.Errorf("%#v with the list %v: %v, want kind %s and %q", c.prover, c.list, err, c.kind, c.text)
		}
	}
}

func readFolder(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	contents := make(map[string]string)
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		contents[entry.Name()] = string(data)
	}
	return contents
}

// Beside a binary proof, drat-trim reads any comment after the "p" line as the empty clause.
func TestEvidenceSuitsOtherCheckers(t *testing.T) {
	job := newJob(t, 6, "sequential", says("%RUPD32 1 2\n0\n"))
	job.Out = t.TempDir()
	job.Run(t.Context())
	saved := readFolder(t, job.Out)
	if !regexp.MustCompile(`^(c queens .*\n)+p cnf \d+ \d+\n[-\d \n]+$`).MatchString(saved["formula.cnf"]) {
		t.Errorf("the formula is not a header and clauses:\n%.400s", saved["formula.cnf"])
	}
	if saved["proof.drat"] != "0\n" {
		t.Errorf("the proof is %q", saved["proof.drat"])
	}
}

func TestEvidenceIsReplacedWhole(t *testing.T) {
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "notes"), nil, 0o666)
	for _, c := range []struct {
		n      int
		prover sat.Prover
		name   string
	}{
		{4, says("o 1 1 0\n"), "proof.frat"},
		{5, says("999 0 1 2 0\n"), "proof.lrat"},
		{1, says(""), "proof.drat"},
		{6, honest, "proof.drat"},
	} {
		job := newJob(t, c.n, "pairwise", c.prover)
		job.Out = dir
		job.Run(t.Context())
		if got := slices.Sorted(maps.Keys(readFolder(t, dir))); !slices.Equal(got, []string{".queens.sha256", "boards.txt", "formula.cnf", "notes", c.name}) {
			t.Errorf("N=%d leaves %v", c.n, got)
		}
	}

	before := readFolder(t, dir)
	job := newJob(t, 5, "pairwise", says(""))
	job.Out = dir
	job.Run(t.Context())
	if after := readFolder(t, dir); !maps.Equal(after, before) {
		t.Errorf("failures leave %v", slices.Collect(maps.Keys(after)))
	}
}

func TestASolversNameStaysText(t *testing.T) {
	if text := (Certificate{}).Text("x\x1b[2J"); !strings.Contains(text, `x\x1b[2J refuted`) {
		t.Errorf("got %q", text)
	}
}
