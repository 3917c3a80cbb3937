package cnffile

import (
	"bufio"
	"io"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

// MaxCubes is the most cubes that can be asked for.
const MaxCubes = 100_000

// writeICNF streams the clauses, and then cubes that place queens in the rows
// nearest the middle. Each solution lies in exactly one cube. There are about
// as many as wanted, if the board has room.
func writeICNF(w io.Writer, e encode.Encoding, p board.Problem, wanted int) error {
	l, err := e.Layout(p)
	if err != nil {
		return err
	}
	s := &icnfSink{textSink{out: bufio.NewWriter(w)}}
	writeHeader(s.out, "c", e, l)
	s.out.WriteString("p inccnf\n")
	if _, err := e.Encode(s, p); err != nil {
		return err
	}
	for _, cube := range cubes(l, wanted) {
		var lits []cnf.Lit
		for _, queen := range cube {
			lits = append(lits, l.Term(queen)...)
		}
		s.out.WriteString("a ")
		writeLits(s.out, lits)
	}
	return s.out.Flush()
}

type icnfSink struct{ textSink }

func (s *icnfSink) AddClause(lits ...cnf.Lit) { writeLits(s.out, lits) }

func cubes(l encode.Layout, wanted int) [][]board.Square {
	p := l.Problem()
	n, given := p.Size(), p.Constraints().Queens
	cubes := [][]board.Square{nil}
	for step := 0; step < n && len(cubes) < wanted; step++ {
		row := n/2 + (step+1)/2*(1-step%2*2) // outward from the middle
		if slices.ContainsFunc(given, func(q board.Square) bool { return q.Row == row }) {
			continue
		}
		var open []board.Square
		for col := range n {
			if s := (board.Square{Row: row, Col: col}); l.Term(s) != nil && !p.Forbids(s) && !geometry.Attacked(s, given) {
				open = append(open, s)
			}
		}
		var next [][]board.Square
		for i, cube := range cubes {
			if len(next)+len(cubes)-i >= wanted {
				return append(next, cubes[i:]...)
			}
			for _, s := range open {
				if !geometry.Attacked(s, cube) {
					next = append(next, append(slices.Clone(cube), s))
				}
			}
		}
		if len(next) == 0 { // The problem has no solution, but showing that is the solver's work.
			break
		}
		cubes = next
	}
	return cubes
}
