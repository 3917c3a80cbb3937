package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"sync/atomic"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/certify"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/formula"
)

// undecided is the verdict on an answer that has yet to be checked.
const undecided run.Verdict = ""

// call runs the engine once, and judges only how the call has ended.
func (j *Judge) call(ctx context.Context, f formula.Formula, limit time.Duration) (Reply, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	// The reply is handed over only when the call has ended, even by a panic.
	var ended atomic.Pointer[Reply]
	start := time.Now()
	_, err := run.Await(limited, j.Timeout, func() (struct{}, error) {
		reply := new(Reply)
		defer ended.Store(reply)
		if j.Role == Counter {
			return struct{}{}, j.count(limited, f, reply)
		}
		return struct{}{}, j.search(limited, f, reply)
	})
	if ctx.Err() != nil {
		return Reply{}, context.Cause(ctx)
	}
	reply := ended.Load()
	if reply == nil {
		j.stuck.Store(true)
		return Reply{Outcome: fault.Late(), Took: limit}, nil
	}
	if reply.Took == 0 {
		reply.Took = time.Since(start)
	}
	if err == nil {
		return *reply, nil
	}
	switch e := run.Of(err); {
	case e.Verdict == run.Timeout && limited.Err() != nil:
		reply.Outcome = fault.Late()
	case e.Verdict == run.Timeout, e.Verdict == run.OutOfMemory:
		reply.Outcome = fault.Outcome{Verdict: e.Verdict, Cause: e.Cause}
	case e.Verdict == run.Unsupported && j.Role == Counter: // it says that its count is an estimate
		reply.Outcome = fault.Outcome{Verdict: run.Unchecked, Cause: e.Cause}
	case e.Verdict.Fault():
		finding := fault.OfError(e, reply.Transcript)
		finding.Refusal = finding.Refusal && j.IsProgram() // no other solver reads a file
		reply.Outcome = fault.Of(finding)
	default:
		return Reply{}, err
	}
	return *reply, nil
}

func (j *Judge) count(ctx context.Context, f formula.Formula, reply *Reply) (err error) {
	var count *big.Int
	var stats run.Stats
	if j.IsProgram() {
		count, stats, reply.Transcript, err = j.Engine.Program.CountWithTranscript(ctx, f.CNF(), f.Onto)
	} else {
		count, stats, err = j.Engine.Counter.CountModels(ctx, f.CNF(), f.Onto)
	}
	reply.Took = stats.CPUTime
	if err == nil {
		reply.Answer = formula.Counted(count)
	}
	return err
}

// search asks a solver for a model, or a lister for all.
func (j *Judge) search(ctx context.Context, f formula.Formula, reply *Reply) (err error) {
	solver := j.Engine.NewSolver()
	defer func() {
		sat.Close(solver)
		if library, ok := solver.(interface{ Stderr() string }); ok {
			reply.Transcript = library.Stderr()
		}
	}()
	f.CopyTo(solver)
	var proof bytes.Buffer
	program, isProgram := solver.(sat.Program)
	proves := false
	if isProgram && j.Role == Solver {
		proves = program.ProveTo(&proof)
	}
	if isProgram && f.Text != nil && len(f.Onto) == 0 {
		program.Spell(f.Text)
	}

	if lister, ok := solver.(backends.Lister); ok {
		err = list(ctx, lister, f, reply)
	} else {
		err = solve(ctx, solver, reply)
	}

	reply.Took = sat.LastCall(solver).CPUTime
	if isProgram {
		reply.Transcript = program.Transcript()
	}
	if proves && !reply.Answer.Satisfiable {
		reply.Proof, reply.NoProof = proof.Bytes(), proof.Len() == 0
	}
	return err
}

func solve(ctx context.Context, solver backends.Solver, reply *Reply) error {
	model, satisfiable, err := solver.Solve(ctx)
	switch {
	case errors.Is(err, sat.ErrNoModel):
		reply.Answer.Satisfiable = true
	case err != nil:
		return err
	case satisfiable:
		// The copy is never nil, so that the model of a formula without variables counts as one.
		reply.Answer = formula.Answer{Satisfiable: true, Model: append(cnf.Model{}, model...)}
	}
	return nil
}

// maxListed bounds the literals that are kept to search a list for repeats.
const maxListed = 1 << 23

// list counts the models, each of which must be new. It stops at a false model, and makes that the answer.
func list(ctx context.Context, lister backends.Lister, f formula.Formula, reply *Reply) error {
	shown := f.Onto
	if len(shown) == 0 {
		shown = f.All()
	}
	seen := map[string]bool{}
	for model, err := range lister.Models(ctx, f.Onto) {
		if err != nil {
			return err
		}
		if !f.SatisfiedBy(model) {
			reply.Answer = formula.Answer{Satisfiable: true, Model: model}
			return nil
		}
		values := formula.Values(model, shown)
		key := fmt.Sprint(values)
		if seen[key] {
			reply.Outcome = fault.Of(fault.New(fault.WrongSet, "it lists a model twice: %s", sat.Quote(values)))
			return nil
		}
		seen[key] = true
		if len(seen)*(1+len(shown)) > maxListed {
			return run.Errorf(run.Timeout, "the list is too long to check")
		}
	}
	reply.Answer = formula.Counted(big.NewInt(int64(len(seen))))
	return nil
}

// checkEvidence checks the reply's model or proof. A false model is a fault at
// once. A rejected proof is only noted, because the answer itself may be wrong too.
func (r *Reply) checkEvidence(ctx context.Context, f formula.Formula) error {
	if r.Answer.Model != nil {
		clause, falsified := f.Falsified(r.Answer.Model)
		if falsified {
			r.Outcome = fault.Of(fault.New(fault.FalseModel, "its model falsifies the clause %s", sat.Quote(clause)))
		}
		r.Proved = !falsified
		return nil
	}
	if len(r.Proof) == 0 && !r.NoProof {
		return nil
	}
	_, err := certify.Check(ctx, f.CNF(), bytes.NewReader(r.Proof))
	switch {
	case err == nil:
		r.Proved, r.NoProof = true, false // if unit propagation refutes the formula, an empty proof holds
	case run.Of(err).Verdict != run.Wrong:
		return fmt.Errorf("cannot check the solver's proof: %w", err)
	case !r.NoProof:
		r.Rejection = err.Error()
	}
	return nil
}
