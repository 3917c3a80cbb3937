package program

import (
	"context"
	"errors"
	"math/big"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/solveroutput"
)

// CountModels makes p a sat.Counter.
func (p Program) CountModels(ctx context.Context, f *cnf.Formula, onto []cnf.Lit) (*big.Int, run.Stats, error) {
	count, stats, _, err := p.CountWithTranscript(ctx, f, onto)
	return count, stats, err
}

// CountWithTranscript is [Program.CountModels] that also returns what the program printed.
func (p Program) CountWithTranscript(ctx context.Context, f *cnf.Formula, onto []cnf.Lit) (*big.Int, run.Stats, string, error) {
	c := &counting{call: call{program: p, formula: f, onto: onto}}
	err := c.execute(ctx, c)
	if err != nil {
		c.count = nil
	}
	return c.count, run.Stats{CPUTime: c.exit.CPU, PeakMemory: c.exit.Memory}, c.transcript(), err
}

// A counting is a call that asks for the number of models.
type counting struct {
	call
	count   *big.Int
	misread error
}

func (c *counting) read(out *output) error {
	c.count, c.misread = solveroutput.ReadCount(out)
	return nil
}

func (c *counting) judge() error {
	switch {
	case errors.Is(c.misread, solveroutput.ErrEstimate) && c.endedWell():
		return c.fail(run.Unsupported, c.misread.Error())
	case errors.Is(c.misread, solveroutput.ErrUnknown) && (c.endedWell() || c.endedAtLimit()):
		return c.fail(run.Timeout, c.misread.Error())
	case !c.endedWell():
		return c.failed()
	case c.misread != nil:
		return c.unreadable(c.misread)
	}
	return nil
}
