package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

// A listingInput asks an engine for the boards of one problem, as "queens compare" does.
type listingInput struct {
	cases.Board
	reference oracle.Reference
}

func drawListing(ctx context.Context, d cases.Draw) (testCase, error) {
	b, err := cases.NewBoard(ctx, d)
	if err != nil {
		return testCase{}, err
	}
	b.Untidy = d.IntN(6) == 0 && !d.Skipped.AnyInClause([]cnf.Lit{1, 1, -1})
	return testCase{input: listingInput{b, d.Reference}, about: b.About(), board: &b}, nil
}

func (in listingInput) run(ctx context.Context, j *judge.Judge, limit time.Duration) (outcome, error) {
	encoding, err := in.Parse()
	if err != nil {
		return outcome{}, err
	}
	solutions, few, err := cases.FewSolutions(ctx, in.reference, in.Problem)
	if err != nil {
		return outcome{}, err
	}
	engine := in.engine(j, encoding)
	opts := compare.Options{Goal: compare.First, Timeout: limit}
	if _, counts := engine.(compare.Counter); counts && few {
		opts.Goal = compare.Count
	} else if few {
		opts.Goal = compare.All
	}
	if j.IsProgram() { // the limit is for one call
		opts.Timeout *= time.Duration(1 + len(solutions))
	}
	start := time.Now()
	results, err := compare.Run(ctx, in.Problem, opts,
		compare.Contender{Name: engines.Reference, Engine: in.reference.Engine}, compare.Contender{Name: j.Engine.Name, Engine: engine})
	if err != nil {
		return outcome{}, err
	}
	reference, result := results[0], results[1]
	if reference.Verdict.Fault() {
		return outcome{}, run.Errorf(run.Wrong, "the native search failed on %v: %s", in.Board, reference.Detail)
	}
	o := outcome{Outcome: outcomeOfListing(result), input: in, satisfiable: len(solutions) > 0}
	switch {
	case o.Verdict == run.Timeout && time.Since(start) >= opts.Timeout:
		o.Outcome = fault.Late()
	case o.Verdict == run.Agree && result.Count.Sign() == 0:
		o.answers = Answers{Unsatisfiable: 1, LargestBoard: in.Problem.Size()}
	case o.Verdict == run.Agree:
		o.answers = Answers{Satisfiable: 1, Boards: result.Count.Int64(), LargestBoard: in.Problem.Size()}
	}
	if o.Verdict == run.Agree && opts.Goal != compare.First {
		o.answers.Counts = 1
	}
	return o, nil
}

func (in listingInput) engine(j *judge.Judge, encoding encode.Encoding) compare.Engine {
	if in.Untidy && j.Role == judge.Solver {
		newSolver := func() backends.Solver { return &untidySolver{Solver: j.Engine.NewSolver()} }
		return backends.Engine{NewSolver: newSolver, Encoding: encoding, Threads: 1}
	}
	return j.Engine.New(engines.Options{Encoding: encoding, Threads: 1})
}

func outcomeOfListing(r compare.Result) fault.Outcome {
	switch verdict := run.Verdict(r.Verdict); {
	case !verdict.Fault():
		return fault.Outcome{Verdict: verdict, Cause: r.Detail}
	case verdict == run.Unreadable:
		return fault.Of(fault.New(fault.Unreadable, "%s", r.Detail))
	case verdict == run.Crashed:
		return fault.Of(fault.New(fault.Crash, "%s", r.Detail))
	case r.Invalid.Count > 0:
		return fault.Of(fault.New(fault.WrongSet, "%s: %s", r.Detail, r.Invalid.Reason))
	}
	return fault.Of(fault.New(fault.WrongSet, "%s", r.Detail))
}

// trivialSize is the largest board that takes any SAT solver a moment.
const trivialSize = 4

func (in listingInput) shouldBeQuick(_ context.Context, j *judge.Judge) bool {
	return j.Role == judge.Backtracker || in.Problem.Size() <= trivialSize
}

func (in listingInput) originalFiles() bundleFiles {
	text, _ := in.DIMACS() // it has been run, so it encodes
	return bundleFiles{originalFile: text}
}

func (in listingInput) smallFiles(ctx context.Context, _ *judge.Judge, f fault.Finding) bundleFiles {
	text, _ := in.DIMACS() // it has been run, so it encodes
	_, layout, _ := in.Encode()
	var expected strings.Builder
	solutions, _, err := cases.FewSolutions(ctx, in.reference, layout.Problem())
	if err != nil {
		expected.WriteString("c the answer was not found in time\ns UNKNOWN\n")
	}
	for i, s := range solutions {
		fmt.Fprintf(&expected, "c solution %d by the native search, as columns: %v\n", i+1, s)
	}
	return bundleFiles{smallFile: text, outputFile: "c " + f.Detail + "\n", expectedFile: cmp.Or(expected.String(), "s UNSATISFIABLE\n")}
}

func (in listingInput) describe(_ *judge.Judge, b *Bundle, _ string) {
	f, _, _ := in.Encode() // it has been run, so it encodes
	b.Small, b.Variables, b.Clauses = &in.Board, f.Variables, len(f.Clauses)
}

// An untidySolver passes on some clauses with a repeated literal, and adds tautologies.
type untidySolver struct {
	backends.Solver
	added int
}

func (u *untidySolver) AddClause(lits ...cnf.Lit) {
	const every = 4
	if len(lits) > 0 && u.added%every == 0 {
		u.Solver.AddClause(append(slices.Clip(lits), lits[0])...)
		u.Solver.AddClause(lits[0], -lits[0])
	} else {
		u.Solver.AddClause(lits...)
	}
	u.added++
}

func (u *untidySolver) Close() error {
	sat.Close(u.Solver)
	return nil
}
