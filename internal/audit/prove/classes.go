package prove

import (
	"context"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

// classClaim is the claim that the formula allows at least one solution of each
// symmetry class. That follows at any size if it allows every solution, or the
// smallest of each class, or the smallest as seen from another side of the
// board. Each of those is a [missingClaim]. If none holds, the classes are listed.
type classClaim struct {
	*prover
	answer *Answer
	views  []*view // not yet refuted
}

// A view chooses boards that stand for their classes.
type view struct {
	all bool // It chooses every solution.
	// Otherwise it chooses the board of each class that is smallest after this symmetry.
	// The smallest board with left and right swapped is the largest.
	symmetry board.Symmetry
	claim    *missingClaim // that the formula allows the chosen boards; made when it is first tried
}

func (p *prover) newClassClaim() *classClaim {
	q := &classClaim{prover: p, answer: &p.result.NoneMissing}
	q.views = []*view{{all: true}, {symmetry: board.Identity}, {symmetry: board.MirrorLeftRight}}
	for _, symmetry := range board.Symmetries() {
		if symmetry != board.Identity && symmetry != board.MirrorLeftRight {
			q.views = append(q.views, &view{symmetry: symmetry})
		}
	}
	return q
}

func (q *classClaim) try(ctx context.Context, round int) error {
	// A few random classes refute most views, at far less cost than a proof.
	if err := q.trySamples(ctx, q.problem, firstSamples<<round, q.tryClass); err != nil {
		return err
	}
	for _, v := range slices.Clone(q.views) {
		if q.result.Missing != nil || q.answer.Proved {
			return nil
		}
		if err := q.tryView(ctx, v, round); err != nil {
			return err
		}
	}
	if q.result.Missing != nil || q.answer.Proved {
		return nil
	}
	q.answer.use(Listing)
	listed, err := q.inTime(ctx, round, func(ctx context.Context) (bool, error) {
		return q.tryEach(ctx, q.problem.WithUnique(true), firstListed<<(2*round), q.tryClass)
	})
	if listed {
		*q.answer = Answer{Proved: true, Methods: []Method{Listing}}
		q.result.OnlyClasses = true
	}
	return err
}

// tryClass asks the formula about each board in the class of s. It drops the
// views that choose a forbidden one, and sets the result if all are forbidden.
func (q *classClaim) tryClass(ctx context.Context, s board.Solution) error {
	var class, allowed []board.Solution
	for _, symmetry := range q.problem.Symmetries() {
		image := symmetry.Solution(s)
		isAllowed, err := Probe{q.prover}.Allows(ctx, image.Queens())
		if err != nil {
			return err
		}
		if isAllowed && len(q.views) == 0 {
			return nil
		}
		class = append(class, image)
		if isAllowed {
			allowed = append(allowed, image)
		}
	}
	if len(allowed) == 0 {
		loss, err := Probe{q.prover}.Loss(ctx, q.problem.Canonical(s))
		if err == nil {
			q.result.Missing = loss
		}
		return err
	}
	q.views = slices.DeleteFunc(q.views, func(v *view) bool {
		if v.all {
			return len(allowed) < len(class)
		}
		return !slices.Equal(v.smallest(allowed), v.smallest(class))
	})
	return nil
}

func (v *view) smallest(boards []board.Solution) board.Solution {
	return slices.MinFunc(boards, func(a, b board.Solution) int { return slices.Compare(v.symmetry.Solution(a), v.symmetry.Solution(b)) })
}

// tryView works for one round on the claim that the formula allows the boards that a view chooses.
func (q *classClaim) tryView(ctx context.Context, v *view, round int) error {
	if !slices.Contains(q.views, v) {
		return nil
	}
	if v.claim == nil {
		claim, err := q.claimOf(ctx, v)
		if err != nil {
			return err
		}
		v.claim = claim
	}
	if err := v.claim.try(ctx, round); err != nil {
		return err
	}
	if loss := v.claim.result.Missing; loss != nil { // Its class may be lost too.
		q.views = slices.DeleteFunc(q.views, func(other *view) bool { return other == v })
		return q.tryClass(ctx, inverse(v.symmetry).Solution(loss.Solution))
	}
	if !v.claim.answer.Proved {
		return nil
	}
	*q.answer, q.result.OnlyClasses = *v.claim.answer, !v.all
	switch {
	case v.all:
	case v.symmetry == board.Identity:
		q.answer.use(Smallest)
	case v.symmetry == board.MirrorLeftRight:
		q.answer.use(Largest)
	default:
		q.answer.use(SmallestInOtherOrder)
	}
	return nil
}

// claimOf turns the layout and the problem by the view's symmetry, so that the chosen boards become the canonical ones.
func (q *classClaim) claimOf(ctx context.Context, v *view) (*missingClaim, error) {
	job := q.job
	job.UpToSymmetry = false
	var err error
	if job.Problem, err = turnedProblem(q.problem.WithUnique(!v.all), v.symmetry); err != nil {
		return nil, err
	}
	if job.Layout, err = turnedLayout(job.Layout, v.symmetry); err != nil {
		return nil, err
	}
	p := job.newProver()
	if err := p.prepare(ctx); err != nil {
		return nil, err
	}
	return p.newMissingClaim(ctx)
}

func turnedProblem(p board.Problem, symmetry board.Symmetry) (board.Problem, error) {
	n, turned := p.Size(), board.Constraints{Unique: p.Unique()}
	for _, queen := range p.Constraints().Queens {
		turned.Queens = append(turned.Queens, symmetry.Square(n, queen))
	}
	for i := range n * n {
		if s := (board.Square{Row: i / n, Col: i % n}); p.Forbids(s) {
			turned.Blocked = append(turned.Blocked, symmetry.Square(n, s))
		}
	}
	return board.New(n, turned)
}

func turnedLayout(l encode.Layout, symmetry board.Symmetry) (encode.Layout, error) {
	p, err := turnedProblem(l.Problem(), symmetry)
	if err != nil {
		return l, err
	}
	terms := make(map[board.Square][]cnf.Lit)
	for s, term := range l.Terms() {
		terms[symmetry.Square(p.Size(), s)] = term
	}
	return encode.MappedLayout(p, terms)
}

func inverse(s board.Symmetry) board.Symmetry {
	switch s {
	case board.QuarterTurn:
		return board.ThreeQuarterTurn
	case board.ThreeQuarterTurn:
		return board.QuarterTurn
	}
	return s
}
