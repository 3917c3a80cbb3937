package external

import (
	"slices"

	"queens.test/queens.git/internal/answer"
	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/proc"
)

// The exit codes that mean an answer. Some solvers always exit 0.
const (
	exitSatisfiable   = 10
	exitUnsatisfiable = 20
	exitExhausted     = 30 // clasp: satisfiable, and there is no other model
)

// judge returns nil if the output and the exit code make one complete answer.
func (c *call) judge() error {
	s, code := c.summary, c.exit.Code
	answers := slices.Contains([]int{exitSatisfiable, exitUnsatisfiable, exitExhausted}, code)
	var fitting []int
	switch {
	case code < 0:
		return c.fail(outcome.Crash, "the solver died")
	case c.misread != nil && code != 0 && !answers:
		return c.fail(outcome.Crash, "the solver failed")
	case c.misread != nil:
		return c.fail(outcome.Crash, "the answer is unreadable: "+c.misread.Error())
	case s.Status == answer.Unknown && !s.Stated:
		return c.fail(outcome.Crash, "the solver gave no answer")
	case s.Status == answer.Unknown && !answers, c.listing && s.Interrupted:
		return c.fail(outcome.GaveUp, "the solver gave up")
	case c.listing && !s.Exhausted:
		return c.fail(outcome.Crash, "the list ends without saying that it is complete")
	case s.EndsInUnsat && s.Models == 1 && !c.listing:
		return c.fail(outcome.Crash, "the answer is both SAT and UNSAT")
	case s.Status == answer.Unsatisfiable:
		fitting = []int{0, exitUnsatisfiable}
	case s.Status == answer.Satisfiable && s.Exhausted:
		fitting = []int{0, exitSatisfiable, exitExhausted}
		if c.listing || s.Models > 1 { // a list ends in UNSAT
			fitting = append(fitting, exitUnsatisfiable)
		}
	case s.Status == answer.Satisfiable:
		fitting = []int{0, exitSatisfiable, exitExhausted}
	}
	if !slices.Contains(fitting, code) {
		return c.fail(outcome.Crash, "the exit code contradicts the answer")
	}
	return nil
}

func (c *call) fail(kind outcome.Kind, cause string) error {
	said := proc.Quote(c.said.String())
	if complaint := c.exit.Stderr.String(); complaint != "" {
		said += ", and on standard error " + proc.Quote(complaint)
	}
	return outcome.Errorf(kind, "%s (%s); it said %s", cause, c.exit.Status, said)
}
