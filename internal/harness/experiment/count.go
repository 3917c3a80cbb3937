package experiment

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"strconv"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/problems/published"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// A Count is a count whose pieces are stored as they finish.
type Count struct {
	Plan results.CountPlan

	watch *watch
	count func(ctx context.Context, pieces []int, done func(piece int, value *big.Int) error) error
}

// A decimal is a count that JSON carries as a string.
type decimal big.Int

func (d *decimal) MarshalText() ([]byte, error)    { return (*big.Int)(d).MarshalText() }
func (d *decimal) UnmarshalText(text []byte) error { return (*big.Int)(d).UnmarshalText(text) }

type storedCount struct {
	Value *decimal `json:"value"`
	CPU   string   `json:"cpu"`

	Inputs []results.Input `json:"input_files,omitempty"`
	Fault  *storedFault    `json:"fault,omitempty"` // in place of a Value
}

// A storedFault is a wrong count or a crash. It is stored so that a lucky second try cannot hide it.
type storedFault struct {
	Verdict run.Verdict `json:"verdict"`
	Cause   string      `json:"cause"`
}

// NewCount plans a count. The native core divides it; another engine counts in one piece.
func NewCount(ctx context.Context, entry engines.Entry, encoding encode.Encoding, answer oracle.Answer) (Count, error) {
	p, watch := answer.Problem, newWatch(entry.Files)
	contenders, err := engines.Contenders(ctx, []engines.Entry{entry}, []results.Encoding{{Name: encoding.String()}})
	if err != nil {
		return Count{}, err
	}
	c := contenders[0]
	core, divides := answer.Engine.(native.Engine)
	if !divides {
		countWhole := func(ctx context.Context, _ []int, done func(int, *big.Int) error) error {
			value, err := answer.Count(ctx)
			if err != nil {
				return err
			}
			return done(0, value)
		}
		return Count{results.CountPlan{Problem: p, Contender: c, Pieces: 1}, watch, countWhole}, nil
	}
	division, err := native.Divide(p)
	if err != nil {
		return Count{}, err
	}
	c.Version = "" // any version that divides the work in the same way may go on with it
	return Count{
		results.CountPlan{Problem: p, Contender: c, Pieces: division.Pieces(), Division: division.Fingerprint()},
		watch,
		func(ctx context.Context, pieces []int, done func(int, *big.Int) error) error {
			return core.CountPieces(ctx, division, pieces, done)
		},
	}, nil
}

// CanShard returns an error unless the count has pieces to share out.
func (c Count) CanShard() error {
	if c.Plan.Division == "" {
		return errors.New("only the native engine divides a count into shards")
	}
	return nil
}

// Run counts the pieces of the shard that are not stored.
func (c Count) Run(ctx context.Context, f *results.Folder, shard Shard, note func(string)) error {
	var first storedCount // Only a count in one piece can have inputs.
	if _, err := results.Get(f, "0", &first); err != nil {
		return err
	}
	if err := make(currentSums).check(first.Inputs); err != nil {
		return err
	}
	_, missing, err := sumPieces(f, c.Plan, shard)
	if err != nil {
		return err
	}
	planned := shard.size(c.Plan.Pieces)
	noteResumed(note, planned-len(missing), planned, "pieces")
	if len(missing) == 0 {
		return nil
	}
	err = c.count(ctx, missing, func(piece int, value *big.Int) error {
		return c.save(f, piece, storedCount{Value: (*decimal)(value)})
	})
	if ending, ok := errors.AsType[*run.Error](err); ok && ending.Verdict.Fault() && ctx.Err() == nil {
		return cmp.Or(c.save(f, missing[0], storedCount{Fault: &storedFault{ending.Verdict, err.Error()}}), err)
	}
	return err
}

func (c Count) save(f *results.Folder, piece int, stored storedCount) (err error) {
	stored.CPU = results.CPU()
	if stored.Inputs, err = c.watch.afterRun(); err != nil {
		return err
	}
	return results.Put(f, strconv.Itoa(piece), stored)
}

// sumPieces adds up the stored pieces of a shard. A stored fault is its error.
func sumPieces(f *results.Folder, plan results.CountPlan, shard Shard) (sum *big.Int, missing []int, err error) {
	sum = new(big.Int)
	for piece := range plan.Pieces {
		if !shard.holds(piece) {
			continue
		}
		var stored storedCount
		if _, err := results.Get(f, strconv.Itoa(piece), &stored); err != nil {
			return nil, nil, err
		}
		switch {
		case stored.Fault != nil:
			return nil, nil, &run.Error{Verdict: stored.Fault.Verdict, Cause: stored.Fault.Cause}
		case stored.Value == nil:
			missing = append(missing, piece)
		default:
			sum.Add(sum, (*big.Int)(stored.Value))
		}
	}
	return sum, missing, nil
}

// Total returns a stored count, which is held against the reference if it is a
// solver's. If pieces are missing, the error is an [*Incomplete].
func Total(ctx context.Context, f *results.Folder, note func(string)) (*big.Int, error) {
	p := f.Count.Problem
	total, missing, err := sumPieces(f, *f.Count, Shard{})
	switch {
	case err != nil:
		return nil, err
	case len(missing) > 0:
		return nil, incomplete(missing, f.Shards())
	case f.Count.Division != "":
		if total, err = native.Total(p, total); err != nil {
			return nil, err
		}
		return total, published.CheckCount(p, total)
	}
	if e, err := encode.Parse(f.Count.Contender.Encoding); err == nil && e.Modifiers()&encode.Unique != 0 {
		p = p.WithUnique(true)
	}
	checked, err := oracle.Claim{Problem: p, Count: total}.Check(ctx)
	if !checked && err == nil {
		note(oracle.Unchecked)
	}
	return total, err
}
