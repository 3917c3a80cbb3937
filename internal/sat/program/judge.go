package program

import (
	"errors"
	"slices"

	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/solveroutput"
)

// The exit codes that mean an answer. Some solvers always exit 0.
const (
	exitSatisfiable   = 10
	exitUnsatisfiable = 20
	exitExhausted     = 30 // clasp: satisfiable, and there is no other model
)

// exitsOfALimit are how a shell reports SIGINT, SIGALRM, SIGTERM and SIGXCPU,
// and CryptoMiniSat's code for "indeterminate".
var exitsOfALimit = []int{130, 142, 143, 152, 15}

// exitOutOfMemory is clasp's code for a failed allocation.
const exitOutOfMemory = 33

func (c *call) exitAnswers() bool {
	return slices.Contains([]int{exitSatisfiable, exitUnsatisfiable, exitExhausted}, c.exit.Code)
}

func (c *call) endedWell() bool { return c.exit.Code == 0 || c.exitAnswers() }

// endedAtLimit reports whether the exit code is that of a solver which has
// reached a limit. clasp and MiniSat then add 1 to their code, which also
// stands for an error, so the output has to name the limit.
func (c *call) endedAtLimit() bool {
	if slices.Contains(exitsOfALimit, c.exit.Code) {
		return true
	}
	interrupted := c.exit.Code == 1 || c.exit.Code == exitSatisfiable+1
	return interrupted && solveroutput.SaysStopped(c.said.String())
}

// judge returns nil if the output and the exit code make one complete answer.
func (s *search) judge() error {
	said := s.summary
	gaveUp := said.Interrupted || said.Status == solveroutput.Unknown && said.Stated
	switch {
	case s.exit.Code < 0, s.misread != nil && !s.endedWell():
		return s.failed()
	case s.contradicted:
		return s.fail(run.Crashed, "the result file contradicts the standard output")
	case s.misread != nil:
		return s.judgeMisread()
	case gaveUp && (s.exit.Code == 0 || s.endedAtLimit()), said.Interrupted && s.endedWell():
		return s.fail(run.Timeout, "the solver gave up")
	case gaveUp && s.exit.Code == exitOutOfMemory:
		return s.fail(run.OutOfMemory, "the solver ran out of memory")
	case s.program.lists && said.More && (s.endedWell() || s.endedAtLimit()):
		return s.fail(run.Timeout, "the lister says that it has not listed all models")
	case !s.endedWell():
		return s.failed()
	case said.Status == solveroutput.Unknown && !said.Stated:
		return s.fail(run.Crashed, "the solver gave no answer")
	case s.program.preset.lists && !said.Exhausted: // each of these ends a whole list with a line of its own
		return s.fail(run.Crashed, "the list ends without saying that it is complete")
	case said.EndsInUnsat && said.Models == 1 && !s.program.lists:
		return s.fail(run.Crashed, "the answer is both SAT and UNSAT; if it is a list, ask the solver for one model only")
	case !slices.Contains(s.fittingExits(), s.exit.Code):
		return s.fail(run.Crashed, "the exit code contradicts the answer")
	}
	return nil
}

// judgeMisread judges a program that ended well, but whose output is no answer.
func (s *search) judgeMisread() error {
	switch {
	case errors.Is(s.misread, solveroutput.ErrNoModel) && s.exit.Code != exitUnsatisfiable:
		return sat.ErrNoModel
	case errors.Is(s.misread, solveroutput.ErrCount):
		return s.fail(run.Unsupported, "this is a count, not a model; --counter takes a model counter")
	}
	return s.unreadable(s.misread)
}

// fittingExits returns the exit codes that go with the answer.
func (s *search) fittingExits() []int {
	switch status := s.summary.Status; {
	case status == solveroutput.Unsatisfiable:
		return []int{0, exitUnsatisfiable}
	case status == solveroutput.Satisfiable && (s.summary.Exhausted || s.program.lists):
		return []int{0, exitSatisfiable, exitExhausted, exitUnsatisfiable} // a list ends in UNSAT
	case status == solveroutput.Satisfiable:
		return []int{0, exitSatisfiable, exitExhausted}
	}
	return nil
}
