package external

import (
	"fmt"
	"slices"

	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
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

// judge returns nil if the output and the exit code make one complete answer.
func (c *call) judge() error {
	s, code := c.summary, c.exit.Code
	answers := slices.Contains([]int{exitSatisfiable, exitUnsatisfiable, exitExhausted}, code)
	var fitting []int
	switch {
	case code < 0:
		return c.fail(run.Crash, "the solver died")
	case c.misread != nil && code != 0 && !answers:
		return c.fail(run.Crash, "the solver failed")
	case c.misread != nil:
		return c.fail(run.Crash, "the answer is unreadable: "+c.misread.Error())
	case c.contradicted:
		return c.fail(run.Crash, "the result file contradicts the standard output")
	case s.Status == solveroutput.Unknown && code > 128 && !slices.Contains(exitsOfALimit, code):
		return c.fail(run.Crash, "the solver failed")
	case s.Status == solveroutput.Unknown && !s.Stated:
		return c.fail(run.Crash, "the solver gave no answer")
	case s.Status == solveroutput.Unknown && !answers, c.listing && s.Interrupted:
		return c.fail(run.GaveUp, "the solver gave up")
	case c.listing && !s.Exhausted:
		return c.fail(run.Crash, "the list ends without saying that it is complete")
	case s.EndsInUnsat && s.Models == 1 && !c.listing:
		return c.fail(run.Crash, "the answer is both SAT and UNSAT; if it is a list, ask the solver for one model only")
	case s.Status == solveroutput.Unsatisfiable:
		fitting = []int{0, exitUnsatisfiable}
	case s.Status == solveroutput.Satisfiable && s.Exhausted:
		fitting = []int{0, exitSatisfiable, exitExhausted, exitUnsatisfiable} // a list ends in UNSAT
	case s.Status == solveroutput.Satisfiable:
		fitting = []int{0, exitSatisfiable, exitExhausted}
	}
	if !slices.Contains(fitting, code) {
		return c.fail(run.Crash, "the exit code contradicts the answer")
	}
	return nil
}

func (c *call) fail(kind run.Kind, cause string) error {
	said := proc.Quote(c.said.String())
	if complaint := c.exit.Stderr.String(); complaint != "" {
		said += ", and on standard error " + proc.Quote(complaint)
	}
	return &run.Error{Kind: kind, Cause: fmt.Sprintf("%s (%s); it said %s", cause, c.exit.Status, said), Exit: c.exit.Status}
}
