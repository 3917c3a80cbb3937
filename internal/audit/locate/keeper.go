package locate

import "queens.test/queens.git/encode/cnf"

// keptLiterals is enough for pairwise up to N=130, and for the linear encodings up to N=500.
const keptLiterals = 8_000_000

// A Keeper is a [cnf.Sink] for a caller that streams a file. It holds the
// formula for a [Query], unless that grows large.
type Keeper struct {
	formula  cnf.Formula
	literals int
}

// literalsPerVariable is fewer than any encoding has.
const literalsPerVariable = 3

// Expect announces the number of variables. If they make the formula too large, none of it is kept.
func (k *Keeper) Expect(variables int) {
	if variables > keptLiterals/literalsPerVariable {
		k.literals = keptLiterals + 1
	}
}

// NewVar declares the next variable.
func (k *Keeper) NewVar() cnf.Lit { return k.formula.NewVar() }

// AddClause keeps a clause, or drops the whole formula once it is too large.
func (k *Keeper) AddClause(lits ...cnf.Lit) {
	k.literals += max(1, len(lits))
	if k.literals > keptLiterals {
		k.formula = cnf.Formula{}
		return
	}
	k.formula.AddClause(lits...)
}

// Formula returns the formula, or nil if it was too large.
func (k *Keeper) Formula() *cnf.Formula {
	if k.literals > keptLiterals || k.formula.Variables() > keptLiterals {
		return nil
	}
	return &k.formula
}
