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

// exitsOfALimit are how a shell reports SIGINT, SIGALRM, SIGTERM and SIGXCPU.
// Any other code above 128 stands for the signal of a crash.
var exitsOfALimit = []int{130, 142, 143, 152}

func (c *call) exitAnswers() bool {
	return slices.Contains([]int{exitSatisfiable, exitUnsatisfiable, exitExhausted}, c.exit.Code)
}

func (c *call) endedWell() bool { return c.exit.Code == 0 || c.exitAnswers() }

func (s *search) judge() error {
	said, code, listing := s.summary, s.exit.Code, s.program.lists
	unknown := said.Status == solveroutput.Unknown
	var fitting []int
	switch {
	case code < 0, s.misread != nil && !s.endedWell():
		return s.failed()
	case s.contradicted:
		return s.fail(run.Crashed, "the result file contradicts the standard output")
	case errors.Is(s.misread, solveroutput.ErrNoModel) && code != exitUnsatisfiable:
		return sat.ErrNoModel
	case errors.Is(s.misread, solveroutput.ErrCount):
		return s.fail(run.Unsupported, "this is a count, not a model; --counter takes a model counter")
	case s.misread != nil:
		return s.unreadable(s.misread)
	case unknown && code > 128 && !slices.Contains(exitsOfALimit, code):
		return s.failed()
	case unknown && !said.Stated:
		return s.fail(run.Crashed, "the solver gave no answer")
	case unknown && !s.exitAnswers(), said.Interrupted:
		return s.fail(run.Timeout, "the solver gave up")
	case !s.endedWell():
		return s.failed()
	case listing && said.More:
		return s.fail(run.Timeout, "the lister says that it has not listed all models")
	case listing && !said.Exhausted && s.program.preset.lists: // each of these ends a whole list with a line of its own
		return s.fail(run.Crashed, "the list ends without saying that it is complete")
	case said.EndsInUnsat && said.Models == 1 && !listing:
		return s.fail(run.Crashed, "the answer is both SAT and UNSAT; if it is a list, ask the solver for one model only")
	case said.Status == solveroutput.Unsatisfiable:
		fitting = []int{0, exitUnsatisfiable}
	case said.Status == solveroutput.Satisfiable && (said.Exhausted || listing):
		fitting = []int{0, exitSatisfiable, exitExhausted, exitUnsatisfiable} // a list ends in UNSAT
	case said.Status == solveroutput.Satisfiable:
		fitting = []int{0, exitSatisfiable, exitExhausted}
	}
	if !slices.Contains(fitting, code) {
		return s.fail(run.Crashed, "the exit code contradicts the answer")
	}
	return nil
}
