package fuzz

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/fuzz/formula"
)

// Replay runs the engine where the bundle in dir failed, and returns what goes
// wrong now, or nil if its answer is right. A fault that shows only sometimes
// is run until it would have shown several times.
func (t Trial) Replay(ctx context.Context, dir string) (*Failure, error) {
	b, err := readBundle(filepath.Join(dir, bundleFile))
	if err != nil {
		return nil, err
	}
	var try func() (*Failure, error)
	switch {
	case b.Family == traceFamily:
		try = func() (*Failure, error) { return t.replayTrace(ctx, dir) }
	case b.Small != nil && (!b.Alone || !takesFormulas(t.Judge)):
		try = func() (*Failure, error) { return listing{Board: *b.Small}.try(ctx, t) }
	default:
		c, err := t.loadCall(ctx, filepath.Join(dir, smallFile))
		if err != nil {
			return nil, err
		}
		try = func() (*Failure, error) { return c.try(ctx, t) }
	}
	f, err := insist(b.Rate.runsFor(7, 300), fewRuns, try)
	if f != nil {
		f.Origin, f.rate = b.Origin, b.Rate
		if f.excused() {
			return nil, nil
		}
		if f.Fault != b.Fault {
			f.Quirk = ""
		}
	}
	return f, err
}

func readBundle(path string) (b Bundle, err error) {
	file, err := os.Open(path)
	if err != nil {
		return b, err
	}
	defer file.Close()
	text, err := files.Text(file)
	if err == nil {
		err = json.NewDecoder(text).Decode(&b)
	}
	switch {
	case err != nil:
		return b, fmt.Errorf("%s is no bundle: %w", path, err)
	case b.Format < 1 || b.Format > bundleFormat:
		return b, fmt.Errorf("%s is no bundle of format 1 to %d", path, bundleFormat)
	}
	return b, nil
}

func (t Trial) loadCall(ctx context.Context, path string) (call, error) {
	file, err := os.Open(path)
	if err != nil {
		return call{}, err
	}
	defer file.Close()
	c, _, err := t.readCall(ctx, path, file)
	return c, err
}

func (t Trial) readCall(ctx context.Context, name string, r io.Reader) (c call, warnings []string, err error) {
	c.Formula, warnings, err = formula.Read(ctx, name, r)
	if !t.Projects {
		c.Onto = nil
	}
	if !t.Restarts || len(c.Onto) > 0 {
		c.Text = nil
	}
	return c, warnings, err
}

// Provoke gives the engine a user's formula, and returns what goes wrong, or nil.
// It tries several times, since the fault may not always show. The warnings are the file's.
func (t Trial) Provoke(ctx context.Context, name string, r io.Reader) (f *Failure, warnings []string, err error) {
	c, warnings, err := t.readCall(ctx, name, r)
	if err != nil {
		return nil, nil, err
	}
	if f, err = insist(1, manyRuns, func() (*Failure, error) { return c.try(ctx, t) }); f != nil {
		f.Case = name
	}
	return f, warnings, err
}
