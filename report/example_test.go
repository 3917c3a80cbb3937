package report_test

import (
	"context"
	"os"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/native"
	"queens.test/queens.git/report"
)

func ExampleWrite() {
	p, _ := board.New(8, board.Constraints{})
	opts := compare.Options{Goal: compare.All}
	results, err := compare.Run(context.Background(), p, opts,
		compare.Contender{Name: "native", Engine: native.Engine{}},
		compare.Contender{Name: "gini pairwise", Engine: backends.Engine{NewSolver: gini.New}},
	)
	if err != nil {
		panic(err)
	}
	for i := range results { // only so that this example's output is always the same
		results[i].Stats.EncodeTime, results[i].Stats.SolveTime = 0, 0
	}
	if err := report.Write(os.Stdout, p, opts, results); err != nil {
		panic(err)
	}
	// Output:
	// problem  engine  encoding  verdict  solutions  vars  clauses  encode  solve  relative
	// -------  ------  --------  -------  ---------  ----  -------  ------  -----  --------
	// 8        native  -         agree           92     -        -       -      -         -
	// 8        gini    pairwise  agree           92    64      736       -      -         -
	//
	// All 2 runs agree on the solutions, board by board.
}
