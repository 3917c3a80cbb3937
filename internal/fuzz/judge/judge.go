// Package judge gives one formula to a solver, a lister or a counter, and says
// what is wrong with the reply. Start reading at [Judge.Ask]. hang.go tells a
// hung solver from a slow one.
package judge

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/formula"
	"queens.test/queens.git/internal/sat/program"
)

// A Role is what an engine is asked for.
type Role uint8

// The roles.
const (
	Backtracker Role = iota // it takes problems, and no formulas
	Solver                  // one model, or "unsatisfiable"
	Lister                  // all models
	Counter                 // the number of models
)

// A Judge tests one engine. It is safe for concurrent use.
type Judge struct {
	Engine   engines.Entry
	Timeout  time.Duration // the user's limit for one call
	Role     Role
	Projects bool // a count or a list can be projected

	stuck atomic.Bool
	pace  atomic.Pointer[pace] // nil until it is needed
}

// New returns the judge of an engine.
func New(engine engines.Entry, timeout time.Duration) *Judge {
	j := &Judge{Engine: engine, Timeout: timeout}
	switch {
	case engine.Counter != nil:
		j.Role, j.Projects = Counter, engine.Counter.Projects()
	case engine.NewSolver != nil:
		solver := engine.NewSolver()
		defer sat.Close(solver)
		j.Role = Solver
		if lister, ok := solver.(backends.Lister); ok {
			j.Role, j.Projects = Lister, lister.Projects()
		}
	}
	return j
}

// With returns the judge of the same program with other choices for its {pick:…} and {seed}.
func (j *Judge) With(choices program.Choices) (*Judge, error) {
	if len(choices) == 0 {
		return j, nil
	}
	engine, err := j.Engine.With(choices)
	if err != nil {
		return nil, err
	}
	return New(engine, j.Timeout), nil
}

// Counts reports whether the engine's answer is a number of models.
func (j *Judge) Counts() bool { return j.Role == Counter || j.Role == Lister }

// IsProgram reports whether each call starts a program, which reads a file.
func (j *Judge) IsProgram() bool { return j.Engine.Program != nil }

// Stuck reports that a call in this process could not be stopped. It would disturb any further call.
func (j *Judge) Stuck() bool { return j.stuck.Load() }

// A Question is a formula, with the means to check an answer that brings no model or proof.
type Question struct {
	formula.Formula
	// Expected is the answer according to whoever made the formula, or nil.
	Expected *formula.Answer
	// Patience is how long the oracle may search for the answer. With zero it is not asked.
	Patience time.Duration
}

// ErrWrongExpectation says that [Question.Expected] has been refuted, so the solver is not to blame.
var ErrWrongExpectation = errors.New("the expected answer is wrong")

// A Reply is what the engine said to one formula, and the verdict on that.
type Reply struct {
	fault.Outcome
	Answer     formula.Answer
	Truth      *formula.Answer // the confirmed answer, if the verdict needed it
	Transcript string          // what a program printed
	Took       time.Duration   // in processor time, where that is known

	Proof     []byte
	Proved    bool   // the model or the proof has been checked
	NoProof   bool   // the solver should have written a proof, and wrote nothing
	Rejection string // why its proof does not hold
}

// Ask gives the formula to a new instance of the engine, for at most limit. The
// verdict is Unchecked if the right answer was not found. An error is never the engine's fault.
func (j *Judge) Ask(ctx context.Context, q Question, limit time.Duration) (Reply, error) {
	reply, err := j.call(ctx, q.Formula, limit)
	if err == nil && reply.Verdict == undecided {
		err = reply.checkEvidence(ctx, q.Formula)
	}
	if err == nil && reply.Verdict == undecided {
		err = j.checkAnswer(ctx, q, &reply)
	}
	if err != nil {
		return Reply{}, err
	}
	reply.Outcome = reply.WithSanitizerReports(reply.Transcript)
	return reply, context.Cause(ctx)
}

// checkAnswer holds the reply against the right answer. An expected answer is
// enough to clear the solver. Before it is accused, the oracle is asked too.
func (j *Judge) checkAnswer(ctx context.Context, q Question, reply *Reply) error {
	if q.Expected != nil && same(reply.Answer, *q.Expected) {
		reply.Outcome = reply.against(*q.Expected)
		return nil
	}
	reply.Truth = j.truth(ctx, q, reply)
	switch {
	case reply.Truth != nil && q.Expected != nil && !same(*reply.Truth, *q.Expected):
		return ErrWrongExpectation
	case reply.Truth != nil:
		reply.Outcome = reply.against(*reply.Truth)
	case q.Expected != nil:
		reply.Outcome = reply.against(*q.Expected)
		reply.Findings[0].Detail += " (that is its known answer, which a second search did not confirm in time)"
	default:
		reply.Outcome = fault.Outcome{Verdict: run.Unchecked, Cause: "the formula is too hard for queens to check the answer"}
	}
	return nil
}

// truth returns the confirmed answer from the nearest source, or nil.
func (j *Judge) truth(ctx context.Context, q Question, reply *Reply) *formula.Answer {
	switch {
	case reply.Proved:
		return new(reply.Answer)
	case q.Expected != nil && q.Expected.Model != nil && q.SatisfiedBy(q.Expected.Model):
		return q.Expected
	case q.Patience == 0:
		return nil
	}
	return j.Confirm(ctx, q.Formula, q.Patience)
}

// Confirm asks the oracle what the engine is asked: for a count, or for a model.
// It returns nil if the answer is not found within limit.
func (j *Judge) Confirm(ctx context.Context, f formula.Formula, limit time.Duration) *formula.Answer {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	ask := oracle.Solve
	if j.Counts() {
		ask = oracle.Count
	}
	truth, err := ask(ctx, f)
	if err != nil {
		return nil
	}
	return &truth
}

func same(a, b formula.Answer) bool {
	return a.Satisfiable == b.Satisfiable && (a.Count == nil || b.Count == nil || a.Count.Cmp(b.Count) == 0)
}

// against returns the outcome of the reply, given the right answer.
func (r *Reply) against(truth formula.Answer) fault.Outcome {
	said := r.Answer
	switch {
	case said.Count != nil && truth.Count != nil && said.Count.Cmp(truth.Count) != 0:
		return fault.Of(fault.New(fault.WrongSet, "it finds %v models, but the formula has %v", said.Count, truth.Count))
	case said.Satisfiable && !truth.Satisfiable:
		return fault.Of(fault.New(fault.FalseSat, "it says SAT, but the formula has no model"))
	case !said.Satisfiable && truth.Satisfiable:
		return fault.Of(fault.New(fault.FalseUnsat, "it says UNSAT, but the formula has a model"))
	case r.Rejection != "":
		return fault.Of(fault.New(fault.BadProof, "%s", r.Rejection))
	}
	return fault.Outcome{Verdict: run.Agree}
}
