// Package decode turns a solver's output back into boards, and checks each
// against the formula and the rules.
package decode

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/cnffile"
	"queens.test/queens.git/internal/sat/solveroutput"
	"queens.test/queens.git/internal/sat/witness"
)

// maxValues bounds the models that are held: their number times their variables.
const maxValues = 1 << 30

// An Input is a file with the name to use in messages.
type Input struct {
	Name string
	io.Reader
}

// A Result is what the output amounts to.
type Result struct {
	Problem board.Problem
	Boards  []board.Solution // valid, in the solver's order, each once
	Notes   []string
	// Flaw is nil if the output is a whole answer. Otherwise it is an
	// run.Error: Wrong for a false model, GaveUp for no or half an answer.
	Flaw error

	exhausted bool
}

// Limit returns the number of boards, or 0 if the output says that there are no others.
func (r Result) Limit() int64 {
	if r.exhausted {
		return 0
	}
	return int64(len(r.Boards))
}

// Decode reads the output first and then streams the formula, which may be far
// larger than memory. p is needed only if the formula has no queens header.
func Decode(formula, output Input, p *board.Problem) (Result, error) {
	var r Result
	var check checker
	summary, err := check.readModels(output)
	if errors.Is(err, solveroutput.ErrCutShort) {
		r.Flaw, err = run.Errorf(run.GaveUp, "%v", err), nil
	}
	if err != nil {
		return r, err
	}
	file, err := cnffile.Read(formula.Name, formula, &check)
	if err != nil {
		return r, err
	}
	layout, problem, err := file.Board(p)
	if err != nil {
		return r, err
	}
	r.Problem, r.exhausted = problem, summary.Exhausted
	for _, warning := range file.Warnings {
		r.Notes = append(r.Notes, formula.Name+": "+warning)
	}

	seen := make(map[string]bool)
	for i, m := range check.models {
		s, err := m.board(r.Problem, layout.Queens(m.values), file.Variables)
		if err != nil {
			r.Flaw = fmt.Errorf("%s: model %d is false: %w", output.Name, i+1, err)
			return r, nil
		}
		if key := s.String(); !seen[key] {
			seen[key], r.Boards = true, append(r.Boards, s)
		}
	}
	if len(r.Boards) < len(check.models) {
		r.Notes = append(r.Notes, fmt.Sprintf("%d of the %d models repeat a board", len(check.models)-len(r.Boards), len(check.models)))
	}
	switch {
	case r.Flaw != nil:
	case summary.Status == solveroutput.Unknown || summary.Interrupted:
		r.Flaw = run.Errorf(run.GaveUp, "%s: the solver stopped without a conclusion: its answer is unknown", output.Name)
	case !summary.Stated:
		r.Flaw = run.Errorf(run.GaveUp, "%s: the output is cut short: it has models but no status line", output.Name)
	case summary.Status == solveroutput.Unsatisfiable:
		r.Notes = append(r.Notes, "the solver says that there is no solution; decode cannot check that, but compare and certify can")
	case summary.Models > 1 && !summary.Exhausted:
		r.Notes = append(r.Notes, "the output does not say that these are all the solutions")
	}
	return r, nil
}

type model struct {
	values    cnf.Model
	both      cnf.Lit   // a variable that it gives both values
	falsified []cnf.Lit // the first clause that it leaves false; not nil even if that is empty
}

func (m model) board(p board.Problem, queens []board.Square, variables int) (board.Solution, error) {
	switch {
	case m.both != 0:
		return nil, run.Errorf(run.Wrong, "it has both %d and %d", m.both, -m.both)
	case len(m.values) > variables:
		return nil, run.Errorf(run.Wrong, "it has variable %d, but the formula has only %d; is it the answer to another formula?", len(m.values), variables)
	case m.falsified != nil:
		return nil, witness.FalseModel(p, queens, m.falsified)
	}
	s, invalid := witness.Board(p, queens)
	if invalid != nil {
		return nil, fmt.Errorf("%w; it satisfies the formula, so the formula is at fault, or encodes another problem", invalid)
	}
	return s, nil
}

// A checker is the sink that holds each clause against all models.
type checker struct {
	models    []model
	variables cnf.Lit
}

func (c *checker) NewVar() cnf.Lit {
	c.variables++
	return c.variables
}

func (c *checker) AddClause(lits ...cnf.Lit) {
	for i := range c.models {
		if m := &c.models[i]; m.falsified == nil && !m.values.Satisfies(lits) {
			m.falsified = append([]cnf.Lit{}, lits[:min(len(lits), 100)]...)
		}
	}
}

func (c *checker) readModels(output Input) (solveroutput.Summary, error) {
	held := 0
	summary, err := solveroutput.Read(output, func(lits []int32) error {
		largest := 0
		if len(lits) > 0 {
			largest = max(int(slices.Max(lits)), -int(slices.Min(lits)))
		}
		if held += largest + 256; held > maxValues || largest > cnf.MaxVar {
			return fmt.Errorf("the models hold more than %d values, or a variable past %d", maxValues, cnf.MaxVar)
		}
		m := model{values: make(cnf.Model, largest)}
		for _, l := range lits {
			if l > 0 {
				m.values[l-1] = true
			}
		}
		for _, l := range lits {
			if l < 0 && m.values[-l-1] {
				m.both = cnf.Lit(-l)
			}
		}
		c.models = append(c.models, m)
		return nil
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", output.Name, err)
	}
	return summary, err
}
