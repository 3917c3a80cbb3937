// Package backtrack finds, counts and lists the solutions of a problem.
//
// A [Plan] cuts a count into pieces that can be run in any order, on any
// machine. Each piece is some tasks, and each task a few queens to start from.
// Package grid searches on from there, or package sparse on a hard board, until
// a kernel can take over. docs/how/search.md describes the method.
//
// Start at [Count], [List] or [Find].
package backtrack

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/frame"
	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

// A Plan is a count, cut into pieces. It depends on the problem alone. It is
// immutable, and safe for concurrent use.
type Plan struct {
	problem board.Problem
	root    *grid.Grid    // nil if there is plainly no solution
	hard    *sparse.Board // the root, if it is a hard board
	tasks   []task        // task i belongs to piece i % pieces
	pieces  int
}

// A task is worth weight times the number of solutions that hold its queens.
type task struct {
	queens []board.Square
	weight int
}

// burnsideTask marks the one task that is worth [burnsideTerms] instead.
const burnsideTask = 0

// A cut is a way to make the tasks of a plan.
type cut uint8

const (
	lastingly cut = iota // as all releases do, so that stored pieces stay of use
	quickly
)

// NewPlan returns the plan for counting the solutions of p.
func NewPlan(p board.Problem) (*Plan, error) { return newPlan(p, lastingly) }

func newPlan(p board.Problem, how cut) (*Plan, error) {
	if err := CheckSize(p); err != nil {
		return nil, err
	}
	f, err := frame.New(p)
	if err != nil {
		return nil, err
	}
	plan := &Plan{problem: p, tasks: []task{{weight: 1}}, pieces: 1}
	hopeless := f == nil || f.Unmatchable()
	if f == nil || hopeless && how == quickly {
		return plan, nil
	}
	root := grid.New(f)
	if !p.Classic() || p.Size() == 1 {
		// Forced queens would use up the splitting without making a second task.
		root.PlaceForced()
	} else {
		plan.tasks = centralTasks(p.Size())
	}
	if !hopeless {
		plan.root, plan.hard = root, hardBoard(root)
	}
	pieces := piecesFor(root.Left())
	if plan.hard != nil && how == quickly {
		plan.tasks = splitHard(plan.hard)
	} else {
		plan.tasks = split(root, plan.tasks, tasksPerPiece*pieces)
	}
	if len(plan.tasks) == 0 {
		// Splitting has refuted the problem, but a piece needs a task.
		plan.root, plan.tasks = nil, []task{{weight: 1}}
		return plan, nil
	}
	if divisor(p) > 1 {
		plan.tasks = slices.Insert(plan.tasks, 0, task{weight: burnsideTask})
	}
	plan.pieces = min(pieces, len(plan.tasks))
	return plan, nil
}

// tasksPerPiece evens out the cost of pieces, since that of tasks varies.
const tasksPerPiece = 8

// piecesFor returns the number of pieces for a search with left queens to place.
func piecesFor(left int) int {
	switch {
	case left < 16:
		return 64
	case left < 19:
		return 256
	case left < 20:
		return 1000
	}
	return 4000
}

// Pieces returns the number of pieces, at least 1. They cost about the same.
func (p *Plan) Pieces() int { return p.pieces }

// Fingerprint returns a hex digest of all that decides the value of each piece.
func (p *Plan) Fingerprint() string {
	digest := sha256.New()
	// The number must go up when the value of a task gets another meaning.
	fmt.Fprintln(digest, "plan 1", p.problem.Size(), p.pieces, divisor(p.problem))
	c := p.problem.Constraints()
	fmt.Fprintln(digest, c.Unique)
	for _, squares := range [...][]board.Square{c.Queens, c.Blocked} {
		digest.Write(appendSquares(nil, squares))
	}
	for _, d := range c.Excluded {
		fmt.Fprintln(digest, "excluded", int(d.Direction), d.Index)
	}
	for _, t := range p.tasks {
		digest.Write(appendSquares(fmt.Appendf(nil, "task %d:", t.weight), t.queens))
	}
	return hex.EncodeToString(digest.Sum(nil))
}

func appendSquares(text []byte, squares []board.Square) []byte {
	for _, s := range squares {
		text = fmt.Appendf(text, " %d,%d", s.Row, s.Col)
	}
	return append(text, '\n')
}
