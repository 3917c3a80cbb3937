//go:build unix

// Bench measures the command against its yardsticks, all in one run, and prints
// the ratios as a Markdown table. docs/performance.md explains them.
//
//	go run ./internal/dev/bench [-peer COMMAND] [-rounds N] [-only TEXT]
//
// Run it from the project's root on an idle machine. It needs gcc and clasp.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/internal/harness/machine"
	"queens.test/queens.git/internal/report/table"
	"queens.test/queens.git/native"
)

// A ratio is a figure of one command over the same figure of another.
type ratio struct {
	name          string
	work, against string
	wall          bool    // wall time in place of CPU time
	faster        float64 // against/work must reach this,
	atMost        float64 // or else work/against must stay below this
	kernel        native.Kernel
}

func ratios(peer string) []ratio {
	const gini = " --engine gini --encoding pairwise+cols --threads 1"
	count := func(n string, k native.Kernel, faster float64) ratio {
		return ratio{name: "baseline " + n, work: "queens count " + n + " --threads 1 --kernel " + string(k), against: "baseline " + n, faster: faster, kernel: k}
	}
	tenfold := func(work string, usual, large int) ratio {
		return ratio{name: "a tenth of the size", work: "queens " + fmt.Sprintf(work, large), against: "queens " + fmt.Sprintf(work, usual), atMost: 12}
	}
	return []ratio{
		count("16", native.AVX512, 80), count("17", native.AVX512, 80), count("16", native.AVX2, 35), count("16", native.Portable, 6),
		{name: "the peer", work: "queens count 18 --threads 1", against: peer, faster: 3},
		{name: "one thread, wall time", work: "queens count 18 --threads 2", against: "queens count 18 --threads 1", wall: true, faster: 1.8},
		{name: "all solutions", work: "queens count 18 --threads 1 --unique", against: "queens count 18 --threads 1", atMost: 1.1},
		{name: "clasp -n 0 -q", work: "queens count 12" + gini, against: "clasp -n 0 -q 12.cnf", atMost: 2},
		{name: "clasp -n 0 -q", work: "queens count 13" + gini, against: "clasp -n 0 -q 13.cnf", atMost: 0.8},
		{name: "baseline 14", work: "queens solve 14 --all --format columns", against: "baseline 14", atMost: 3},
		{name: "baseline 15", work: "queens solve 1000000 --format columns", against: "baseline 15", atMost: 1},
		tenfold("solve %d --format columns", 1_000_000, 10_000_000),
		{name: "baseline 15", work: "queens encode 1000 --encoding sequential", against: "baseline 15", atMost: 2.5},
		// The smaller formula has a tenth of the bytes, and the smaller board a tenth of the squares.
		tenfold("encode %d --encoding sequential", 336, 1000), tenfold("decode %d.cnf unsat.txt", 336, 1000), tenfold("encode %d.param --stats", 316, 1000),
	}
}

func main() {
	peer := flag.String("peer", "", "a `command` that counts 18 queens on one thread")
	rounds := flag.Int("rounds", 5, "how often each command runs")
	only := flag.String("only", "", "measure only the work whose command has this `text`")
	flag.Parse()
	if err := run(*peer, *only, max(1, *rounds)); err != nil {
		log.Fatal(err)
	}
}

func run(peer, only string, rounds int) error {
	dir, err := os.MkdirTemp("", "queens-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := prepare(dir); err != nil {
		return err
	}
	all := slices.DeleteFunc(ratios(peer), func(r ratio) bool { return !strings.Contains(r.work, only) })
	var commands []string
	for _, r := range all {
		if r.lacks() == "" {
			commands = append(commands, r.work, r.against)
		}
	}
	figures, err := measure(dir, commands, rounds)
	if err != nil {
		return err
	}
	t := table.Table{Columns: []table.Column{{Title: "Work"}, {Title: "Time", Right: true}, {Title: "Peak memory", Right: true},
		{Title: "Against"}, {Title: "Its time", Right: true}, {Title: "Its memory", Right: true}, {Title: "Ratio"}, {Title: "Target"}}}
	for _, r := range all {
		t.Rows = append(t.Rows, r.row(figures[r.work], figures[r.against]))
	}
	fmt.Printf("%s, %s, medians of %d rounds\n\n", machine.CPU(), time.Now().Format(time.DateOnly), rounds)
	if err := t.Markdown(os.Stdout); err != nil || !strings.Contains("queens compare", only) {
		return err
	}
	return harness(dir)
}

func prepare(dir string) error {
	queens := filepath.Join(dir, "queens")
	for _, args := range [][]string{
		{"go", "build", "-o", queens, "./cmd/queens"},
		{"gcc", "-O3", "-march=native", "-o", filepath.Join(dir, "baseline"), "testdata/bench/baseline.c"},
		{queens, "encode", "12", "--encoding", "pairwise+cols", "-o", filepath.Join(dir, "12.cnf")},
		{queens, "encode", "13", "--encoding", "pairwise+cols", "-o", filepath.Join(dir, "13.cnf")},
		{"sh", "-c", `cd "$0" && echo s UNSATISFIABLE >unsat.txt && for n in 316 336 1000; do
			./queens encode $n --encoding sequential -o $n.cnf && ./queens generate blocked $n --count $((n*n/2)) >$n.param || exit; done`, dir},
	} {
		if said, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", args[0], err, said)
		}
	}
	return os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// lacks says why r cannot be measured here, if it cannot.
func (r ratio) lacks() string {
	switch {
	case r.against == "":
		return "no -peer was given"
	case r.kernel != "" && !slices.Contains(native.Kernels(), r.kernel):
		return "this processor lacks the instructions"
	}
	return ""
}

func (r ratio) row(work, against figure) []string {
	name := strings.TrimPrefix(r.work, "queens ")
	if cause := r.lacks(); cause != "" {
		return []string{name, "-", "-", r.name, "-", "-", cause, "-"}
	}
	own, other := work.cpu, against.cpu
	if r.wall {
		own, other = work.wall, against.wall
	}
	share := own.Seconds() / other.Seconds()
	got, target, met := fmt.Sprintf("%.2f of it", share), fmt.Sprintf("at most %g", r.atMost), share <= r.atMost
	if r.faster > 0 {
		got, target, met = fmt.Sprintf("%.3g× as fast", 1/share), fmt.Sprintf("%g×", r.faster), 1/share >= r.faster
	}
	if !met {
		target += ": MISSED"
	}
	return []string{name, table.Duration(own), table.Bytes(work.memory), r.name, table.Duration(other), table.Bytes(against.memory), got, target}
}
