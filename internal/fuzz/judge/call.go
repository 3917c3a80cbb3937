package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/certify"
	"queens.test/queens.git/internal/fuzz/formula"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/witness"
)

// maxListed bounds the literals that are kept to search a list for repeats.
const maxListed = 1 << 23

// call fills in what the engine says of f.
func (j *Judge) call(ctx context.Context, f formula.Formula, reply *Reply) error {
	if j.Role == Counter {
		count, stats, err := j.Engine.Counter.CountModels(ctx, f.CNF(), f.Onto)
		if reply.Took = stats.CPUTime; err == nil {
			reply.Answer = counted(count)
		}
		return err
	}
	solver := j.Engine.NewSolver()
	defer sat.Close(solver)
	f.CopyTo(solver)
	if program, ok := solver.(sat.Program); ok {
		if f.Text != nil && len(f.Onto) == 0 {
			program.Spell(f.Text)
		}
		var proof bytes.Buffer
		proves := j.Role == Solver && program.ProveTo(&proof)
		defer func() {
			reply.Transcript = program.Transcript()
			if proves && !reply.Satisfiable {
				reply.Proof, reply.NoProof = proof.Bytes(), proof.Len() == 0
			}
		}()
	}
	defer func() { reply.Took = sat.LastCall(solver).CPUTime }()
	if lister, ok := solver.(backends.Lister); ok {
		return list(ctx, lister, f, reply)
	}
	return solve(ctx, solver, reply)
}

func solve(ctx context.Context, solver backends.Solver, reply *Reply) error {
	model, satisfiable, err := solver.Solve(ctx)
	switch {
	case errors.Is(err, sat.ErrNoModel):
		reply.Satisfiable = true
	case err != nil:
		return err
	case satisfiable:
		reply.Satisfiable, reply.Model = true, append(cnf.Model{}, model...)
	}
	return nil
}

// list counts the models, each of which must hold and be new.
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
			reply.Model = model
			return nil
		}
		values := formula.Values(model, shown)
		key := fmt.Sprint(values)
		if seen[key] {
			reply.fail(found(WrongSet, "it lists a model twice: "+witness.Quote(values)))
			return nil
		}
		if seen[key] = true; len(seen)*(1+len(shown)) > maxListed {
			return run.Errorf(run.Timeout, "the list is too long to check")
		}
	}
	reply.Answer = counted(big.NewInt(int64(len(seen))))
	return nil
}

// verify checks the model or the proof of a reply.
func (r *Reply) verify(ctx context.Context, f formula.Formula) error {
	if r.Model != nil {
		clause, falsified := f.Falsified(r.Model)
		if r.Proved = !falsified; falsified {
			r.fail(found(FalseModel, "its model falsifies the clause "+witness.Quote(clause)))
		}
		return nil
	}
	if len(r.Proof) == 0 && !r.NoProof {
		return nil
	}
	_, err := certify.Check(ctx, f.CNF(), bytes.NewReader(r.Proof))
	switch {
	case err == nil:
		r.Proved, r.NoProof = true, false // unit propagation may need no proof
	case run.Of(err).Verdict != run.Wrong:
		return fmt.Errorf("cannot check the solver's proof: %w", err)
	case !r.NoProof:
		r.Rejection = err.Error()
	}
	return nil
}
