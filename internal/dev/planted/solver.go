package planted

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode/cnf"
)

// Solver is the main function of a solver program: planted FAULT [FILE [PROOF]].
// The fault "none" is a right solver, and so is each that starts with "legal-".
func Solver() {
	fault := os.Args[1]
	if fault == "sleep" {
		time.Sleep(time.Hour)
	}
	f := readFormula(fault)
	if strings.Contains(fault, "count") {
		count(fault, f)
	}
	misbehave(fault, f)
	model, satisfiable := solve(fault, f)
	evade(fault, f, satisfiable)
	if !satisfiable || fault == "unsat-early" && f.Len() > 0 && len(f.Clause(f.Len()-1)) > 9 || fault == "wrong-when-large" && f.Variables() > 300 {
		fmt.Println("s UNSATISFIABLE")
		exit(fault, 20)
	}
	if fault == "flips-a-literal" && len(model) > 2 {
		model[2] = !model[2]
	}
	var lits []string
	for i, value := range model {
		if value {
			lits = append(lits, fmt.Sprint(i+1))
		} else if fault != "legal-partial" {
			lits = append(lits, fmt.Sprint(-i-1))
		}
	}
	if half := len(lits) / 2; fault == "legal-around" {
		fmt.Printf("v %s\ns SATISFIABLE\nv %s 0\n", strings.Join(lits[:half], " "), strings.Join(lits[half:], " "))
	} else {
		fmt.Printf("s SATISFIABLE\nv %s 0\n", strings.Join(lits, " "))
	}
	exit(fault, 10)
}

func readFormula(fault string) *cnf.Formula {
	in := os.Stdin
	var err error
	if len(os.Args) > 2 {
		in, err = os.Open(os.Args[2])
		if err != nil {
			log.Fatal(err)
		}
	}
	f := new(cnf.Formula)
	file, err := cnf.Read(misread(fault, in), f, "")
	if err != nil {
		log.Fatal(err)
	}
	for f.Variables() < file.Variables {
		f.NewVar()
	}
	return f
}

func solve(fault string, f *cnf.Formula) (model cnf.Model, satisfiable bool) {
	model, satisfiable, err := load(fault, f).Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	return model, satisfiable
}

func load(fault string, f *cnf.Formula) backends.Solver {
	solver := gini.New()
	for range f.Variables() {
		solver.NewVar()
	}
	for i, clause := range slices.Collect(f.Clauses()) {
		if fault == "cuts-clauses" {
			clause = clause[:min(len(clause), 6)]
		}
		if fault == "trips-on-tautologies" && len(clause) == 2 && clause[0] == -clause[1] {
			clause = clause[:1]
		}
		if fault != "loses-clauses" || i%17 != 16 {
			solver.AddClause(clause...)
		}
	}
	return solver
}

// misbehave does the faults that give no answer.
func misbehave(fault string, f *cnf.Formula) {
	triggered := slices.ContainsFunc(slices.Collect(f.Clauses()), func(c []cnf.Lit) bool { return len(c) == 4 })
	switch {
	case fault == "crashes-twice" && f.Len() == 0:
		panic("no clauses")
	case !triggered:
	case fault == "crashes", fault == "crashes-twice", fault == "crashes-sometimes" && rand.IntN(2) == 0:
		panic("planted")
	case fault == "rubbish":
		fmt.Println("I am no solver")
		os.Exit(0)
	case fault == "gives-up":
		fmt.Println("s UNKNOWN")
		os.Exit(0)
	case fault == "endless":
		for line := strings.Repeat("c on and on ", 5000) + "\n"; ; {
			fmt.Print(line)
		}
	case fault == "hangs-with-child":
		child := exec.Command(os.Args[0], "sleep")
		child.Stdout = os.Stdout
		if err := child.Start(); err != nil {
			log.Fatal(err)
		}
		if path := os.Getenv("PLANTED_PIDS"); path != "" {
			_ = os.WriteFile(path, fmt.Appendln(nil, os.Getpid(), child.Process.Pid), 0o666) // the test notices
		}
		time.Sleep(time.Hour)
	}
}

func exit(fault string, code int) {
	switch fault {
	case "legal-exit-0":
		code = 0
	case "contradicts":
		code = 30 - code
	}
	os.Exit(code)
}
