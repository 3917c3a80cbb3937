package solvertest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

// checkFormulas tests solvers on that many random formulas that grow between calls.
func checkFormulas(ctx context.Context, newSolver func() backends.Solver, count int) error {
	rng := rand.New(rand.NewPCG(1, 0))
	for range count {
		g := growing{models: []cnf.Model{nil}}
		err := run.Guard(func() error {
			g.solver = newSolver()
			defer sat.Close(g.solver)
			return g.grow(ctx, rng)
		})
		if err != nil {
			return fmt.Errorf("%w, in call %d of Solve, with %d variables and the clauses %v",
				err, g.calls, g.formula.Variables(), slices.Collect(g.formula.Clauses()))
		}
	}
	return nil
}

// A growing formula is one that a solver is given bit by bit. All its models are kept, so no other solver is trusted.
type growing struct {
	solver  backends.Solver
	formula cnf.Formula
	models  []cnf.Model
	calls   int
}

func (g *growing) grow(ctx context.Context, rng *rand.Rand) error {
	const rounds = 12
	for round := range rounds {
		if round%2 == 0 {
			if err := g.addVariables(1 + rng.IntN(2)); err != nil {
				return err
			}
		}
		for range rng.IntN(4) {
			if err := g.addClause(rng); err != nil {
				return err
			}
		}
		if err := g.solve(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (g *growing) addVariables(count int) error {
	for range count {
		got, want := g.solver.NewVar(), g.formula.NewVar()
		if got != want {
			return fmt.Errorf("NewVar returned %d, not %d", got, want)
		}
		var longer []cnf.Model
		for _, m := range g.models {
			longer = append(longer, append(slices.Clip(m), false), append(slices.Clip(m), true))
		}
		g.models = longer
	}
	return nil
}

// addClause may repeat a literal, or have it in both signs.
func (g *growing) addClause(rng *rand.Rand) error {
	clause := make([]cnf.Lit, 1+rng.IntN(4))
	for i := range clause {
		clause[i] = cnf.Lit((1 + rng.IntN(g.formula.Variables())) * (1 - 2*rng.IntN(2)))
	}
	g.formula.AddClause(clause...)
	g.models = slices.DeleteFunc(g.models, func(m cnf.Model) bool { return !m.Satisfies(clause) })
	g.solver.AddClause(clause...)
	if !slices.Equal(clause, g.formula.Clause(g.formula.Len()-1)) {
		return errors.New("AddClause changed the caller's slice")
	}
	clear(clause) // a solver that has kept the slice will show it
	return nil
}

func (g *growing) solve(ctx context.Context) error {
	g.calls++
	model, satisfiable, err := g.solver.Solve(ctx)
	switch falsified := g.formula.Falsified(model); {
	case err != nil:
		return err
	case satisfiable && falsified >= 0:
		return fmt.Errorf("the model %v falsifies the clause %v", model, g.formula.Clause(falsified))
	case !satisfiable && len(g.models) > 0:
		return fmt.Errorf("no model was found, but %v is one", g.models[0])
	}
	return nil
}
