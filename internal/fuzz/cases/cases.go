// Package cases makes formulas whose answers are known without a SAT solver:
// from the native search, from a truth table, or by construction.
//
// Start reading at [Generator], and then at hidden.go, which is the shortest one.
// Each generator has a file of its own. Package fuzz lists them in families.go.
package cases

import (
	"context"
	"math/big"
	"math/rand/v2"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
)

// A Generator makes the cases of one family. The same Draw gives the same case.
//
// Unless the case names an [Oddity], its formula must be ordinary: it has a clause,
// no clause is empty or has a variable twice, and every variable occurs. A solver
// with a weak reader then fails only where a user can waive that with --skip.
type Generator func(context.Context, Draw) (Case, error)

// Levels is the number of levels. Each is a few times harder than the last.
const Levels = 8

// A Draw is all that a case depends on.
type Draw struct {
	*rand.Rand
	Index, Level int // of the case, in its family
	Reference    oracle.Reference
	Skipped      Oddities // the user has waived these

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

	// Oddity names what is legal in the formula, but unusual for a reader of
	// DIMACS. Control is the nearest formula without it.
	Oddity  Oddity
	Control formula.Formula
}

// Answer returns the known answer.
func (c Case) Answer() formula.Answer {
	return formula.Answer{Satisfiable: c.Satisfiable, Count: c.Count}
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
