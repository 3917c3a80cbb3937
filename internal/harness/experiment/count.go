package experiment

import (
	"context"
	"errors"
	"math/big"
	"strconv"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/backtrack"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/problems/published"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run/machine"
	"queens.test/queens.git/native"
)

// A Count is a count whose pieces are stored as they finish.
type Count struct {
	Plan results.CountPlan

	count func(ctx context.Context, pieces []int, done func(piece int, value *big.Int) error) error
}

// A decimal is a count that JSON carries as a string.
type decimal big.Int

func (d *decimal) MarshalText() ([]byte, error)    { return (*big.Int)(d).MarshalText() }
func (d *decimal) UnmarshalText(text []byte) error { return (*big.Int)(d).UnmarshalText(text) }

type storedCount struct {
	Value *decimal `json:"value"`
	CPU   string   `json:"cpu"`
}

// NewCount plans a count. The native core divides it; another engine counts in one piece.
func NewCount(answer oracle.Answer, c results.Contender) (Count, error) {
	p := answer.Problem
	core, divides := answer.Engine.(native.Engine)
	if !divides {
		return Count{results.CountPlan{Problem: p, Contender: c, Pieces: 1}, func(ctx context.Context, _ []int, done func(int, *big.Int) error) error {
			value, err := answer.Count(ctx)
			if err != nil {
				return err
			}
			return done(0, value)
		}}, nil
	}
	plan, err := backtrack.NewPlan(p)
	if err != nil {
		return Count{}, err
	}
	c.Version = "" // any version that divides the work in the same way may go on with it
	return Count{
		results.CountPlan{Problem: p, Contender: c, Pieces: plan.Pieces(), Division: plan.Fingerprint()},
		func(ctx context.Context, pieces []int, done func(int, *big.Int) error) error {
			return plan.Count(ctx, pieces, backtrack.Options{Threads: core.Threads, Kernel: string(core.Kernel)}, done)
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
	_, missing, err := sumPieces(f, c.Plan, shard)
	if err != nil {
		return err
	}
	planned := shard.size(c.Plan.Pieces)
	if noteResumed(note, planned-len(missing), planned); len(missing) == 0 {
		return nil
	}
	return c.count(ctx, missing, func(piece int, value *big.Int) error {
		return results.Put(f, strconv.Itoa(piece), storedCount{(*decimal)(value), machine.CPU()})
	})
}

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
		if stored.Value == nil {
			missing = append(missing, piece)
		} else {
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
		if total, err = backtrack.Total(p, total); err != nil {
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
