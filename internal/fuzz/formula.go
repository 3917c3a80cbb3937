package fuzz

import (
	"context"
	"strings"
	"time"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
)

// A formulaInput is one call on one formula.
type formulaInput struct {
	judge.Question
	boardSize int         // of the N-Queens problem that it encodes; 0 if there is none
	reply     judge.Reply // once it has been run
}

// confirmTime is how long the oracle may take to confirm a known answer before a solver is accused.
const confirmTime = 5 * time.Second

// formulas makes the cases of a family from a generator. A case that has a skipped oddity gets no input.
func formulas(generate cases.Generator) func(context.Context, cases.Draw) (testCase, error) {
	return func(ctx context.Context, d cases.Draw) (testCase, error) {
		c, err := generate(ctx, d)
		if err != nil || d.Skipped.AnyIn(c) {
			return testCase{}, err
		}
		in := formulaInput{Question: judge.Question{Formula: c.Formula, Expected: new(c.Answer()), Patience: confirmTime}}
		if c.Board != nil {
			in.boardSize = c.Board.Problem.Size()
		}
		control := formulaInput{Question: judge.Question{Formula: c.Control, Patience: confirmTime}}
		return testCase{input: in, about: c.About, board: c.Board, oddity: c.Oddity, control: control}, nil
	}
}

func (in formulaInput) run(ctx context.Context, j *judge.Judge, limit time.Duration) (_ outcome, err error) {
	in.reply, err = j.Ask(ctx, in.Question, limit)
	if err != nil {
		return outcome{}, err
	}
	o := outcome{Outcome: in.reply.Outcome, input: in, took: in.reply.Took}
	o.satisfiable = in.Expected != nil && in.Expected.Satisfiable
	if o.Verdict == run.Agree {
		o.answers = in.answers()
	}
	return o, nil
}

// answers says what a right reply has shown.
func (in formulaInput) answers() Answers {
	said := in.reply.Answer
	a := Answers{MostVariables: in.Variables, MostClauses: len(in.Clauses), LargestBoard: in.boardSize}
	if said.Satisfiable {
		a.Satisfiable = 1
	} else {
		a.Unsatisfiable = 1
	}
	switch {
	case said.Count != nil:
		a.Counts = 1
	case said.Model != nil:
		a.Models = 1
	case said.Satisfiable:
		a.NoModel = 1
	case in.reply.Proved:
		a.Proofs = 1
	case in.reply.NoProof:
		a.NoProof = 1
	}
	if in.boardSize > 0 {
		a.Boards = a.Models
		if said.Count != nil {
			a.Boards = said.Count.Int64()
		}
	}
	return a
}

func (in formulaInput) shouldBeQuick(ctx context.Context, j *judge.Judge) bool {
	return j.ShouldBeQuick(ctx, in.Formula)
}

func (in formulaInput) originalFiles() bundleFiles {
	return bundleFiles{originalFile: string(in.DIMACS())}
}

func (in formulaInput) smallFiles(ctx context.Context, j *judge.Judge, f fault.Finding) bundleFiles {
	files := bundleFiles{smallFile: string(in.DIMACS()), outputFile: in.output(f), expectedFile: in.expected(ctx, j)}
	if in.reply.Rejection != "" {
		files[proofFile] = string(in.reply.Proof)
	}
	return files
}

// output returns what the solver printed. For a solver in this process, it is what a program would have printed.
func (in formulaInput) output(f fault.Finding) string {
	said := in.reply.Answer
	answered := said.Satisfiable || said.Count != nil || f.Kind == fault.FalseUnsat
	switch {
	case in.reply.Transcript != "":
		return in.reply.Transcript
	case answered:
		return said.Output()
	}
	return "c " + f.Detail + "\n"
}

// expected returns the right answer as a solver would print it.
func (in formulaInput) expected(ctx context.Context, j *judge.Judge) string {
	truth := in.reply.Truth
	if truth == nil {
		truth = j.Confirm(ctx, in.Formula, confirmTime)
	}
	switch {
	case truth == nil:
		return "c the answer was not found in time\ns UNKNOWN\n"
	case truth.Count != nil:
		return "c counted by splitting on each variable\n" + truth.Output()
	case truth.Satisfiable:
		return "c the model was checked against every clause\n" + truth.Output()
	}
	return "c a refutation was found and checked\n" + truth.Output()
}

// maxShown is the longest file that a report quotes, in bytes.
const maxShown = 80

func (in formulaInput) describe(_ *judge.Judge, b *Bundle, _ string) {
	b.Alone, b.Variables, b.Clauses = true, in.Variables, len(in.Clauses)
	if text := string(in.DIMACS()); len(text) <= maxShown {
		b.shown = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", " / ")
	}
}
