package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
)

// trivialSize is the largest board on which a solver that passes the time limit is hung.
const trivialSize = 4

// A listing is the evidence of an engine's boards for one problem.
type listing struct {
	cases.Board
	detail string
}

func tryListing(ctx context.Context, t Trial, s slot) (outcome, error) {
	b, err := cases.NewBoard(ctx, t.draw(s))
	if err != nil {
		return outcome{}, err
	}
	b.Untidy = t.Role == judge.Solver && s.rng.IntN(6) == 0
	return listing{Board: b}.judge(ctx, t)
}

// judge holds the engine against the reference. A hang must show twice.
func (l listing) judge(ctx context.Context, t Trial) (outcome, error) {
	o, err := l.compare(ctx, t)
	if err == nil && o.ending == judge.TooSlow && (t.Role == judge.Backtracker || l.Problem.Size() <= trivialSize) {
		if o, err = l.compare(ctx, t); o.ending == judge.TooSlow {
			o.failure = l.failure(judge.Hang, fmt.Sprintf("no answer within %v", t.Timeout))
		}
	}
	return o, err
}

func (l listing) compare(ctx context.Context, t Trial) (outcome, error) {
	encoding, err := l.Parse()
	if err != nil {
		return outcome{}, err
	}
	solutions, few, err := cases.Few(ctx, t.Reference, l.Problem)
	if err != nil {
		return outcome{}, err
	}
	opts := compare.Options{Goal: compare.First, Timeout: t.Timeout}
	engine := t.Engine.New(engines.Options{Encoding: encoding, Threads: 1})
	if l.Untidy && t.Role == judge.Solver {
		newSolver := func() backends.Solver { return &untidy{Solver: t.Engine.NewSolver()} }
		engine = backends.Engine{NewSolver: newSolver, Encoding: encoding, Threads: 1}
	}
	if _, counts := engine.(compare.Counter); counts && few {
		opts.Goal = compare.Count
	} else if few {
		opts.Goal = compare.All
	}
	if t.Restarts {
		opts.Timeout *= time.Duration(1 + len(solutions))
	}
	start := time.Now()
	results, err := compare.Run(ctx, l.Problem, opts,
		compare.Contender{Name: engines.Reference, Engine: t.Reference}, compare.Contender{Name: t.Engine.Name, Engine: engine})
	if err != nil {
		return outcome{}, err
	}
	if reference := results[0]; reference.Verdict.Fault() {
		return outcome{}, run.Errorf(run.Wrong, "the native core failed on %v: %s", l.Board, reference.Detail)
	}
	o := l.outcome(results[1], time.Since(start) >= opts.Timeout)
	o.satisfiable = len(solutions) > 0
	return o, nil
}

func (l listing) outcome(r compare.Result, late bool) outcome {
	switch {
	case r.Verdict == compare.Agree && r.Count.Sign() == 0:
		return outcome{Answers: Answers{Unsatisfiable: 1, LargestBoard: l.Problem.Size()}}
	case r.Verdict == compare.Agree:
		return outcome{Answers: Answers{Satisfiable: 1, Boards: r.Count.Int64(), LargestBoard: l.Problem.Size()}}
	case r.Verdict == compare.Unsupported:
		return outcome{ending: judge.GaveUp, unsupported: true}
	case !r.Verdict.Fault() && late:
		return outcome{ending: judge.TooSlow}
	case !r.Verdict.Fault():
		return outcome{ending: judge.GaveUp}
	case r.Verdict == compare.Unreadable:
		return outcome{failure: l.failure(judge.Unreadable, r.Detail)}
	case r.Verdict == compare.Crashed:
		return outcome{failure: l.failure(judge.Crash, r.Detail)}
	case r.Invalid.Count > 0:
		return outcome{failure: l.failure(judge.WrongSet, r.Detail+": "+r.Invalid.Reason)}
	}
	return outcome{failure: l.failure(judge.WrongSet, r.Detail)}
}

func (l listing) failure(fault judge.Fault, detail string) *Failure {
	l.detail = detail
	finding := judge.Finding{Symptom: judge.Symptom{Fault: fault}, Detail: detail}
	return &Failure{Finding: finding, Origin: Origin{Case: l.String(), Board: &l.Board}, evidence: l}
}

func (l listing) try(ctx context.Context, t Trial) (*Failure, error) {
	o, err := l.judge(ctx, t)
	if err == nil && o.failure == nil && o.ending != judge.Answered {
		err = run.Errorf(run.Timeout, "no conclusion: %s did not finish the problem", t.Engine.Name)
	}
	return o.failure, err
}

func (l listing) saveOriginal(dir string) error { return l.saveFormula(dir, originalFile) }

func (l listing) saveSmall(ctx context.Context, t Trial, dir string) error {
	var expected strings.Builder
	if _, layout, err := l.Encode(); err == nil {
		solutions, _, _ := cases.Few(ctx, t.Reference, layout.Problem()) // a hasty save may lack them
		for i, s := range solutions {
			fmt.Fprintf(&expected, "c solution %d by the native core, as columns: %v\n", i+1, s)
		}
	}
	return cmp.Or(
		l.saveFormula(dir, smallFile),
		writeFile(dir, outputFile, "c "+l.detail+"\n"),
		writeFile(dir, expectedFile, cmp.Or(expected.String(), "s UNSATISFIABLE\n")),
	)
}

func (l listing) saveFormula(dir, name string) error {
	text, err := l.DIMACS()
	if err != nil {
		return err
	}
	return writeFile(dir, name, text)
}

func (l listing) describe(b *Bundle, _ string) {
	f, _, _ := l.Encode() // it has been run
	b.Small, b.Variables, b.Clauses = &l.Board, f.Variables, len(f.Clauses)
}
