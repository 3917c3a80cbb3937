package locate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/cnffile"
)

const (
	maxRivals = 3
	// variablesPerSquare is more than a sorting network on four lines and seven symmetry breakers take.
	variablesPerSquare = 32
	// maxSpare is how many variables a board may have past those that the
	// clauses use. A header can declare any number.
	maxSpare = 100_000
)

// recognise finds the numbering that fits the clauses best.
func (q Query) recognise(ctx context.Context) (Board, error) {
	var s *survey
	if q.Formula != nil {
		s = newSurvey(q.Formula, q.File.Variables, q.File.Projection)
	}
	p, known := board.Problem{}, q.Problem != nil
	if known {
		p = *q.Problem
	} else if s != nil {
		p, known = s.emptyBoard(ctx, 0)
	}
	if !known {
		return Board{}, cmp.Or(ctx.Err(), fmt.Errorf("%s %w", q.File.Name, cnffile.ErrNoHeader))
	}
	standard, err := encode.NewLayout(p, nil)
	if err != nil {
		return Board{}, err
	}
	if s == nil {
		how, doubt := fmt.Sprintf("variable %d*row+col+1, row by row", p.Size()), q.notFound("the formula is too large to look for it")
		return Board{Layout: standard, Problem: p, How: how, Standard: true, Doubt: doubt}, nil
	}
	fits := slices.DeleteFunc(s.rank(ctx, p, true), s.accidental)
	if len(fits) == 0 {
		return Board{}, cmp.Or(ctx.Err(), q.notFound("the formula's %d variables are no board of size %d", len(s.used), p.Size()))
	}
	b, err := q.choose(ctx, s, p, fits)
	return b, cmp.Or(ctx.Err(), err)
}

// accidental reports that a numbering has too few squares to account for the
// formula. Almost any formula is right about a board on which nothing is open.
func (s *survey) accidental(f fit) bool {
	if f.omitted == 0 || f.evident() {
		return false
	}
	if f.separated+f.unguarded == 0 { // no line needs an auxiliary variable, but a contradiction may
		return len(s.used) > len(f.squares)+1
	}
	return len(s.used) > variablesPerSquare*len(f.squares)
}

// choose makes the best fit the board, and the next ones its rivals.
func (q Query) choose(ctx context.Context, s *survey, p board.Problem, fits []fit) (Board, error) {
	best := fits[0]
	b, err := best.board(p)
	if err != nil {
		return b, err
	}
	b.Doubt = cmp.Or(q.doubt(ctx, s, best, p), q.doubtEmptiness(b.Layout))
	for i, f := range fits[1:] {
		near := i < maxRivals && f.evident() && f.rivals(best)
		possible := b.Doubt != nil && !f.scrambled() && (i < maxRivals || f.standard())
		if !near && !possible {
			continue
		}
		rival, err := f.board(p)
		if err != nil {
			return b, err
		}
		b.Rivals = append(b.Rivals, rival)
	}
	return b, nil
}

// doubt says why a formula cannot be blamed under its best fit, if it cannot.
func (q Query) doubt(ctx context.Context, s *survey, best fit, p board.Problem) error {
	if s.refuted { // it has no model, wherever the board is
		return nil
	}
	// The standard numbering is the convention, so the rows are evidence enough for it.
	onlySquares := !s.mixed && len(s.used) > 0 && int(s.used[len(s.used)-1]) <= len(best.squares)
	conventional := best.standard() && !best.scrambled() && (best.mostlyDemanded() || best.demanded > 0 && onlySquares)
	sure := (best.evident() || conventional) && (s.declares(best.numbering) || best.mostlyDemanded())
	if !sure || !best.mostlyDemanded() {
		// A corner of a larger board fits the rules of a smaller one.
		if other, found := s.emptyBoard(ctx, p.Size()); found && (!sure || other.Size() > p.Size()) {
			return fmt.Errorf("%s looks like a formula for N=%d. Is the size %d right? If so, say where its squares are, in \"c square\" lines or with --map", q.File.Name, other.Size(), p.Size())
		}
	}
	if !sure {
		return q.notFound("the clauses fit none of the usual numberings of a board of size %d", p.Size())
	}
	if s.fitsTurned(best, newStates(p)) {
		return q.notFound("the unit clauses fit the problem only if the board is turned or mirrored")
	}
	return nil
}

// rank weighs the numberings of a problem's squares, and returns them best first.
func (s *survey) rank(ctx context.Context, p board.Problem, mayScan bool) (fits []fit) {
	t := newStates(p)
	weigh := func(c numbering) {
		repeats := func(f fit) bool {
			return f.omitted == c.omitted && f.byColumns == c.byColumns && slices.Equal(f.variables, c.variables)
		}
		if ctx.Err() == nil && !slices.ContainsFunc(fits, repeats) {
			fits = append(fits, s.weigh(c, t))
		}
	}
	sort := func() { slices.SortStableFunc(fits, func(a, b fit) int { return b.score() - a.score() }) }

	all := orders(t, s.formula.Variables()+maxSpare)
	for _, o := range all {
		if o.omitted == 0 && !o.byColumns { // even if its last variables are not declared
			weigh(o.strided(1, 1, 0))
		}
		for c := range s.candidates(o) {
			weigh(c)
		}
	}
	sort()
	if !mayScan || len(fits) == 0 || fits[0].evident() && (fits[0].flawless() || fits[0].mostlyDemanded()) {
		return fits
	}
	for _, c := range s.scan(ctx, all) {
		weigh(c)
	}
	sort()
	return fits
}

// emptyBoard returns the largest empty board, but for one size, that the clauses show.
func (s *survey) emptyBoard(ctx context.Context, except int) (board.Problem, bool) {
	for _, n := range s.sizes() {
		p, err := board.New(n, board.Constraints{})
		if err != nil || n == except || n*n > len(s.used)+n {
			continue
		}
		fits := s.rank(ctx, p, false)
		if len(fits) == 0 {
			continue
		}
		if f := fits[0]; f.evident() && (f.mostlyDemanded() || f.separated > f.unguarded) || n == 1 && f.demanded == 1 && len(s.used) == 1 {
			return p, true
		}
	}
	return board.Problem{}, false
}

// sizes returns the sizes that the formula hints at, the largest first.
func (s *survey) sizes() []int {
	sizes := make(map[int]bool)
	widths := make(map[int]int)
	for _, clause := range s.demands {
		if widths[len(clause)]++; 2*widths[len(clause)] > len(clause) {
			sizes[len(clause)] = true
		}
	}
	for _, count := range []int{len(s.used), len(s.projection)} {
		if root := int(math.Sqrt(float64(count))); root*root == count {
			sizes[root] = true
		}
	}
	if len(s.used) > 0 {
		// The first square excludes its row, and the next two squares if no gap follows.
		defer s.focus(nil)()
		s.probe(s.used[0], func([]cnf.Lit) {
			run := 0
			for s.excludesAll(s.used[0], cnf.Lit(run+1)) {
				run++
			}
			sizes[run-1], sizes[run+1] = true, true
		})
	}
	return slices.SortedFunc(maps.Keys(sizes), func(a, b int) int { return b - a })
}
