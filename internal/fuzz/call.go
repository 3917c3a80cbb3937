package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/formula"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
)

// A call is the evidence of one call on one formula.
type call struct {
	formula.Formula
	reply judge.Reply
	truth *judge.Answer // nil until it is needed
}

func (t Trial) ask(ctx context.Context, c cases.Case) (outcome, error) {
	reply, err := t.Ask(ctx, c.Formula)
	if err != nil {
		return outcome{}, err
	}
	o := outcome{ending: reply.Ending, took: reply.Took, satisfiable: c.Satisfiable, Answers: answers(c, reply)}
	if o.failure, err = t.verdict(ctx, c, reply); o.failure != nil {
		o.failure.Case, o.failure.Board = c.About, c.Board
		t.blameReader(ctx, c, o.failure)
		if o.failure.excused() {
			return outcome{refused: c.Quirk}, err
		}
	}
	return o, err
}

// verdict holds a reply against the answer of its case.
func (t Trial) verdict(ctx context.Context, c cases.Case, reply judge.Reply) (*Failure, error) {
	evidence, known := call{Formula: c.Formula, reply: reply}, judge.Answer{Satisfiable: c.Satisfiable, Count: c.Count}
	if reply.Ending != judge.Answered || reply.Against(known) == nil {
		return evidence.failure(reply.Finding), nil
	}
	// Before an engine is accused, the answer is sought again in another way.
	truth, found := reply.Answer, true
	if !reply.Proved {
		truth, found = t.Truth(ctx, c.Formula, t.Timeout)
	}
	if found && truth.Against(known) != nil {
		return nil, run.Errorf(run.Wrong, "queens itself has the wrong answer to a case (%s); the solver is not to blame", c.About)
	}
	if found {
		evidence.truth = &truth
	}
	return evidence.failure(reply.Against(known)), nil
}

// blameReader sets the quirk of f if its control is answered rightly. A control
// that fails is the plainer evidence.
func (t Trial) blameReader(ctx context.Context, c cases.Case, f *Failure) {
	if c.Quirk == "" || t.Stuck() {
		return
	}
	switch plainer, err := (call{Formula: c.Control}).try(ctx, t); {
	case plainer != nil:
		f.Finding, f.evidence = plainer.Finding, plainer.evidence
		f.Case += "; it fails without that too"
	case err == nil:
		f.Quirk = c.Quirk
	}
}

func answers(c cases.Case, reply judge.Reply) Answers {
	one := func(holds bool) int64 {
		if holds {
			return 1
		}
		return 0
	}
	a := Answers{
		Satisfiable: one(c.Satisfiable), Unsatisfiable: one(!c.Satisfiable), MostClauses: len(c.Clauses),
		Proofs: one(!c.Satisfiable && reply.Proved), NoProof: one(reply.NoProof),
		NoModel: one(c.Satisfiable && reply.Model == nil && reply.Count == nil),
	}
	if c.Board != nil {
		a.LargestBoard, a.Boards = c.Board.Problem.Size(), one(reply.Model != nil)
		if reply.Count != nil {
			a.Boards = reply.Count.Int64()
		}
	}
	return a
}

// failure returns nil for no finding.
func (c call) failure(finding *judge.Finding) *Failure {
	if finding == nil {
		return nil
	}
	return &Failure{Finding: *finding, evidence: c}
}

// truthTime is the least time in which the answer to a given formula is sought.
const truthTime = time.Minute

func (c call) try(ctx context.Context, t Trial) (_ *Failure, err error) {
	if t.Role == judge.Backtracker {
		return nil, fmt.Errorf("%s takes no formulas", t.Engine.Name)
	}
	if c.reply, err = t.Ask(ctx, c.Formula); err != nil {
		return nil, err
	}
	switch {
	case c.reply.Ending == judge.GaveUp:
		return nil, run.Errorf(run.Timeout, "no conclusion: the solver gave up")
	case c.reply.Ending == judge.TooSlow:
		return nil, run.Errorf(run.Timeout, "no conclusion: no answer within %v, but the solver may only be slow; try a longer --timeout", t.Timeout)
	case c.reply.Ending == judge.Failed || c.reply.Proved:
		return c.failure(c.reply.Finding), nil
	}
	if c.truth == nil {
		truth, known := t.Truth(ctx, c.Formula, max(truthTime, t.Timeout))
		if !known {
			return nil, cmp.Or(context.Cause(ctx), run.Errorf(run.Timeout, "no conclusion: the formula is too hard to check the answer; try a longer --timeout"))
		}
		c.truth = &truth
	}
	finding := c.reply.Against(*c.truth)
	if finding == nil && c.reply.NoProof {
		return nil, run.Errorf(run.Timeout, "no conclusion: the answer is right, but the solver wrote no proof")
	}
	return c.failure(finding), nil
}

func (c call) saveOriginal(dir string) error { return writeFile(dir, originalFile, string(c.DIMACS())) }

func (c call) saveSmall(ctx context.Context, t Trial, dir string) error {
	output := c.reply.Transcript
	switch {
	case output != "":
	case c.reply.Finding != nil && c.reply.Model == nil:
		output = "c " + c.reply.Finding.Detail + "\n"
	default:
		output = c.reply.Answer.String()
	}
	var errProof error
	if c.reply.Rejection != "" {
		errProof = writeFile(dir, proofFile, string(c.reply.Proof))
	}
	return cmp.Or(
		writeFile(dir, smallFile, string(c.DIMACS())),
		writeFile(dir, outputFile, output),
		writeFile(dir, expectedFile, c.expected(ctx, t)),
		errProof,
	)
}

// expected returns the right answer in a solver's form.
func (c call) expected(ctx context.Context, t Trial) string {
	if c.truth == nil {
		truth, known := t.Truth(ctx, c.Formula, t.Timeout)
		if !known {
			return "c the answer was not found in time\ns UNKNOWN\n"
		}
		c.truth = &truth
	}
	switch {
	case c.truth.Count != nil:
		return "c counted by splitting on each variable\n" + c.truth.String()
	case c.truth.Satisfiable:
		return "c the model was checked against every clause\n" + c.truth.String()
	}
	return "c a proof was found and checked\n" + c.truth.String()
}

// maxShown is the longest file that a report quotes, in bytes.
const maxShown = 80

func (c call) describe(b *Bundle, _ string) {
	b.Alone, b.Variables, b.Clauses = true, c.Variables, len(c.Clauses)
	if text := string(c.DIMACS()); len(text) <= maxShown {
		b.shown = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", " / ")
	}
}
