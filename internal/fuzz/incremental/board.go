package incremental

import (
	"context"
	"math"
	"slices"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/native"
)

// maxSize keeps every call easy, since a slow answer counts as a hang.
const maxSize = 12

// allSolutions lists the empty board of each size, once.
var allSolutions = func() (bySize [maxSize + 1]func() ([]board.Solution, error)) {
	for n := range bySize {
		bySize[n] = sync.OnceValues(func() ([]board.Solution, error) { return listNatively(n) })
	}
	return bySize
}()

func listNatively(n int) ([]board.Solution, error) {
	p, err := board.New(n, board.Constraints{})
	if err != nil {
		return nil, err
	}
	return oracle.Reference{Engine: native.Engine{Threads: 1}}.Solutions(context.Background(), p, math.MaxInt64)
}

// A knownBoard answers each question of a case from the native search's solutions.
//
// A case speaks only of squares and of switches. A switch is a new variable that
// clauses hold only negated, so it is best left false unless it is assumed.
type knownBoard struct {
	size      int
	solutions []board.Solution
	queens    []cnf.Lit                // the literal of each square, row by row
	squares   map[cnf.Lit]board.Square // the other way round
	added     [][]cnf.Lit              // the clauses beyond the encoding's
}

func newKnownBoard(l encode.Layout) (*knownBoard, error) {
	b := &knownBoard{size: l.Problem().Size(), queens: l.Lits(), squares: map[cnf.Lit]board.Square{}}
	for square, lit := range l.Squares() {
		b.squares[lit] = square
	}
	var err error
	b.solutions, err = allSolutions[b.size]()
	return b, err
}

func (b *knownBoard) holds(l cnf.Lit, s board.Solution, assumed []cnf.Lit) bool {
	if square, ok := b.squares[l]; ok {
		return s[square.Row] == square.Col
	}
	if square, ok := b.squares[-l]; ok {
		return s[square.Row] != square.Col
	}
	return slices.Contains(assumed, l.Var()) == (l > 0)
}

// fitting is a hint: it gives the queens of a solution that fits the assumptions and the added clauses.
func (b *knownBoard) fitting(assumed []cnf.Lit) (queens []cnf.Lit, exists bool) {
	return b.fittingFrom(0, assumed)
}

// fittingFrom starts its search at the solution of that number, and goes round.
func (b *knownBoard) fittingFrom(start int, assumed []cnf.Lit) (queens []cnf.Lit, exists bool) {
	for i := range b.solutions {
		s := b.solutions[(start+i)%len(b.solutions)]
		holds := func(l cnf.Lit) bool { return b.holds(l, s, assumed) }
		falsified := func(clause []cnf.Lit) bool { return !slices.ContainsFunc(clause, holds) }
		if all(assumed, holds) && !slices.ContainsFunc(b.added, falsified) {
			for row, col := range s {
				queens = append(queens, b.queens[row*b.size+col])
			}
			return queens, true
		}
	}
	return nil, false
}

// survives reports whether a solution would be left if the clause were added.
func (b *knownBoard) survives(clause []cnf.Lit) bool {
	with := *b
	with.added = append(slices.Clip(b.added), clause)
	_, exists := with.fitting(nil)
	return exists
}
