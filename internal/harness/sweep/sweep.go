// Package sweep audits what encoder programs make for many problems, and finds
// the smallest on which each fails. Start at [Job.Run].
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
)

// Unknown is the verdict on a formula that could not be audited: its board was
// not found, or the encoder's command is mistaken.
const Unknown audit.Verdict = "unknown"

// verdicts go from the best to the worst.
var verdicts = []audit.Verdict{audit.Proved, audit.Open, Unknown, audit.Faulty}

func compareVerdicts(a, b audit.Verdict) int {
	return slices.Index(verdicts, a) - slices.Index(verdicts, b)
}

// A Job is some encoders, and the problems to audit them on.
type Job struct {
	Encoders     []results.Encoding
	Problems     []results.Problem
	Map          *locate.Map // may be nil
	UpToSymmetry bool
	Timeout      time.Duration // of each run of an encoder, and of each audit
	Cap          int64         // as in an [audit.Job]
}

// A Result has a Row for each encoder.
type Result struct{ Rows []Row }

// A Row is the audits of one encoder, from the smallest problem up.
type Row struct {
	Encoder string
	Audits  []Audit
	Skipped int // larger problems that were not tried, because the time ran out on a smaller one
}

// An Audit is the outcome of one encoder on one problem.
type Audit struct {
	Problem  results.Problem
	Verdict  audit.Verdict
	Reason   string        // in one line
	Report   *audit.Report // nil if the verdict is not that of an audit
	Warnings []string
}

// Verdict returns the worst verdict of all.
func (r Result) Verdict() audit.Verdict {
	worst := audit.Proved
	for _, row := range r.Rows {
		if v := row.Worst().Verdict; compareVerdicts(v, worst) > 0 {
			worst = v
		}
	}
	return worst
}

// Worst returns the audit of the smallest problem with the row's worst verdict.
func (r Row) Worst() Audit {
	return slices.MaxFunc(r.Audits, func(a, b Audit) int { return compareVerdicts(a.Verdict, b.Verdict) })
}

// Run audits each encoder on each problem. An encoder's failure is a verdict, and no error.
func (j Job) Run(ctx context.Context) (Result, error) {
	problems := slices.SortedStableFunc(slices.Values(j.Problems), func(a, b results.Problem) int { return a.Board.Size() - b.Board.Size() })
	// The work on a problem grows about as its number of squares.
	var done, total int64
	work := func(p results.Problem) int64 { return int64(p.Board.Size()) * int64(p.Board.Size()) }
	for _, p := range problems {
		total += work(p) * int64(len(j.Encoders))
	}
	quiet := run.WithoutProgress(ctx)
	var result Result
	for _, e := range j.Encoders {
		s := series{Job: j, encoder: e, row: Row{Encoder: e.Name}, sizeOfSum: make(map[string]int)}
		for _, p := range problems {
			s.add(quiet, p)
			if err := ctx.Err(); err != nil {
				return Result{}, err
			}
			done += work(p)
			run.Progress(ctx, done, total)
		}
		result.Rows = append(result.Rows, s.row)
	}
	return result, nil
}

// A series is the row of one encoder while it is being filled.
type series struct {
	Job
	encoder   results.Encoding
	row       Row
	sizeOfSum map[string]int // for each formula so far, the first size that it was written for
	failed    bool
	lateAt    int // the size at which the time ran out, or 0
}

func (s *series) add(ctx context.Context, p results.Problem) {
	if s.lateAt > 0 && p.Board.Size() > s.lateAt {
		s.row.Skipped++
		return
	}
	a := s.audit(ctx, p)
	a.Problem, a.Reason = p, strings.ReplaceAll(a.Reason, "\n", "; ")
	s.row.Audits = append(s.row.Audits, a)
	s.failed = s.failed || a.Verdict == audit.Faulty
	if a.Verdict == audit.Open {
		s.lateAt = p.Board.Size()
	}
}

func (s *series) audit(ctx context.Context, p results.Problem) Audit {
	runner := &encoder.Runner{Problem: p.Board, Timeout: s.Timeout, Map: s.Map, UpToSymmetry: s.UpToSymmetry}
	out, err := runner.Generate(ctx, s.encoder)
	if err != nil {
		return withoutFormula(err)
	}
	report, err := s.decide(ctx, runner, out)
	n, sum := p.Board.Size(), out.Sum()
	s.sizeOfSum[sum] = cmp.Or(s.sizeOfSum[sum], n)
	doubt, _ := errors.AsType[*locate.Doubt](err)
	switch {
	case err == nil && report.Verdict() == audit.Proved:
		warnings := encoder.Warnings(out, report.Decision)
		if p.Board.Constrained() && !out.Problem.Constrained() {
			warnings = append(warnings, "it gets only {n}, so the proof is for the empty board")
		}
		return Audit{Verdict: audit.Proved, Reason: report.Summary(), Report: &report, Warnings: warnings}
	case doubt != nil && doubt.Size != 0:
		return Audit{Verdict: audit.Faulty, Reason: fmt.Sprintf("it ignores N, or misreads it: it wrote a formula for N=%d", doubt.Size)}
	case s.sizeOfSum[sum] != n:
		return Audit{Verdict: audit.Faulty, Reason: fmt.Sprintf("it ignores N: it wrote the same formula as for N=%d", s.sizeOfSum[sum])}
	case err != nil:
		return Audit{Verdict: Unknown, Reason: err.Error() + out.Oddities()}
	}
	reason := report.Reason()
	for _, warning := range out.File.Warnings {
		report.Hints = append(report.Hints, "In this file, "+warning+".")
	}
	return Audit{Verdict: report.Verdict(), Reason: reason, Report: &report}
}

// decide audits one formula. Only the first fault is shown in full, so later ones get no figures and no hints.
func (s *series) decide(ctx context.Context, runner *encoder.Runner, out encoder.Output) (audit.Report, error) {
	subject, err := runner.Subject(ctx, out)
	if err != nil {
		return audit.Report{}, err
	}
	subject.Brief = s.failed
	ctx, cancel := runner.Limited(ctx)
	defer cancel()
	return audit.Job{Subject: subject, Cap: s.Cap}.Run(ctx)
}

// withoutFormula returns the audit of an encoder that wrote no formula.
func withoutFormula(err error) Audit {
	switch run.Of(err).Verdict {
	case run.Setup, run.Unsupported:
		return Audit{Verdict: Unknown, Reason: err.Error()}
	case run.Timeout, run.OutOfMemory:
		return Audit{Verdict: audit.Open, Reason: err.Error()}
	}
	return Audit{Verdict: audit.Faulty, Reason: err.Error()}
}
