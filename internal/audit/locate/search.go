package locate

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/cnffile"
)

const (
	// smallestInferred is the smallest size that is taken from the clauses. Every
	// formula without a model is right for N=2 and N=3, and nearly any is right for N=1.
	smallestInferred = 4
	// maxUnused is how many variables a board may have beyond those of the clauses.
	maxUnused = 100_000
	// variablesPerSquare is more than a sorting network on four lines and seven lex-leader constraints take.
	variablesPerSquare = 32
)

// A searcher looks for the board in a formula that does not state where it is.
type searcher struct {
	Query
	used                     []cnf.Lit   // the variables that some clause has, in rising order
	occurrences              []int32     // by variable: how many clauses have it
	lengths                  map[int]int // how many clauses have each length
	hasUnit, hasPositivePair bool        // some clause has one literal, or just two positive ones
	mixedSigns               bool        // a clause has both signs, as none of the pairwise encoding has

	graphs []*graph // those made so far for the size in hand
	pools  map[reading][]pool
}

func newSearcher(q Query) *searcher {
	s := &searcher{Query: q, lengths: make(map[int]int), pools: make(map[reading][]pool)}
	s.occurrences = make([]int32, q.Formula.Variables()+1)
	for clause := range q.Formula.Clauses() {
		for _, l := range clause {
			s.occurrences[l.Var()]++
			s.mixedSigns = s.mixedSigns || (l > 0) != (clause[0] > 0)
		}
		s.hasUnit = s.hasUnit || len(clause) == 1
		s.hasPositivePair = s.hasPositivePair || len(clause) == 2 && slices.Min(clause) > 0
		if len(clause) >= smallestInferred {
			s.lengths[len(clause)]++
		}
	}
	for v, count := range s.occurrences {
		if count > 0 {
			s.used = append(s.used, cnf.Lit(v))
		}
	}
	return s
}

// search finds the board from the clauses.
func (q Query) search(ctx context.Context) (Board, error) {
	noSize := fmt.Errorf("%s %w", q.File.Name, cnffile.ErrNoHeader)
	if q.Problem == nil && q.Formula == nil {
		return Board{}, noSize
	}
	if q.Problem == nil {
		s := newSearcher(q)
		p, fits := s.emptyBoard(ctx, smallestInferred, 0)
		if fits == nil {
			return Board{}, noSize
		}
		return s.choose(p, fits)
	}
	p := *q.Problem
	layout, err := encode.NewLayout(p, nil) // This refuses a board that is too large.
	if err != nil {
		return Board{}, err
	}
	if q.Formula == nil {
		return q.unseen(layout)
	}
	s := newSearcher(q)
	fits := s.fits(ctx, p)
	var otherSize *Doubt
	if len(fits) == 0 || fits[0].evidence < orderShown {
		otherSize = s.doubtSize(ctx, p.Size(), fits)
	}
	if len(fits) == 0 {
		return Board{}, cmp.Or(otherSize, q.tooFewVariables(p))
	}
	b, err := s.choose(p, fits)
	b.Doubt = cmp.Or(otherSize, b.Doubt)
	return b, err
}

// unseen guesses the board of a formula that is too large to look at.
func (q Query) unseen(standardLayout encode.Layout) (Board, error) {
	p := standardLayout.Problem()
	b := Board{Layout: standardLayout, Problem: p, How: fmt.Sprintf("variable %d*row+col+1, row by row", p.Size()), Standard: true}
	var err error
	if stated := q.statedSquares(p); stated != nil {
		b, err = numbering{standard(p.Size()).shape, stated, fromProjection}.board(p)
	}
	b.Doubt = q.doubt(Squares, "the formula is too large to look for it")
	return b, err
}

func (q Query) tooFewVariables(p board.Problem) *Doubt {
	return q.doubt(Squares, fmt.Sprintf("the formula's %d variables are no board of size %d", q.File.Variables, p.Size()))
}

// fits returns the numberings of p that are worth trying, the best first.
//
// It takes the shapes from the largest down, and stops at the first on which a
// numbering fits exactly: a usual one, or else one that matching finds. A usual
// numbering that fits but for a slip is shown only once matching has failed,
// because a right formula may number just a few squares otherwise.
func (s *searcher) fits(ctx context.Context, p board.Problem) []fit {
	s.graphs = nil
	var all []fit
	anchored := -1
	for _, sh := range shapesOf(p, s.Formula.Variables()+maxUnused) {
		usual := s.usualFits(ctx, p, sh)
		all = append(all, usual...)
		if slices.ContainsFunc(usual, func(f fit) bool { return f.evidence == orderShown }) {
			break
		}
		if anchored >= 0 { // Matching a smaller shape could only hide the slip among the squares that it leaves out.
			continue
		}
		if matched, found := s.matchingFit(ctx, p, sh, all); found {
			all = append(all, matched)
			break
		}
		anchored = slices.IndexFunc(all, func(f fit) bool {
			return f.omitted == sh.omitted && f.linesShowSquares() && f.anchored(ctx)
		})
		if anchored >= 0 {
			all[anchored].evidence = orderShown
		}
	}
	slices.SortStableFunc(all, func(a, b fit) int {
		return cmp.Or(cmp.Compare(b.evidence, a.evidence), cmp.Compare(b.wholeLines, a.wholeLines))
	})
	return all
}

// usualFits measures the usual numberings of a shape.
func (s *searcher) usualFits(ctx context.Context, p board.Problem, sh shape) []fit {
	if !s.accountsForFormula(sh) {
		return nil
	}
	var fits []fit
	for _, c := range s.candidates(p, sh) {
		f := measure(ctx, c, s.graphOf(c.lits, sh.size))
		// If the formula has no other variables, these are the squares however few lines it has.
		nothingElse := c.origin != fromClauses && s.File.Variables == len(c.lits) && !s.mixedSigns
		switch {
		case f.exact && f.linesShowSquares():
			f.evidence = orderShown
		case f.linesShowSquares() || nothingElse:
			f.evidence = squaresShown
		}
		fits = append(fits, f)
	}
	return fits
}

// accountsForFormula reports whether a formula on this shape could have as many
// variables as ours. Almost any formula is right about a board with no open square.
func (s *searcher) accountsForFormula(sh shape) bool {
	switch {
	case sh.omitted == 0 || len(sh.squares) >= fewSquares:
		return true
	case sh.pairs() == 0: // No line needs an auxiliary variable, but a contradiction may.
		return len(s.used) <= len(sh.squares)+1
	}
	return len(s.used) <= variablesPerSquare*len(sh.squares)
}

// matchingFit looks for literals whose graph is the queens graph on a shape, in whatever order.
func (s *searcher) matchingFit(ctx context.Context, p board.Problem, sh shape, usual []fit) (fit, bool) {
	for pool := range s.poolsToMatch(ctx, usual) {
		tooSmall := len(pool.lits) < fewSquares && !s.accountsForFormula(sh)
		wrongCount := len(pool.lits) < len(sh.squares) || len(pool.lits) > sh.size*sh.size
		if tooSmall || wrongCount || outside(s.statedSquares(p), pool.lits) != 0 || hasBothSigns(pool.lits) {
			continue
		}
		g := s.graphOf(pool.lits, sh.size)
		c, found := match(ctx, sh, g)
		f := fit{numbering: c, graph: g, wholeLines: math.MaxInt, exact: true}
		if !found || !f.fixesLoneSquares() {
			continue
		}
		// A part of a board may match in more ways than its mirror images, so its order stays in doubt.
		switch {
		case !pool.asked || len(sh.squares) < fewSquares:
		case sh.omitted == 0:
			f.evidence = orderShown
		default:
			f.evidence = squaresShown
		}
		return f, true
	}
	return fit{}, false
}

// poolsToMatch yields the literals of the usual numberings, and then the sources, which cost more to find.
func (s *searcher) poolsToMatch(ctx context.Context, usual []fit) iter.Seq[pool] {
	return func(yield func(pool) bool) {
		var tried [][]cnf.Lit
		offer := func(p pool) (more bool) {
			if slices.ContainsFunc(tried, func(lits []cnf.Lit) bool { return slices.Equal(lits, p.lits) }) {
				return true
			}
			tried = append(tried, p.lits)
			return yield(p)
		}
		for _, f := range usual {
			asked := len(f.graph.atLeastOne) > 0 || f.linesShowSquares()
			if (asked || f.origin == fromProjection || len(f.lits) == len(s.used)) && !offer(pool{f.graph.lits, asked}) {
				return
			}
		}
		if slices.ContainsFunc(usual, fit.leavesNoDoubtOfSquares) {
			return
		}
		for _, r := range s.readings() {
			for _, p := range s.sourcePools(ctx, r) {
				if !offer(p) {
					return
				}
			}
		}
	}
}

// hasBothSigns reports whether sorted literals hold a variable and its negation.
func hasBothSigns(lits []cnf.Lit) bool {
	return slices.ContainsFunc(lits, func(l cnf.Lit) bool {
		_, found := slices.BinarySearch(lits, -l)
		return found
	})
}

func (s *searcher) graphOf(lits []cnf.Lit, size int) *graph {
	lits = sortedSet(lits)
	for _, g := range s.graphs {
		if slices.Equal(g.lits, lits) {
			return g
		}
	}
	g := newGraph(s.Formula, lits, size)
	s.graphs = append(s.graphs, g)
	return g
}

// emptyBoard returns the empty board that the clauses show best, with its fits,
// or no fits. It tries the sizes from smallest up, apart from one.
func (s *searcher) emptyBoard(ctx context.Context, smallest, except int) (likeliest board.Problem, itsFits []fit) {
	for n := range s.sizes(ctx) {
		p, err := board.New(n, board.Constraints{})
		if err != nil || n < smallest || n == except || n*n > len(s.used)+n {
			continue
		}
		fits := s.fits(ctx, p)
		if len(fits) == 0 {
			continue
		}
		if fits[0].evidence == orderShown || fits[0].origin == fromGraph {
			return p, fits
		}
		// A few lines can turn up by chance among the auxiliary variables of a far larger board.
		if itsFits == nil && fits[0].linesShowSquares() && len(s.used) <= variablesPerSquare*n*n {
			likeliest, itsFits = p, fits
		}
	}
	return likeliest, itsFits
}

// sizes yields the sizes that the formula hints at: the length of many clauses,
// or the root of a number of variables. The largest of each kind come first.
func (s *searcher) sizes(ctx context.Context) iter.Seq[int] {
	return func(yield func(int) bool) {
		tried := make(map[int]bool)
		offer := func(sizes map[int]bool) (more bool) {
			for _, n := range slices.Backward(slices.Sorted(maps.Keys(sizes))) {
				if !tried[n] && !yield(n) {
					return false
				}
				tried[n] = true
			}
			return true
		}
		sizes := make(map[int]bool)
		addRoot := func(count int) {
			if root := int(math.Sqrt(float64(count))); root*root == count {
				sizes[root] = true
			}
		}
		for length, count := range s.lengths {
			if 2*count > length {
				sizes[length] = true
			}
		}
		addRoot(len(s.used))
		addRoot(len(s.File.Projection))
		if !offer(sizes) {
			return
		}
		for _, r := range s.readings() {
			for _, p := range s.sourcePools(ctx, r) {
				addRoot(len(p.lits))
			}
		}
		offer(sizes)
	}
}

// doubtSize returns a doubt if the formula shows a board of another size better than the one of size n.
func (s *searcher) doubtSize(ctx context.Context, n int, own []fit) *Doubt {
	p, fits := s.emptyBoard(ctx, 2, n)
	if fits == nil || len(own) > 0 && own[0].linesShowSquares() && fits[0].evidence <= own[0].evidence {
		return nil
	}
	if p.Size() < smallestInferred && len(s.used) >= n*n { // So small a board turns up by chance.
		return nil
	}
	doubt := &Doubt{
		About:  Problem,
		Reason: fmt.Sprintf("%s looks like a formula for N=%d", s.File.Name, p.Size()),
		Advice: fmt.Sprintf("Is the size %d right? If so, state where its squares are with --map", n),
	}
	if fits[0].evidence == orderShown {
		doubt.Size = p.Size()
	}
	return doubt
}
