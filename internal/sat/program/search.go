package program

import (
	"context"
	"errors"
	"slices"
	"sync"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/deduce"
	"queens.test/queens.git/internal/sat/solveroutput"
)

// A search is a call that asks for one model, or of a lister for all.
type search struct {
	call
	take func(lits []int32) error

	summary      solveroutput.Summary
	misread      error     // why the answer could not be parsed
	contradicted bool      // the result file has another status than the standard output
	counters     run.Stats // of the search, as the standard output gives them
}

// solve returns the first model, or a false one if the program printed any.
func (s *search) solve(ctx context.Context) (model cnf.Model, satisfiable bool, err error) {
	err = s.run(ctx, func(m cnf.Model) error {
		if !satisfiable || s.formula.Falsified(m) >= 0 {
			model, satisfiable = m, true
		}
		return nil
	})
	if err != nil {
		return nil, false, err
	}
	return model, satisfiable, nil
}

func (s *search) run(ctx context.Context, each func(cnf.Model) error) error {
	extender := sync.OnceValue(func() *deduce.Solver { return deduce.New(s.formula, 0) })
	s.take = func(lits []int32) error {
		model, named, err := toModel(lits, s.formula.Variables())
		if err == nil && s.projected() && s.formula.Falsified(model) >= 0 {
			model, err = s.extended(ctx, extender(), model, named)
		}
		if err != nil {
			return err
		}
		return each(model)
	}
	return s.execute(ctx, s)
}

func (s *search) read(out *output) (stop error) {
	log, loggedStatus := s.summary, s.claim()
	if !log.Stated && log.Models == 0 { // A silent log claims nothing, since the list may be in the result file.
		loggedStatus = solveroutput.Unknown
	}
	opts := solveroutput.Options{Whole: s.isWhole, Bare: out.isResultFile || s.program.lists}
	s.summary, s.misread = solveroutput.Read(out, opts, func(lits []int32) error {
		if s.program.lists {
			out.renew()
		}
		stop = s.take(lits)
		return stop
	})
	if !out.isResultFile {
		s.counters = s.summary.Counters
	}
	if out.isResultFile && errors.Is(s.misread, solveroutput.ErrEmpty) && loggedStatus == solveroutput.Unsatisfiable {
		s.summary, s.misread = log, nil // there is no model to write
	}
	if s.program.lists && s.listsNothing() {
		s.summary.Status, s.misread = solveroutput.Unsatisfiable, nil
	}
	if out.isResultFile {
		s.addLog(log, loggedStatus)
	}
	return stop
}

// listsNothing reports whether the output is that of a lister which has found no model.
func (s *search) listsNothing() bool {
	countsNone := errors.Is(s.misread, solveroutput.ErrCount) && s.summary.Count != nil && s.summary.Count.Sign() == 0
	return countsNone || errors.Is(s.misread, solveroutput.ErrEmpty)
}

// addLog adds what the standard output said to the answer of the result file.
func (s *search) addLog(log solveroutput.Summary, logged solveroutput.Status) {
	written := s.claim()
	s.contradicted = logged != solveroutput.Unknown && written != solveroutput.Unknown && logged != written
	s.summary.More = s.summary.More || log.More
	loggedUnknown := log.Stated && logged == solveroutput.Unknown
	if loggedUnknown && !s.summary.Stated {
		// A file without a status of its own holds only what the solver had found when it stopped.
		s.summary.Interrupted = true
		if errors.Is(s.misread, solveroutput.ErrEmpty) {
			s.misread = nil
		}
	}
}

// isWhole reports whether literals without a closing 0 are a whole model. They
// are if they name every variable of the clauses, or already satisfy them all.
func (s *search) isWhole(lits []int32) bool {
	model, named, err := toModel(lits, s.formula.Variables())
	if err != nil {
		return true // it is wrong however it goes on, and take will say so
	}
	namesAll := !slices.Contains(named[:lastUsed(s.formula)], false)
	return namesAll || s.formula.Falsified(model) < 0
}

// claim is the status last read. MiniSat's log says "satisfiable" without a model.
func (s *search) claim() solveroutput.Status {
	if s.summary.Stated && errors.Is(s.misread, solveroutput.ErrCutShort) {
		return solveroutput.Satisfiable
	}
	return s.summary.Status
}

// toModel completes a partial model with false, as any value must do.
func toModel(lits []int32, variables int) (model cnf.Model, named []bool, err error) {
	model, named = make(cnf.Model, variables), make([]bool, variables)
	for _, l := range lits {
		i := max(int(l), -int(l)) - 1
		switch {
		case i >= variables:
			return nil, nil, run.Errorf(run.Wrong, "the model has the literal %d, but the formula has only %d variables", l, variables)
		case named[i] && model[i] != (l > 0):
			return nil, nil, run.Errorf(run.Wrong, "the model has both %d and %d", -l, l)
		}
		model[i], named[i] = l > 0, true
	}
	return model, named, nil
}

// extended gives values to the auxiliary variables that a projected model
// leaves out. If none will do, the model stays false.
func (s *search) extended(ctx context.Context, e *deduce.Solver, model cnf.Model, named []bool) (cnf.Model, error) {
	for _, l := range s.onto {
		named[l.Var()-1] = true
	}
	var fixed []cnf.Lit
	for i, value := range model {
		switch {
		case named[i] && value:
			fixed = append(fixed, cnf.Lit(i+1))
		case named[i]:
			fixed = append(fixed, -cnf.Lit(i+1))
		}
	}
	whole, err := e.Solve(ctx, deduce.NoLimit, fixed...)
	if whole == nil {
		return model, err
	}
	return whole, err
}

// lastUsed returns the highest variable of any clause. A whole model may end there.
func lastUsed(f *cnf.Formula) int {
	var last cnf.Lit
	for clause := range f.Clauses() {
		for _, l := range clause {
			last = max(last, l.Var())
		}
	}
	return int(last)
}
