package boardfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"queens.test/queens.git/board"
)

// WriteParam writes a CSPLib file that lists c in the order of its slices.
// It is an error if c holds anything that the kind cannot express.
func WriteParam(w io.Writer, kind Kind, n int, c board.Constraints) error {
	var head string
	var pairs []pair
	switch kind {
	case Completion:
		head, pairs = fmt.Sprintf("letting n = %d\nletting init = [", n), pairsOf(c.Queens, initOrigin)
	case Blocked:
		head, pairs = fmt.Sprintf("letting n = %d\nletting blocks = [", n), pairsOf(c.Blocked, blocksOrigin)
	case Diagonals:
		head = fmt.Sprintf("n = %d\nnumdiags = %d\ndiags = [", n, len(c.Excluded))
		for _, d := range c.Excluded {
			pairs = append(pairs, pair{a: d.Index, b: int(d.Direction)})
		}
	default:
		return fmt.Errorf("unknown kind %q: choose %s, %s or %s", kind, Completion, Blocked, Diagonals)
	}
	if c.Unique || len(pairs) != (instance{Constraints: c}).constraints() {
		return fmt.Errorf("a %s file cannot hold constraints of another kind", kind)
	}
	if _, err := board.New(n, c); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	out.WriteString(head)
	for i, p := range pairs {
		if i > 0 {
			out.WriteString(", ")
		}
		fmt.Fprintf(out, "[%d, %d]", p.a, p.b)
	}
	out.WriteString("]\n")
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
	line := bytes.Repeat([]byte{byte(openCell)}, p.Size())
	for col := range line {
		if p.Forbids(board.Square{Row: row, Col: col}) {
			line[col] = byte(blockedCell)
		}
	}
	for _, queen := range queens {
		if p.Forbids(queen) {
			return bytes.Repeat([]byte{byte(blockedCell)}, p.Size())
		}
		line[queen.Col] = byte(queenCell)
	}
	return line
}
