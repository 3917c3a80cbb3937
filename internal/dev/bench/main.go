//go:build unix

// Bench measures the command against its yardsticks, all in one run, and prints
// the tables of docs/performance.md.
//
//	go run ./internal/dev/bench [-peer COMMAND] [-drat-trim PROGRAM] [-ipasir LIBRARY] [-rounds N] [-only TEXT]
//
// Run it from the project's root on an idle machine. It needs gcc, cadical and
// clasp, and the paths in its flags must be absolute. A row is left out, with a
// note, if it lacks its flag, its instructions or the corpus in QUEENS_CORPUS.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/internal/results"
)

// outside is what the benchmark cannot make. Any of it may be missing.
type outside struct {
	peer, dratTrim, ipasir, corpus string
}

func main() {
	log.SetFlags(0)
	given := outside{corpus: os.Getenv("QUEENS_CORPUS")}
	flag.StringVar(&given.peer, "peer", "", "a `command` that counts 18 queens on one thread")
	flag.StringVar(&given.dratTrim, "drat-trim", "", "the `program` drat-trim")
	flag.StringVar(&given.ipasir, "ipasir", "", "CaDiCaL as an IPASIR `library`")
	rounds := flag.Int("rounds", 3, "how often each command runs")
	only := flag.String("only", "", "measure only the rows whose work has this `text`")
	flag.Parse()
	if err := run(given, *only, max(1, *rounds)); err != nil {
		log.Fatal(err)
	}
}

func run(given outside, only string, rounds int) error {
	rows, withHarness := choose(allRows(given), only), strings.Contains(harnessWork, only)
	if len(rows) == 0 && !withHarness {
		return fmt.Errorf("no row with %q can be measured", only)
	}
	dir, err := os.MkdirTemp("", "queens-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := errors.Join(build(dir), linkCorpus(dir, given.corpus)); err != nil {
		return err
	}
	var commands []command
	for _, r := range rows {
		commands = slices.Concat(commands, r.work.commands(), r.against.commands())
	}
	figures, err := measure(dir, commands, rounds)
	if err != nil {
		return err
	}
	fmt.Printf("%s, %s, medians of %d rounds\n", results.CPU(), time.Now().Format(time.DateOnly), rounds)
	if len(rows) > 0 {
		fmt.Println()
		if err := ratioTable(rows, figures).Markdown(os.Stdout); err != nil {
			return err
		}
	}
	if !withHarness {
		return nil
	}
	return harness(dir)
}

// choose returns the rows that were asked for and can be measured.
func choose(rows []row, only string) (chosen []row) {
	for _, r := range rows {
		switch {
		case !strings.Contains(r.work.label, only):
		case r.lacks != "":
			log.Printf("left out for want of %s: %s", r.lacks, r.work.label)
		default:
			chosen = append(chosen, r)
		}
	}
	return chosen
}

// build puts the command and the baseline in dir, and dir on the PATH.
func build(dir string) error {
	for _, args := range [][]string{
		{"go", "build", "-o", filepath.Join(dir, "queens"), "./cmd/queens"},
		{"gcc", "-O3", "-march=native", "-o", filepath.Join(dir, "baseline"), "testdata/bench/baseline.c"},
	} {
		if said, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", args[0], err, said)
		}
	}
	return os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// linkCorpus lets commands name the corpus's files without quoting its path.
func linkCorpus(dir, corpus string) error {
	if corpus == "" {
		return nil
	}
	corpus, err := filepath.Abs(corpus)
	if err != nil {
		return err
	}
	return os.Symlink(corpus, filepath.Join(dir, "corpus"))
}
