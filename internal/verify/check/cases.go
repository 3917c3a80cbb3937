package check

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/problems/generate"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// A slow answer counts as a hang, so every case must be easy for a sound solver.
const (
	maxListed       = 100 // solutions; with more, only the first is asked for, and no formula is ever split
	maxDiagonalSize = 13
	maxBlockedSize  = 20
	maxEmptySize    = 30
	maxOpenRows     = 12
	// Without +cols, a board that has lost a column is a pigeonhole formula.
	maxSizeWithoutCols = 8
)

// A Case is one problem in one encoding.
type Case struct {
	Problem  board.Problem `json:"problem"`
	Encoding string        `json:"encoding"`
	Shuffle  *uint64       `json:"shuffle,omitempty"`
	Untidy   bool          `json:"untidy,omitempty"` // with repeated literals and tautologies
}

func (c Case) encoding() (encode.Encoding, error) {
	e, err := encode.Parse(c.Encoding)
	if c.Shuffle != nil {
		e = e.Shuffled(*c.Shuffle)
	}
	return e, err
}

func (c Case) String() string {
	k := c.Problem.Constraints()
	text := fmt.Sprintf("N=%d", c.Problem.Size())
	for i, count := range []int{len(k.Queens), len(k.Blocked), len(k.Excluded)} {
		if count > 0 {
			text += fmt.Sprintf(", %d %s", count, []string{"given", "blocked", "excluded"}[i])
		}
	}
	if text += ", " + c.Encoding; c.Shuffle != nil {
		text += fmt.Sprintf(", shuffle %d", *c.Shuffle)
	}
	if c.Untidy {
		text += ", untidy"
	}
	return text
}

// newCase returns case number i of a campaign. Sizes grow with i, up to
// maxSize, and every other case has no solution.
func newCase(ctx context.Context, seed uint64, i, maxSize int) (Case, error) {
	rng := rand.New(rand.NewPCG(seed, uint64(i)))
	largest := min(4+i/4, maxSize)
	n := max(1, largest-rng.IntN(largest)) // any size, so that small ones stay common
	if n > maxBlockedSize && rng.IntN(3) > 0 || n < 4 && rng.IntN(4) > 0 {
		n = 4 + rng.IntN(min(largest, maxBlockedSize)-3)
	}
	p, err := newProblem(ctx, rng, n, i%2 == 0)
	if err != nil {
		return Case{}, err
	}
	builtins := encode.Builtins()
	c := Case{Problem: p, Encoding: builtins[0].Name}
	if rng.IntN(4) > 0 {
		c.Encoding = builtins[rng.IntN(len(builtins))].Name
	}
	if n > maxSizeWithoutCols || rng.IntN(2) == 0 {
		c.Encoding += "+cols"
	}
	if n <= maxSizeWithoutCols && rng.IntN(5) == 0 {
		c.Encoding += "+unique"
	}
	if p.Constrained() && rng.IntN(5) == 0 {
		c.Encoding += "+prune"
	}
	if rng.IntN(3) > 0 {
		c.Shuffle = new(rng.Uint64N(1e6))
	}
	c.Untidy = i > 0 && rng.IntN(6) == 0
	return c, nil
}

func newProblem(ctx context.Context, rng *rand.Rand, n int, satisfiable bool) (board.Problem, error) {
	empty, err := board.New(n, board.Constraints{})
	if err != nil || n < 4 || satisfiable && n <= maxEmptySize && rng.IntN(6) == 0 {
		return empty, err
	}
	p := empty
	for range 10 {
		c, err := newConstraints(ctx, rng, empty)
		if err != nil {
			return p, err
		}
		if p, err = board.New(n, c); err != nil {
			return p, err
		}
		if s, err := (native.Engine{Threads: 1}).First(ctx, p); err != nil || (s != nil) == satisfiable {
			return p, err
		}
	}
	if satisfiable {
		return p, nil
	}
	return blockSolutions(ctx, p)
}

func newConstraints(ctx context.Context, rng *rand.Rand, empty board.Problem) (board.Constraints, error) {
	n := empty.Size()
	var kind boardfile.Kind
	switch choice := rng.IntN(3); {
	case choice == 0 && n <= maxDiagonalSize:
		kind = boardfile.Diagonals
	case choice == 1 && n <= maxBlockedSize:
		kind = boardfile.Blocked
	case n <= maxBlockedSize:
		kind = boardfile.Completion
	default: // random queens would leave too many rows open, or no solution
		s, err := native.Engine{}.First(ctx, empty)
		if err != nil {
			return board.Constraints{}, err
		}
		queens := board.Symmetries()[rng.IntN(8)].Solution(s).Queens()
		rng.Shuffle(n, func(i, j int) { queens[i], queens[j] = queens[j], queens[i] })
		return board.Constraints{Queens: queens[maxOpenRows:]}, nil
	}
	return generate.New(kind, n, max(1, generate.Threshold(kind, n)-rng.IntN(2)), rng.Uint64())
}

// blockSolutions blocks a square of each solution, which leaves p only just unsatisfiable.
func blockSolutions(ctx context.Context, p board.Problem) (board.Problem, error) {
	for {
		s, err := native.Engine{Threads: 1}.First(ctx, p)
		if err != nil || s == nil {
			return p, err
		}
		c := p.Constraints()
		free := slices.IndexFunc(s.Queens(), func(q board.Square) bool { return !slices.Contains(c.Queens, q) })
		c.Blocked = append(c.Blocked, s.Queens()[max(0, free)])
		if p, err = board.New(p.Size(), c); err != nil {
			return p, err
		}
	}
}

// hasFewSolutions reports whether p has at most maxListed.
func hasFewSolutions(ctx context.Context, p board.Problem) (bool, error) {
	if p.Size() > 8 && p.Classic() {
		return false, nil
	}
	count := 0
	for _, err := range run.Limit(native.Engine{Threads: 1}.Solutions(ctx, p), maxListed+1) {
		if count++; err != nil {
			return false, err
		}
	}
	return count <= maxListed, nil
}
