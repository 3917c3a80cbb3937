package boardfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/board"
)

// WriteParam writes a CSPLib file that lists c in the order of its slices.
// It is an error if c holds anything that the kind cannot express.
func WriteParam(w io.Writer, kind Kind, n int, c board.Constraints) error {
	if !slices.Contains(kinds, kind) {
		return fmt.Errorf("unknown kind %q: choose %s, %s or %s", kind, Completion, Blocked, Diagonals)
	}
	if c.Unique || len(kind.pairs(c)) != (instance{Constraints: c}).constraints() {
		return fmt.Errorf("a %s file cannot hold constraints of another kind", kind)
	}
	if _, err := board.New(n, c); err != nil {
		return err
	}
	return writeLists(w, n, c, kind)
}

// WriteProblem writes p as one CSPLib file, with a list for each kind of
// constraint that it has. The empty board is a completion with no queens.
func WriteProblem(w io.Writer, p board.Problem) error {
	c := p.Constraints()
	if c.Unique {
		return errors.New("a CSPLib file cannot ask for one board of each symmetry class")
	}
	listed := slices.DeleteFunc(slices.Clone(kinds), func(kind Kind) bool { return len(kind.pairs(c)) == 0 })
	if len(listed) == 0 {
		listed = []Kind{Completion}
	}
	return writeLists(w, p.Size(), c, listed...)
}

var kinds = []Kind{Completion, Blocked, Diagonals}

func (k Kind) pairs(c board.Constraints) (pairs []pair) {
	switch k {
	case Completion:
		return pairsOf(c.Queens, initOrigin)
	case Blocked:
		return pairsOf(c.Blocked, blocksOrigin)
	}
	for _, d := range c.Excluded {
		pairs = append(pairs, pair{a: d.Index, b: int(d.Direction)})
	}
	return pairs
}

func writeLists(w io.Writer, n int, c board.Constraints, listed ...Kind) error {
	letting := "letting "
	if listed[0] == Diagonals { // as in the published files
		letting = ""
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%sn = %d\n", letting, n)
	for _, kind := range listed {
		if kind == Diagonals {
			fmt.Fprintf(out, "%snumdiags = %d\n", letting, len(c.Excluded))
		}
		name := map[Kind]string{Completion: "init", Blocked: "blocks", Diagonals: "diags"}[kind]
		fmt.Fprintf(out, "%s%s = [", letting, name)
		for i, p := range kind.pairs(c) {
			if i > 0 {
				out.WriteString(", ")
			}
			fmt.Fprintf(out, "[%d, %d]", p.a, p.b)
		}
		out.WriteString("]\n")
	}
	return out.Flush()
}

func pairsOf(squares []board.Square, origin int) []pair {
	pairs := make([]pair, len(squares))
	for i, s := range squares {
		pairs[i] = pair{a: s.Row + origin, b: s.Col + origin}
	}
	return pairs
}

// WriteGrid writes p as a grid with the same solutions, except that a grid
// cannot ask for [board.Problem.Unique]. Excluded diagonals become blocked
// squares. A given queen on a forbidden square becomes a wholly blocked row.
func WriteGrid(w io.Writer, p board.Problem) error {
	n := p.Size()
	if n > maxGridSize {
		return fmt.Errorf("a grid of size %d is larger than the limit of %d", n, maxGridSize)
	}
	queens := make([][]board.Square, n)
	for _, queen := range p.Constraints().Queens {
		queens[queen.Row] = append(queens[queen.Row], queen)
	}
	out := bufio.NewWriter(w)
	for row := range n {
		out.Write(drawRow(p, row, queens[row]))
		out.WriteByte('\n')
	}
	return out.Flush()
}

func drawRow(p board.Problem, row int, queens []board.Square) []byte {
	line := bytes.Repeat([]byte{'.'}, p.Size())
	for col := range line {
		if p.Forbids(board.Square{Row: row, Col: col}) {
			line[col] = 'x'
		}
	}
	for _, queen := range queens {
		if p.Forbids(queen) {
			return bytes.Repeat([]byte{'x'}, p.Size())
		}
		line[queen.Col] = 'Q'
	}
	return line
}
