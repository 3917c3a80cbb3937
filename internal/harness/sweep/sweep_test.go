//go:build unix

package sweep

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/sat"
)

// sloppy writes the pairwise formula, and gets a pair of squares wrong now and then.
func sloppy(rng *rand.Rand, n int) string {
	var text strings.Builder
	at := func(i int) board.Square { return board.Square{Row: i / n, Col: i % n} }
	for a := range n * n {
		if a%n == 0 {
			for col := range n {
				fmt.Fprint(&text, a+col+1, " ")
			}
			fmt.Fprintln(&text, 0)
		}
		for b := range a {
			if slip := rng.IntN(n*n*n*n) == 0; geometry.Attack(at(a), at(b)) != slip {
				fmt.Fprintln(&text, -b-1, -a-1, 0)
			}
		}
	}
	return text.String()
}

// rightByListing lists the models with gini, and counts them against the published number.
func rightByListing(t *testing.T, formula string, n int) bool {
	solver := gini.New()
	if _, err := cnf.Read(strings.NewReader(formula), solver, ""); err != nil {
		t.Fatal(err)
	}
	for count := int64(0); ; count++ {
		m, satisfiable, err := solver.Solve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if !satisfiable {
			all, _ := testkit.Published(t, n)
			return count == all
		}
		var queens []board.Square
		var another []cnf.Lit
		for v := cnf.Lit(1); int(v) <= n*n; v++ {
			if m.Holds(v) {
				queens = append(queens, board.Square{Row: int(v-1) / n, Col: int(v-1) % n})
				another = append(another, -v)
			} else {
				another = append(another, v)
			}
		}
		if _, invalid := sat.CheckedBoard(testkit.Empty(t, n), queens); invalid != nil {
			return false
		}
		solver.AddClause(another...)
	}
}

func TestTheSmallestFailureMatchesListing(t *testing.T) {
	rng, dir := rand.New(rand.NewPCG(1, 0)), t.TempDir()
	job := Job{Timeout: time.Hour, Cap: 1000}
	for n := 8; n >= 4; n-- {
		job.Problems = append(job.Problems, results.Problem{Name: strconv.Itoa(n), Board: testkit.Empty(t, n)})
	}
	var commands []string
	var smallest []int // for each encoder, or 0 if it is right
	for e := range 12 {
		first := 0
		for n := 8; n >= 4; n-- {
			formula := sloppy(rng, n)
			if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d-%d.cnf", e, n)), []byte(formula), 0o666); err != nil {
				t.Fatal(err)
			}
			if !rightByListing(t, formula, n) {
				first = n
			}
		}
		commands, smallest = append(commands, fmt.Sprintf("cat %s/%d-{n}.cnf", dir, e)), append(smallest, first)
	}
	var err error
	if job.Encoders, err = encoder.Encodings(nil, commands, nil); err != nil {
		t.Fatal(err)
	}
	result, err := job.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	seen := make(map[int]bool)
	for e, row := range result.Rows {
		worst, got := row.Worst(), 0
		if worst.Verdict != audit.Proved {
			got = worst.Problem.Board.Size()
		}
		seen[got] = true
		if got != smallest[e] || got != 0 && worst.Verdict != audit.Faulty {
			t.Errorf("encoder %d first fails at size %d, but the sweep says %s: %s", e, smallest[e], worst.Verdict, row.reason())
		}
	}
	if len(seen) < 4 || !seen[0] {
		t.Errorf("the encoders are too much alike: %v", seen)
	}
}
