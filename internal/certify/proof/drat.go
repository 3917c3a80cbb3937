package proof

import (
	"context"
	"errors"
	"slices"
)

// A dratChecker reads DRAT, the format of Wetzler, Heule and Hunt's drat-trim.
// A step is "LITERALS 0", or "d LITERALS 0" to delete that clause.
type dratChecker struct {
	in        *scanner
	formula   *formula
	step      []int32
	witnessed bool // a lemma had the shape of a PR step
}

func newDRAT(in *scanner) checker { return &dratChecker{in: in, formula: newFormula()} }

func (d *dratChecker) assume(clause []int32) error {
	return d.add(d.formula.normalise(clause))
}

func (d *dratChecker) add(lits []lit) error {
	if !d.formula.arena.fits(len(lits)) {
		return errors.New("the clauses take more than the limit of 16 GiB")
	}
	d.formula.add(lits, d.formula.now)
	return nil
}

func (d *dratChecker) isRefuted() bool { return d.formula.refuted }

func (d *dratChecker) next(ctx context.Context, stats *Stats) (done bool, err error) {
	deletes, err := d.in.deletion()
	if err != nil {
		return false, err
	}
	if d.step, err = d.in.literals(d.step[:0]); err != nil {
		return false, err
	}
	f, lits := d.formula, d.formula.normalise(d.step)
	if deletes {
		f.remove(lits)
		stats.Deletions++
		return false, nil
	}
	d.witnessed = d.witnessed || len(lits) < len(d.step) && hasWitness(d.step)
	switch {
	case f.implies(lits):
	case len(lits) > 0 && f.isRAT(ctx, lits):
		stats.RAT++
	case d.witnessed:
		return false, &UnreadError{dpr}
	case len(lits) == 0:
		return false, flaw("the empty clause does not follow by unit propagation")
	default:
		return false, flawf("the lemma %s is neither RUP nor RAT on its first literal", quote(d.step))
	}
	stats.Lemmas++
	return len(lits) == 0, d.add(lits)
}

// hasWitness reports whether a lemma reads as a clause and an assignment, as
// the PR and SR formats write them. The assignment begins by repeating the
// first literal, and goes on to another variable of the clause.
func hasWitness(lemma []int32) bool {
	rest := lemma[1:]
	repeat := slices.Index(rest, lemma[0])
	if repeat < 0 {
		return false
	}
	others := slices.Sorted(slices.Values(rest[:repeat]))
	return slices.ContainsFunc(rest[repeat+1:], func(l int32) bool {
		_, same := slices.BinarySearch(others, l)
		_, negated := slices.BinarySearch(others, -l)
		return same || negated
	})
}
