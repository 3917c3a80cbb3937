package engines

import (
	"context"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/harness/results"
)

// A Spec is all that another process needs to build an engine.
type Spec struct {
	results.Contender
	Seed    *uint64 // of the shuffle, if there is one
	Threads int
	Memory  int64
}

// Open builds the engine of a Spec.
func (c Catalog) Open(s Spec) (compare.Engine, error) {
	find := c.Find
	if s.Command {
		find = Solver
	}
	entry, err := find(s.Engine)
	if err != nil {
		return nil, err
	}
	opts := Options{Threads: s.Threads, Memory: s.Memory}
	if entry.Encodes() {
		if opts.Encoding, err = encode.Parse(s.Encoding); err != nil {
			return nil, err
		}
		if s.Seed != nil {
			opts.Encoding = opts.Encoding.Shuffled(*s.Seed)
		}
	}
	return entry.New(opts), nil
}

// Contenders pairs each engine with each encoding, without repeats. An engine
// that uses no encoding appears once.
func Contenders(ctx context.Context, entries []Entry, encodings []encode.Encoding) []results.Contender {
	var contenders []results.Contender
	for _, entry := range entries {
		c := results.Contender{Engine: entry.Name, Command: entry.Command, Version: entry.Version(ctx)}
		for _, encoding := range encodings {
			if entry.Encodes() {
				c.Encoding = encoding.String()
			}
			if !slices.Contains(contenders, c) {
				contenders = append(contenders, c)
			}
		}
	}
	return contenders
}
