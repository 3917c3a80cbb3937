package engines

import (
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/engine"
)

// A Spec is all that another process needs to build an engine.
type Spec struct {
	results.Contender
	Formula results.Raw // the file that the contender's Encoder has made
	Seed    *uint64     // of the shuffle, if there is one
	Threads int
	Memory  int64
	Proofs  bool
}

// Open builds the engine of a Spec.
func (c Catalog) Open(s Spec) (compare.Engine, error) {
	entry, err := c.entryOf(s.Contender)
	if err != nil {
		return nil, err
	}
	opts := Options{Threads: s.Threads, Memory: s.Memory, Proofs: s.Proofs}
	if s.Encoder != nil {
		base, _ := encode.Parse(s.Encoder.Base) // Base names a built-in encoding only if there is no Command.
		opts.Stored = &engine.Stored{Path: string(s.Formula), Seed: s.Seed, Canonical: s.Encoder.Command == "" && base.Modifiers()&encode.Unique != 0}
	} else if entry.Encodes() {
		if opts.Encoding, err = encode.Parse(s.Encoding); err != nil {
			return nil, err
		}
		if s.Seed != nil {
			opts.Encoding = opts.Encoding.Shuffled(*s.Seed)
		}
	}
	return entry.New(opts), nil
}

func (c Catalog) entryOf(contender results.Contender) (Entry, error) {
	for _, kind := range UserKinds() {
		if b := contender.User; b != nil && b.Flag == kind.Flag {
			return kind.openWith(kind.reopen, string(b.Value))
		}
	}
	return c.Find(contender.Engine)
}

// Contender returns the engine as stored results know it, without an encoding.
func (e Entry) Contender(ctx context.Context) results.Contender {
	c := results.Contender{Engine: results.Name(e.Name), Command: e.User != nil, User: e.User, Version: e.Version(ctx)}
	if e.User == nil && len(e.args) > 0 { // A preset that is rebuilt may still tell the same version.
		c.Build = proc.Fingerprint(e.args)
	}
	return c
}

// Contenders pairs each engine with each encoding, without repeats. An engine
// that uses no encoding appears once.
func Contenders(ctx context.Context, entries []Entry, encodings []results.Encoding) ([]results.Contender, error) {
	var contenders []results.Contender
	for i, entry := range entries {
		if first := slices.IndexFunc(entries, func(e Entry) bool { return e.Name == entry.Name }); first < i {
			if !slices.Equal(entries[first].Flags(), entry.Flags()) {
				return nil, fmt.Errorf("two engines are called %q; give each a name of its own, as in NAME=COMMAND", entry.Name)
			}
			continue
		}
		c := entry.Contender(ctx)
		for _, encoding := range encodings {
			if entry.Encodes() {
				c.Encoding, c.Encoder = encoding.Name, encoding.Encoder
			}
			if !slices.Contains(contenders, c) {
				contenders = append(contenders, c)
			}
		}
	}
	return contenders, ctx.Err() // After an interrupt the versions may be missing, and must not be stored.
}
