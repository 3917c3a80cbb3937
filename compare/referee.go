package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/published"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/text/phrase"
)

// A Referee holds the reference's answer to one problem, and judges engines by
// it. It serves callers that order the runs themselves; [Run] is the short way.
type Referee struct {
	problem   board.Problem
	opts      Options
	reference Contender
	result    Result
	boards    *run.BoardSet

	uniqueOnce  sync.Once
	uniqueCount *big.Int // nil if the reference could not give it
}

// NewReferee runs the reference on p.
func NewReferee(ctx context.Context, p board.Problem, opts Options, reference Contender) (*Referee, error) {
	opts.Goal, opts.Memory = cmp.Or(opts.Goal, All), cmp.Or(opts.Memory, 1<<30)
	if goals := []Goal{All, Count, First}; !slices.Contains(goals, opts.Goal) {
		return nil, phrase.Unknown("goal", string(opts.Goal), goals)
	}
	if opts.UpToSymmetry && opts.Goal == Count {
		return nil, errors.New("a count cannot show that each symmetry class has a board; up to symmetry, the goal must be all or first")
	}
	if run.BreaksSymmetry(reference.Engine) && !p.Unique() {
		return nil, fmt.Errorf("%s keeps one board of each class, so it cannot be the reference", reference.Name)
	}
	r := &Referee{problem: p, opts: opts, reference: reference, boards: new(run.BoardSet)}
	result, t, err := r.measure(ctx, reference, false)
	if err != nil {
		return nil, err
	}
	check := published.CheckCount
	if opts.Goal == First {
		check = published.CheckFirst
	}
	if result.Verdict == Agree {
		if err := check(p, result.Count); err != nil {
			result.Verdict, result.Detail = Wrong, err.Error()
		}
	}
	r.result = result
	if opts.Goal == All {
		r.boards = t.others
	}
	return r, nil
}

// Reference returns the reference's own result. [Settle] may yet overturn it.
func (r *Referee) Reference() Result { return r.result }

// measure returns Agree for a run that ended and showed no fault by itself.
func (r *Referee) measure(ctx context.Context, c Contender, upToSymmetry bool) (Result, *tally, error) {
	if c.Engine == nil {
		return Result{}, nil, fmt.Errorf("contender %q has no engine", c.Name)
	}
	unique := r.problem.Unique() || run.BreaksSymmetry(c.Engine)
	t := newTally(r.problem.WithUnique(unique), r.boards, r.opts.Memory)
	count, stats, err := execute(ctx, c.Engine, r.problem, r.opts, t)
	if ctx.Err() != nil {
		return Result{}, nil, ctx.Err()
	}
	result := Result{Name: c.Name, Verdict: Agree, Unique: unique, Valid: t.valid, Duplicate: t.duplicate, Invalid: t.invalid, Stats: stats}
	result.UpToSymmetry = upToSymmetry && !unique
	if err == nil {
		result.Count = count
		if r.opts.Goal == All {
			result.Missing = t.missing(result.UpToSymmetry)
		}
		result.blame()
		return result, t, nil
	}
	ending := run.Of(err)
	if ending.Verdict == run.Setup {
		return Result{}, nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	result.Verdict, result.Detail = ending.Verdict, ending.Cause
	if ending.Board {
		result.Invalid.Count++
		if result.Invalid.Count == 1 {
			result.Invalid, result.Detail = invalidBoard(ending), ""
		}
	}
	result.blame()
	return result, t, nil
}

// blame makes a result with faulty boards Wrong, however else its run ended.
func (r *Result) blame() {
	if faults := r.faults(); faults != "" {
		r.Verdict, r.Detail = Wrong, strings.TrimSuffix(faults+"; "+r.Detail, "; ")
	}
}

// Judge runs a contender and holds it against the reference. Several
// goroutines may call it at once. Pass the results through [Settle].
func (r *Referee) Judge(ctx context.Context, c Contender) (Result, error) {
	result, t, err := r.measure(ctx, c, r.opts.UpToSymmetry)
	if err != nil {
		return Result{}, err
	}
	want := r.wanted(ctx, result.Unique)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	switch surplus := new(big.Int); {
	case r.opts.Goal == All && r.result.Count != nil && t.others.Len() > 0:
		result.Extra.add(t.others.Board(0))
		result.Extra.Count = int64(t.others.Len())
	case want == nil:
	case surplus.Sub(big.NewInt(result.Valid.Count), want).Sign() > 0:
		result.Extra.Count = surplus.Int64()
		if want.Sign() == 0 {
			result.Extra.Queens = result.Valid.Queens
		}
	}
	switch {
	case result.Verdict != Agree:
	case want == nil:
		result.Verdict, result.Detail = Unchecked, "the reference gave no complete answer to hold it against"
	case result.Extra.Count > 0:
		result.Verdict, result.Detail = Unchecked, "it found valid boards that the reference lacks"
	case r.opts.Goal == First && want.Cmp(result.Count) != 0:
		result.Verdict, result.Detail, result.Missing = Wrong, "it says that there is no solution, but there is one", r.result.Valid
	case r.opts.Goal == Count && want.Cmp(result.Count) != 0:
		result.Verdict, result.Detail = Wrong, fmt.Sprintf("it counts %v, and the reference %v", result.Count, want)
	}
	return result, nil
}

// wanted returns the reference's count, or nil if there is none to rely on.
func (r *Referee) wanted(ctx context.Context, unique bool) *big.Int {
	if r.result.Verdict != Agree {
		return nil
	}
	if r.opts.Goal != Count || unique == r.problem.Unique() {
		return r.result.Count
	}
	r.uniqueOnce.Do(func() {
		classes, err := NewReferee(ctx, r.problem.WithUnique(true), r.opts, r.reference)
		if err == nil {
			r.uniqueCount = classes.wanted(ctx, true)
		}
	})
	return r.uniqueCount
}
