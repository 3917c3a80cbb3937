package proof

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/problems/boardfile"
)

// pairwise returns the plain model of an empty or blocked board.
func pairwise(p board.Problem) (clauses [][]int32) {
	n := p.Size()
	rows := make([][]int32, n)
	for a := range n * n {
		rows[a/n] = append(rows[a/n], int32(a+1))
		if p.Forbids(board.Square{Row: a / n, Col: a % n}) {
			clauses = append(clauses, []int32{int32(-a - 1)})
		}
		for b := range a {
			if down, across := a/n-b/n, a%n-b%n; down == 0 || across == 0 || down == across || down == -across {
				clauses = append(clauses, []int32{int32(-a - 1), int32(-b - 1)})
			}
		}
	}
	return append(clauses, rows...)
}

// allBlocked returns the model of n queens, followed by a clause against each solution.
func allBlocked(t testing.TB, n int) [][]int32 {
	clauses := pairwise(testkit.Empty(t, n))
	var extend func(cols []int, clause []int32)
	extend = func(cols []int, clause []int32) {
		row := len(cols)
		if row == n {
			clauses = append(clauses, slices.Clone(clause))
		}
		for col := range n {
			safe := true
			for r, c := range cols {
				safe = safe && c != col && max(c-col, col-c) != row-r
			}
			if safe {
				extend(append(cols, col), append(clause, int32(-row*n-col-1)))
			}
		}
	}
	extend(nil, nil)
	return clauses
}

// refute runs a command in which CNF and PROOF stand for files.
func refute(t testing.TB, command string, clauses [][]int32) (proof string, took time.Duration) {
	t.Helper()
	var body strings.Builder
	variables := int32(0)
	for _, clause := range clauses {
		fmt.Fprintln(&body, strings.Trim(fmt.Sprint(clause), "[]"), 0)
		variables = max(variables, slices.Max(clause))
	}
	words := strings.Fields(command)
	cmd := exec.Command(testkit.Program(t, words[0]), words[1:]...)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, "CNF"), fmt.Appendf(nil, "p cnf %d %d\n%s", variables, len(clauses), &body), 0o666); err != nil {
		t.Fatal(err)
	}
	start := time.Now()
	output, _ := cmd.CombinedOutput()
	took = time.Since(start)
	data, err := os.ReadFile(filepath.Join(cmd.Dir, "PROOF"))
	if err != nil || !strings.Contains(string(output), "s UNSATISFIABLE") {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(data), took
}

// factoring makes CaDiCaL add variables, and so RAT steps, even to a small formula.
const factoring = "cadical3 -q --factor=1 --factordelay=0 --factorthresh=0 --inprobeint=1 --elimint=5 CNF PROOF"

func TestRealProofs(t *testing.T) {
	clauses := allBlocked(t, 8)
	for _, command := range []string{"cadical -q CNF PROOF", "cadical -q --no-binary CNF PROOF", "picosat -R PROOF CNF", factoring} {
		t.Run(strings.Fields(command)[0], func(t *testing.T) {
			proof, _ := refute(t, command, clauses)
			if stats, at := verdict(t, clauses, proof); at != 0 || stats.Lemmas < 100 || command == factoring && stats.RAT == 0 {
				t.Errorf("got %+v, rejected at step %d", stats, at)
			}
			if _, at := verdict(t, clauses, proof[:len(proof)/2]); at == 0 {
				t.Error("half of the proof is accepted")
			}
			if _, at := verdict(t, clauses[:len(clauses)-1], proof); at == 0 {
				t.Error("the proof is accepted though one solution is left")
			}
		})
	}
}

// BenchmarkCheck also reports the time of checking over that of solving.
func BenchmarkCheck(b *testing.B) {
	run := func(b *testing.B, clauses [][]int32) {
		proof, solving := refute(b, "cadical -q CNF PROOF", clauses)
		for b.Loop() {
			if _, at := verdict(b, clauses, proof); at != 0 {
				b.Fatalf("rejected at step %d", at)
			}
		}
		b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/solving.Seconds(), "check/solve")
	}
	b.Run("8", func(b *testing.B) { run(b, allBlocked(b, 8)) })
	b.Run("10", func(b *testing.B) { run(b, allBlocked(b, 10)) })
	b.Run("blocked28", func(b *testing.B) {
		named, err := boardfile.LoadOne(testkit.Corpus(b, "blocked", "blockedqueens.28.1449787798.param"), boardfile.Options{})
		if err != nil {
			b.Fatal(err)
		}
		run(b, pairwise(named.Problem))
	})
}
