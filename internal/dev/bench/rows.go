//go:build unix

package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"queens.test/queens.git/internal/text/shellwords"
	"queens.test/queens.git/native"
)

func allRows(given outside) []row {
	return slices.Concat(countRows(given), hardRows(given), listRows(given), callRows(), fileRows(), auditRows(), proofRows(given))
}

// program is a side of one command.
func program(c command) side {
	return side{strings.TrimPrefix(c.line, "queens "), [][]command{{c}}}
}

func queens(args string, inputs ...recipe) side {
	return program(command{line: "queens " + args, inputs: inputs})
}

func baseline(n int) side { return program(command{line: fmt.Sprint("baseline ", n)}) }

// unless returns what is lacking, unless it is there.
func unless(there bool, what string) string {
	if there {
		return ""
	}
	return what
}

func countRows(given outside) (rows []row) {
	peer := program(command{line: given.peer}).named("the peer")
	for _, k := range []native.Kernel{native.AVX512, native.AVX2, native.Portable} {
		lacks := unless(slices.Contains(native.Kernels(), k), "the instructions")
		rows = append(rows, row{work: queens("count 16 --threads 1 --kernel " + string(k)), against: baseline(16), speedUp: true, lacks: lacks})
		if k != native.Portable {
			lacks = cmp.Or(lacks, unless(given.peer != "", "-peer"))
			rows = append(rows, row{work: queens("count 18 --threads 1 --kernel " + string(k)), against: peer, speedUp: true, lacks: lacks})
		}
	}
	plain := queens("count 18 --threads 1 --kernel " + string(native.Kernels()[0]))
	return append(rows,
		row{work: queens("count 18 --threads 2"), against: plain.named("one thread, wall time"), wall: true, speedUp: true},
		row{work: queens("count 18 --threads 1 --unique"), against: plain.named("all solutions")},
	)
}

// hardRows add up the time to decide each of the corpus's hard boards.
func hardRows(given outside) []row {
	boards, _ := filepath.Glob(filepath.Join(given.corpus, "hard", "*.param"))
	var one, two, solvers side
	for _, path := range boards {
		name := filepath.Base(path)
		board, cnf := "corpus/hard/"+name, name+".cnf"
		inputs := []recipe{formula(board+" --encoding pairwise+cols+prune", cnf)}
		one.jobs = append(one.jobs, []command{{line: "queens solve --threads 1 " + board}})
		two.jobs = append(two.jobs, []command{{line: "queens solve --threads 2 " + board}})
		solvers.jobs = append(solvers.jobs, []command{
			{line: "cadical -q -n " + cnf, inputs: inputs, exits: solverExits},
			{line: "clasp -q " + cnf, inputs: inputs, exits: solverExits},
		})
	}
	label := fmt.Sprintf("solve, %d hard boards, --threads ", len(boards))
	lacks := unless(given.corpus != "" && len(boards) > 0, "QUEENS_CORPUS")
	return []row{
		{work: one.named(label + "1"), against: solvers.named("the quicker of cadical and clasp on each"), speedUp: true, lacks: lacks},
		{work: two.named(label + "2"), against: one.named("one thread, wall time"), wall: true, speedUp: true, lacks: lacks},
	}
}

func listRows(given outside) []row {
	const all15 = "solve 15 --all --format columns --threads "
	counting := program(command{line: "clasp -n 0 -q 13.cnf", inputs: []recipe{pairwise13}, exits: solverExits})
	compare := func(args string) side {
		return program(command{line: "queens compare 10 --format json " + args, reportsCPU: true})
	}
	return []row{
		{work: queens(all15 + "1"), against: baseline(15)},
		{work: queens(all15 + "2"), against: queens(all15 + "1").named("one thread, wall time"), wall: true, speedUp: true},
		{work: queens("count 13 --engine gini --encoding pairwise+cols --threads 1"), against: counting.named("clasp -n 0 -q")},
		{
			work:    compare("--ipasir " + shellwords.Join(given.ipasir)).named("compare 10 --ipasir, CaDiCaL's run"),
			against: compare("--engines cadical").named("--engines cadical"),
			speedUp: true, lacks: unless(given.ipasir != "", "-ipasir"),
		},
	}
}

// callRows show what queens adds to the time of an outside solver.
func callRows() (rows []row) {
	for _, job := range []string{"compare 10", "check --cases 1500"} {
		dir := "calls-" + strings.Fields(job)[0]
		loop := command{
			line:   shellwords.Join("sh", "-c", "for f in "+dir+"/*; do cadical -q $f; done"),
			inputs: []recipe{recordedCalls(job, dir)}, exits: solverExits,
		}
		rows = append(rows, row{
			work:    queens(job + " --solver 'cadical -q {cnf}'").named(job + ", with cadical as a program"),
			against: program(loop).named("the same calls in a shell loop"),
		})
	}
	return rows
}

// fileRows show growth by pairs of sizes. The smaller formula has a tenth of the
// bytes, and the smaller board a tenth of the squares.
func fileRows() []row {
	const tenth = "a tenth of the size"
	solve := func(n int) side { return queens(fmt.Sprintf("solve %d --format columns", n)) }
	encode := func(n int) side { return queens(fmt.Sprintf("encode %d --encoding sequential", n)) }
	decode := func(n int) side { return queens(fmt.Sprintf("decode %d.cnf %[1]d.out", n), solved(n)) }
	read := func(n int) side { return queens(fmt.Sprintf("encode %d.param --stats", n), halfBlocked(n)) }
	listing := program(command{line: "clasp -n 0 13.cnf", inputs: []recipe{pairwise13}, exits: solverExits})
	return []row{
		{work: solve(1_000_000), against: baseline(15)},
		{work: solve(10_000_000), against: solve(1_000_000).named(tenth)},
		{work: encode(1000), against: baseline(15)},
		{work: encode(1000), against: encode(336).named(tenth)},
		{work: read(1000), against: read(316).named(tenth)},
		{work: decode(1000), against: encode(1000)},
		{work: decode(1000), against: decode(336).named(tenth)},
		{work: queens("decode 13.cnf 13.out --format columns", pairwise13, listed13), against: listing.named("clasp -n 0, which prints them")},
	}
}

func auditRows() []row {
	right := func(encoding string, n int) side {
		file := fmt.Sprint(encoding, n, ".cnf")
		return queens("audit "+file, formula(fmt.Sprint(n, " --encoding ", encoding), file)).named(fmt.Sprintf("audit, %s at N=%d", encoding, n))
	}
	wrong := func(fault, file string, inputs ...recipe) row {
		audit := program(command{line: "queens audit " + file, inputs: inputs, exits: []int{1}})
		return row{work: audit.named("audit, " + fault + " at N=100"), against: baseline(15)}
	}
	return []row{
		{work: right("sequential+cols", 100), against: baseline(15)},
		{work: right("sequential+cols", 316), against: right("sequential+cols", 100).named("N=100")},
		{work: right("compact+unique", 100), against: right("compact", 100).named("compact")},
		{work: right("compact+unique", 316), against: right("compact+unique", 100).named("N=100")},
		wrong("a dropped diagonal clause", "dropped.cnf", droppedClause),
		wrong("a row that is one short", "short.cnf", sequential100, shortRow),
		wrong("one forbidden solution", "single.cnf", sequential100, forbiddenSolution),
	}
}

func proofRows(given outside) []row {
	check := func(what, problem, dir, lacks string) row {
		inputs := []recipe{recipe(fmt.Sprintf("queens certify %s --engine cadical --out %s", problem, dir))}
		cnf, proof := dir+"/formula.cnf", dir+"/proof.drat"
		return row{
			work:    queens("certify --cnf "+cnf+" --proof "+proof, inputs...).named("certify, cadical's proof for " + what),
			against: program(command{line: shellwords.Join(given.dratTrim) + " " + cnf + " " + proof, inputs: inputs}).named("drat-trim"),
			lacks:   cmp.Or(unless(given.dratTrim != "", "-drat-trim"), lacks),
		}
	}
	const board = "corpus/hard/blockedqueens.50.1642431607.param --encoding pairwise+cols+prune"
	return []row{
		check("N=11", "11", "empty", ""),
		check("a hard board", board, "hard", unless(given.corpus != "", "QUEENS_CORPUS")),
	}
}
