package solvertest_test

import (
	"context"
	"fmt"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/backends/solvertest"
	"queens.test/queens.git/encode/cnf"
)

// forgetful is a solver with a fault: it never says which assumptions failed.
type forgetful struct{ backends.Assumer }

func (forgetful) Failed() []cnf.Lit { return nil }

func ExampleCheck() {
	fmt.Println(solvertest.Check(context.Background(), gini.New))
	fmt.Println(solvertest.Check(context.Background(), func() backends.Solver {
		return forgetful{gini.New().(backends.Assumer)}
	}))
	// Output:
	// <nil>
	// wrong failed: after UNSAT assuming 1, failed names no assumption, which leaves a model: all false, in these calls:
	// add -1 0
	// assume 1
	// solve = 20
	// failed 1 = 0
}
