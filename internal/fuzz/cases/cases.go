// Package cases draws formulas whose answers are known without a SAT solver:
// from the native core, a truth table or arithmetic. Each file is one family.
package cases

import (
	"context"
	"math/big"
	"math/rand/v2"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/formula"
)

// A Family draws a case. The same Draw gives the same case.
type Family func(context.Context, Draw) (Case, error)

// Levels is the number of levels. Each is a few times harder than the last.
const Levels = 8

// A Draw is all that a case depends on.
type Draw struct {
	*rand.Rand
	Index, Level int // of the case, in its family
	Reference    compare.Engine

	Counts   bool // the engine is asked for the number of models
	Lists    bool // and finds it by listing them, so there must be few
	Projects bool
}

// A Case is a formula and its answer.
type Case struct {
	formula.Formula
	Satisfiable bool
	Count       *big.Int // set if the Draw counts
	About       string
	Board       *Board // set if the formula encodes one

	// Quirk names what is legal in the formula, but unusual for a reader of
	// DIMACS. Control is as near to it as can be without that.
	Quirk   Oddity
	Control formula.Formula
}

func counted(f formula.Formula, count *big.Int, about string) Case {
	return Case{Formula: f, Satisfiable: count.Sign() > 0, Count: count, About: about}
}

// oneIn is true once in n times.
func (d Draw) oneIn(n int) bool { return d.IntN(n) == 0 }

// between returns a number from least to most.
func (d Draw) between(least, most int) int { return least + d.IntN(most-least+1) }

func (d Draw) sign(l cnf.Lit) cnf.Lit { return l * cnf.Lit(1-2*d.IntN(2)) }

// literal returns a literal of one of the first variables.
func (d Draw) literal(variables int) cnf.Lit { return d.sign(cnf.Lit(d.between(1, variables))) }

func pick[T any](d Draw, choices []T) T { return choices[d.IntN(len(choices))] }

// easier returns d some levels down.
func (d Draw) easier(levels int) Draw {
	d.Level = max(0, d.Level-levels)
	return d
}
