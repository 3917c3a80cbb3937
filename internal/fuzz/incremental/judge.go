package incremental

import (
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/witness"
)

func (r *referee) judgeUnsat(ctx context.Context) error {
	model, found, err := r.findModel(ctx, r.assumed)
	if found {
		return fault(FalseUnsat, "solve says UNSAT%s, but there is a model: %s", under(r.assumed), r.quote(model))
	}
	if err == nil {
		r.tally.Unsatisfiable++
	}
	return err
}

// judgeFailed takes an assumption for failed until the solver says otherwise.
func (r *referee) judgeFailed(ctx context.Context, lits []cnf.Lit, answers []int32) error {
	before := len(r.needed)
	for i, l := range lits {
		if answers[i] == 0 {
			r.needed = slices.DeleteFunc(r.needed, func(other cnf.Lit) bool { return other == l })
		}
	}
	if len(r.needed) == before {
		return nil
	}
	model, found, err := r.findModel(ctx, r.needed)
	if !found {
		return err
	}
	named := "no assumption"
	if len(r.needed) > 0 {
		named = "at most " + words(r.needed)
	}
	return fault(WrongFailed, "after UNSAT%s, failed names %s, which leaves a model: %s", under(r.assumed), named, r.quote(model))
}

// judgeValues takes in answers of val, and holds all so far against the assumptions and the clauses.
func (r *referee) judgeValues(lits []cnf.Lit, answers []int32) error {
	for i, l := range lits {
		// True gives l and false gives -l, so either sign gives the literal that is true.
		value, earlier := cnf.Lit(answers[i]), r.values[l.Var()]
		switch {
		case value != 0 && value.Var() != l.Var():
			return fault(WrongVal, "val(%d) is %d, which is none of %d, %d and 0", l, value, l, -l)
		case value != 0 && value == -earlier:
			return fault(WrongVal, "val(%d) is %d, but val has said that %d is true, so it must be %d", l, value, earlier, earlier)
		case earlier == 0:
			r.values[l.Var()] = value
		}
	}
	for _, l := range r.assumed {
		if r.mayBeFalse(l) {
			return fault(FalseModel, "its model falsifies the assumption %d", l)
		}
	}
	for clause := range r.formula.Clauses() {
		if all(clause, r.mayBeFalse) && !tautology(clause) {
			return fault(FalseModel, "its model does not satisfy the clause %s", witness.Quote(clause))
		}
	}
	return nil
}

// mayBeFalse reports whether val has allowed l to be false. A value of 0 allows
// both, but an assumed variable is granted the sign that was first assumed.
func (r *referee) mayBeFalse(l cnf.Lit) bool {
	value, asked := r.values[l.Var()]
	if asked && value == 0 {
		if i := slices.IndexFunc(r.assumed, func(a cnf.Lit) bool { return a.Var() == l.Var() }); i >= 0 {
			value = r.assumed[i]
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

// A hint knows whether the clauses have a model with these assumptions, and if so, a part of one.
type hint func(assumed []cnf.Lit) (part []cnf.Lit, exists bool)

// findModel looks for a model of the clauses and the assumptions. One that it returns has been checked.
func (r *referee) findModel(ctx context.Context, assumed []cnf.Lit) (model cnf.Model, found bool, err error) {
	if r.hint != nil {
		part, exists := r.hint(assumed)
		if !exists {
			return nil, false, nil
		}
		assumed = slices.Concat(assumed, part)
	}
	second := gini.New()
	r.formula.CopyTo(second)
	for _, l := range assumed {
		second.AddClause(l)
	}
	model, found, err = second.Solve(ctx)
	switch {
	case err != nil:
		return nil, false, err
	case found && r.formula.Falsified(model) < 0 && all(assumed, model.Holds):
		return model, true, nil
	case found || r.hint != nil:
		return nil, false, errOwnFault
	}
	return nil, false, nil
}

var errOwnFault = run.Errorf(run.Setup, "the native core, the encoding and gini disagree on a model, which is a fault in queens")

// quote writes a model by its true variables.
func (r *referee) quote(m cnf.Model) string {
	const most = 20
	var set []cnf.Lit
	for i, value := range m {
		if v := cnf.Lit(i + 1); value && r.known[v] {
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
