package incremental

import (
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

func (d *driver) checkUnsat(ctx context.Context) error {
	model, found, err := d.findModel(ctx, d.assumed)
	if found {
		return fault.New(fault.FalseUnsat, "solve says UNSAT%s, but there is a model: %s", under(d.assumed), d.quote(model))
	}
	return err
}

// checkFailed checks that the assumptions which may still have failed leave no
// model. An assumption counts as failed until the solver says otherwise.
func (d *driver) checkFailed(ctx context.Context, lits []cnf.Lit, answers []int32) error {
	before := len(d.needed)
	for i, l := range lits {
		if answers[i] == 0 {
			d.needed = slices.DeleteFunc(d.needed, func(other cnf.Lit) bool { return other == l })
		}
	}
	if len(d.needed) == before {
		return nil
	}
	model, found, err := d.findModel(ctx, d.needed)
	if !found {
		return err
	}
	named := "no assumption"
	if len(d.needed) > 0 {
		named = "no assumption but " + words(d.needed)
	}
	return fault.New(fault.WrongFailed, "after UNSAT%s, failed names %s, which leaves a model: %s", under(d.assumed), named, d.quote(model))
}

// checkValues takes in answers of val, and holds all so far against the assumptions and the clauses.
func (d *driver) checkValues(lits []cnf.Lit, answers []int32) error {
	for i, l := range lits {
		// True gives l and false gives -l, so either sign gives the literal that is true.
		value, earlier := cnf.Lit(answers[i]), d.values[l.Var()]
		switch {
		case value != 0 && value.Var() != l.Var():
			return fault.New(fault.WrongVal, "val(%d) is %d, which is none of %d, %d and 0", l, value, l, -l)
		case value != 0 && value == -earlier:
			return fault.New(fault.WrongVal, "val(%d) is %d, but val has said that %d is true, so it must be %d", l, value, earlier, earlier)
		case earlier == 0:
			d.values[l.Var()] = value
		}
	}
	for _, l := range d.assumed {
		if d.mayBeFalse(l) {
			return fault.New(fault.FalseModel, "its model falsifies the assumption %d", l)
		}
	}
	for _, clause := range d.formula.Clauses {
		if all(clause, d.mayBeFalse) && !tautology(clause) {
			return fault.New(fault.FalseModel, "its model does not satisfy the clause %s", sat.Quote(clause))
		}
	}
	return nil
}

// mayBeFalse reports whether val has allowed l to be false. A value of 0 allows
// both, but an assumed variable is granted the sign that was first assumed.
func (d *driver) mayBeFalse(l cnf.Lit) bool {
	value, asked := d.values[l.Var()]
	if asked && value == 0 {
		if i := slices.IndexFunc(d.assumed, func(a cnf.Lit) bool { return a.Var() == l.Var() }); i >= 0 {
			value = d.assumed[i]
		}
	}
	return asked && value != l
}

func all(lits []cnf.Lit, are func(cnf.Lit) bool) bool {
	return !slices.ContainsFunc(lits, func(l cnf.Lit) bool { return !are(l) })
}

func tautology(clause []cnf.Lit) bool {
	return slices.ContainsFunc(clause, func(l cnf.Lit) bool { return slices.Contains(clause, -l) })
}

// A hint knows whether the clauses have a model with these assumptions, and if
// so, a part of one. It saves the oracle a search after each right UNSAT.
type hint func(assumed []cnf.Lit) (part []cnf.Lit, exists bool)

// findModel looks for a model of the clauses and the assumptions. One that it returns has been checked.
func (d *driver) findModel(ctx context.Context, assumed []cnf.Lit) (model cnf.Model, found bool, err error) {
	if d.hint != nil {
		part, exists := d.hint(assumed)
		if !exists {
			return nil, false, nil
		}
		assumed = slices.Concat(assumed, part)
	}
	truth, err := oracle.Solve(ctx, withUnits(d.formula, assumed))
	switch {
	case err != nil:
		return nil, false, run.Errorf(run.Setup, "the answer could not be checked: %v", err)
	case !truth.Satisfiable && d.hint != nil:
		return nil, false, run.Errorf(run.Setup, "a solution of the native search is no model of its encoding, which is a fault in queens")
	}
	return truth.Model, truth.Satisfiable, nil
}

// quote writes a model by its true variables.
func (d *driver) quote(m cnf.Model) string {
	const most = 20
	var set []cnf.Lit
	for i, value := range m {
		if v := cnf.Lit(i + 1); value && d.known[v] {
			set = append(set, v)
		}
	}
	switch {
	case len(set) == 0:
		return "all false"
	case len(set) > most:
		return fmt.Sprintf("%s and %d more true", words(set[:most]), len(set)-most)
	}
	return "only " + words(set) + " true"
}

func under(assumed []cnf.Lit) string {
	if len(assumed) == 0 {
		return " without assumptions"
	}
	return " assuming " + words(assumed)
}
