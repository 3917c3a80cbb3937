package program

import (
	"context"
	"io"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/solveroutput"
)

// A mistake in the command line, such as an unknown option or a missing module,
// ends a program with an error code and no answer. So does many a real fault.
// What tells them apart is that the mistake shows on every formula.

// plainFormulas are as ordinary as formulas can be. One has a model, and one has none.
var plainFormulas = [][][]cnf.Lit{
	{{1, 2, 3}, {-1, -2}, {-2, -3}, {-1, -3}},
	{{1, 2}, {1, -2}, {-1, 2}, {-1, -2}},
}

// refused reports whether the program ended with an error and no answer. PicoSAT
// exits 0 after an unknown option, so an error message counts as an error code does.
// Death by a signal is no refusal, and neither is a sanitizer's report.
func (c *call) refused() bool {
	complained := !c.endedWell() || c.exit.Code == 0 && proc.Complaint(c.transcript()) != ""
	if !complained || c.exit.Signalled() || solveroutput.HasAnswer(c.said.String()) {
		return false
	}
	return proc.SanitizerReports(c.transcript()) == nil
}

// refusesEverything reports whether the program has never answered, and refuses the plain formulas too.
func (p Program) refusesEverything(ctx context.Context, withProof bool) bool {
	if p.hasAnswered.Load() {
		return false
	}
	for _, clauses := range plainFormulas {
		probe := call{program: p, formula: new(cnf.Formula)}
		for _, clause := range clauses {
			probe.formula.AddClause(clause...)
		}
		if withProof {
			probe.proof = io.Discard
		}
		if err := probe.executeOnce(ctx, ignoredAnswer{}); err != nil || !probe.refused() {
			return false
		}
	}
	return true
}

// An ignoredAnswer is the reader of a call that is made only to see how the program ends.
type ignoredAnswer struct{}

func (ignoredAnswer) read(*output) error { return nil }
func (ignoredAnswer) judge() error       { return nil }

func (c *call) setupError() error {
	said := c.exit.Stderr.String()
	if said == "" {
		said = c.said.String()
	}
	return run.Errorf(run.Setup, "the command fails even on the plainest formulas (%s), so it seems to be set up wrongly; it said %s",
		c.exit.Status, proc.QuoteComplaint(said))
}
