package enumerate

import (
	"cmp"
	"context"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

// An assumer is a backends.Assumer, which documents it.
type assumer interface {
	sat.Solver
	Assume(lits ...cnf.Lit)
	Failed() []cnf.Lit
}

// A session is one solver at work on one part.
type session struct {
	Job
	part *part
	each func([]board.Square) error

	solver     sat.Solver // made for the first call
	given      int        // how many clauses it has
	firstBlock int        // the clauses from here on block solutions

	*buffers
}

// buffers pass from session to session.
type buffers struct {
	masks    masks
	taken    []cell
	blocking []cnf.Lit
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

func (j Job) begin(p *part, each func([]board.Square) error) *session {
	j.Meter.Add(run.Stats{Parts: 1})
	return &session{Job: j, part: p, each: each, firstBlock: p.formula.Len(), buffers: spareBuffers.Get().(*buffers)}
}

func (s *session) end() {
	sat.Close(s.solver)
	s.masks = s.masks[:0]
	spareBuffers.Put(s.buffers)
}

// solve lists the solutions of p. After limit of them it reports that there
// may be more, if p can be split to find those.
func (j Job) solve(ctx context.Context, p *part, limit int, each func([]board.Square) error) (more bool, err error) {
	s := j.begin(p, each)
	defer s.end()
	for found := 0; found < limit || !p.splittable(j.OpenRows); found++ {
		if more, err := s.next(ctx, nil); !more || err != nil {
			return false, err
		}
	}
	return true, nil
}

// solveByCubes lists the solutions of p under each of its cubes in turn, as
// assumptions. The search is that of its parts, without a new solver for each.
func (j Job) solveByCubes(ctx context.Context, p *part, each func([]board.Square) error) error {
	s := j.begin(p, each)
	defer s.end()
	for _, cube := range p.cubes() {
		for more := true; more; {
			var err error
			if more, err = s.next(ctx, cube); err != nil {
				return err
			}
		}
		for i, l := range cube {
			cube[i] = -l
		}
		p.formula.AddClause(cube...)
		s.firstBlock = p.formula.Len()
	}
	return nil
}

// next shows and blocks one more solution, and reports whether others may be left.
func (s *session) next(ctx context.Context, assumed []cnf.Lit) (more bool, err error) {
	var model cnf.Model
	var satisfiable bool
	err = run.Guard(func() (err error) {
		model, satisfiable, err = s.call(ctx, assumed)
		return err
	})
	if err != nil || !satisfiable {
		return false, err
	}
	s.taken = s.part.taken(s.taken[:0], model)
	f, queens := s.part.formula, s.part.queens(s.taken)
	switch i := s.masks.falsified(f, model); {
	case i >= s.firstBlock:
		return false, repeated(queens, s.each, ", which falsifies its clause "+sat.Quote(f.Clause(i)))
	case i >= 0:
		return false, sat.FalseModel(s.Layout.Problem(), queens, f.Clause(i))
	}
	s.blocking = s.part.block(s.blocking[:0], model, s.taken)
	if len(s.blocking) == 0 {
		return false, s.each(queens)
	}
	f.AddClause(s.blocking...)
	return true, s.each(queens)
}

// call gives the solver the clauses that it lacks, and has it solve.
func (s *session) call(ctx context.Context, assumed []cnf.Lit) (cnf.Model, bool, error) {
	f := s.part.formula
	if s.solver == nil {
		s.solver = s.NewSolver()
		f.CopyTo(s.solver)
		s.given = f.Len()
		_, s.part.assumes = s.solver.(assumer)
	}
	for ; s.given < f.Len(); s.given++ {
		s.solver.AddClause(f.Clause(s.given)...)
	}
	if err := ctx.Err(); err != nil {
		return nil, false, err
	}
	if solver, assumes := s.solver.(assumer); assumes && len(assumed) > 0 {
		solver.Assume(assumed...)
	}
	model, satisfiable, err := s.solver.Solve(ctx)
	s.Meter.Add(sat.LastCall(s.solver))
	return model, satisfiable, err
}

// repeated ends a listing at a model that the solver has given before. Its
// queens are shown first, so that whoever tallies boards counts a duplicate.
func repeated(queens []board.Square, each func([]board.Square) error, detail string) error {
	return cmp.Or(each(queens), run.Errorf(run.Wrong, "the solver repeats a model%s", detail))
}
