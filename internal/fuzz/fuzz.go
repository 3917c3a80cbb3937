// Package fuzz looks for inputs on which a solver is wrong, shrinks them, and
// saves each as a bundle that replays the fault. It is what "queens check" and
// "queens shrink" run.
//
// Start reading at [Fuzzer.Check] in check.go, which shows the steps:
//
//   - A family draws a case. families.go lists them, and is the place to add one.
//   - The case's input is given to the solver (input.go). It is a formula, a
//     problem to list, or a trace of incremental calls, and each has a file here.
//   - The campaign counts the outcomes in order, until one is a new fault (campaign.go).
//   - The input is made smaller (shrink.go), and saved (bundle.go).
//
// The packages below are its parts: cases makes formulas, judge checks the
// answer to one, incremental makes and checks traces, reduce makes formulas
// smaller, and fault names what went wrong.
package fuzz

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"strconv"
	"time"

	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/program"
	"queens.test/queens.git/native"
)

// A Fuzzer tests one engine.
type Fuzzer struct {
	judge     *judge.Judge     // of the engine, with the first choice of each {pick:…}
	template  program.Template // empty unless the engine is a user's command
	reference oracle.Reference
	display   Display
}

// A Display shows the work as it goes on.
type Display interface {
	// Stage runs one long piece of work, which reports its progress to the context.
	Stage(ctx context.Context, label string, work func(context.Context) error) error
	// Found shows a fault once it is shrunk and saved.
	Found(Found)
	// Replayed shows how the solver did on one stored input.
	Replayed(Replayed)
	// Note shows a remark that is no part of the result.
	Note(text string)
}

// New returns the fuzzer of an engine that has timeout for each call.
func New(engine engines.Entry, timeout time.Duration, display Display) (*Fuzzer, error) {
	if engine.Name == engines.Reference && engine.Kind == engines.Backtracker {
		return nil, errors.New("native is what solvers are checked against; to test it, use --engine naive, which holds the two searches against each other")
	}
	// The boards are small, so a vector kernel would take longer to set up than to search.
	reference := oracle.Reference{Engine: native.Engine{Threads: 1, Kernel: native.Portable}}
	f := &Fuzzer{judge: judge.New(engine, timeout), reference: reference, display: display}
	if engine.Program != nil {
		f.template = engine.Program.Template()
	}
	return f, nil
}

// A Seed is any word from which the cases of a campaign follow.
type Seed string

// number returns the seed itself if it is a number, and otherwise a hash of it.
func (s Seed) number() uint64 {
	if n, err := strconv.ParseUint(string(s), 10, 64); err == nil {
		return n
	}
	sum := sha256.Sum256([]byte(s))
	return binary.BigEndian.Uint64(sum[:])
}
