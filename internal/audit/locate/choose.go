package locate

import (
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

// choose makes the best fit the board. Each other fit is a layer, a rival or nothing.
func (s *searcher) choose(p board.Problem, fits []fit) (Board, error) {
	best := fits[0]
	b, err := s.boardOf(p, best)
	if err != nil {
		return Board{}, err
	}
	layers := []fit{best}
	for _, f := range fits[1:] {
		apart := !slices.ContainsFunc(layers, f.overlaps)
		isLayer := apart && f.linesShowSquares() && (f.whole >= 2 || f.isStandard())
		// Two shapes may differ in their last squares alone, so one that fits but for a slip does not rule out the other.
		otherShape := !best.exact && f.omitted != best.omitted && (best.omitted != 0 || f.linesShowSquares())
		isRival := best.evidence == noEvidence || f.overlaps(best) && (best.evidence == squaresShown || otherShape)
		if !isLayer && !isRival {
			continue
		}
		other, err := s.boardOf(p, f)
		if err != nil {
			return Board{}, err
		}
		if isLayer {
			layers, b.Layers = append(layers, f), append(b.Layers, other)
		} else {
			b.Rivals = append(append(b.Rivals, other), other.Rivals...)
		}
	}
	return b, nil
}

// overlaps reports whether two numberings share a variable.
func (f fit) overlaps(other fit) bool {
	return slices.ContainsFunc(f.lits, func(l cnf.Lit) bool {
		return int(l.Var()) < len(other.graph.vertexOf) && other.graph.vertex(l) >= 0
	})
}

// boardOf returns the board of a fit, with its mirror images as rivals.
func (s *searcher) boardOf(p board.Problem, f fit) (Board, error) {
	var boards []Board
	for _, image := range f.images(p) {
		b, err := image.board(p)
		if err != nil {
			return Board{}, err
		}
		boards = append(boards, b)
	}
	b := boards[0]
	b.Rivals = boards[1:]
	switch f.evidence {
	case noEvidence:
		b.Doubt = s.doubt(Squares, fmt.Sprintf("the clauses show no board of size %d", p.Size()))
	case squaresShown:
		b.Doubt = s.doubt(OrderOfSquares, "the clauses show which variables are its squares, but not their order")
	}
	return b, nil
}
