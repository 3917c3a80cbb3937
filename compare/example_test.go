package compare_test

import (
	"context"
	"fmt"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/backends/gophersat"
	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/native"
)

// An encoding of your own is one function, and works with every solver.
func Example() {
	mine := encode.New("mine", func(s cnf.Sink, lits []cnf.Lit) {
		for i, a := range lits {
			for _, b := range lits[:i] {
				s.AddClause(-a, -b)
			}
		}
	})
	p, _ := board.New(8, board.Constraints{})
	results, err := compare.Run(context.Background(), p, compare.Options{},
		compare.Contender{Name: "native", Engine: native.Engine{}},
		compare.Contender{Name: "gini", Engine: backends.Engine{NewSolver: gini.New, Encoding: mine}},
		compare.Contender{Name: "gophersat", Engine: backends.Engine{NewSolver: gophersat.New, Encoding: mine}},
	)
	if err != nil {
		panic(err)
	}
	for _, r := range results {
		fmt.Println(r.Name, r.Verdict, r.Count)
	}
	// Output:
	// native agree 92
	// gini agree 92
	// gophersat agree 92
}
