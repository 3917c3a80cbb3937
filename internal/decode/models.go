package decode

import (
	"fmt"
	"math/bits"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/solveroutput"
)

const (
	// maxValues bounds the models that are held: their number times their variables.
	maxValues = 1 << 30

	// modelOverhead is what a model costs besides its values, in bytes.
	modelOverhead = 256

	// fewModels is the number of models from which they are checked in batches.
	// A batch takes as much memory as eight models.
	fewModels = 8

	// quotedLiterals is how much of a falsified clause is kept for the message.
	quotedLiterals = 100
)

// A model is what a solver says, with false for each variable that it leaves out.
type model struct {
	values    cnf.Model
	named     []bool    // nil if it names each of values
	both      cnf.Lit   // a variable that it gives both values
	falsified []cnf.Lit // the first clause that it leaves false; not nil even if that is empty
}

func newModel(lits []int32, named []bool) model {
	m := model{values: make(cnf.Model, len(named))}
	clear(named)
	for _, l := range lits {
		i := max(l, -l) - 1
		if named[i] && m.values[i] != (l > 0) {
			m.both = cnf.Lit(i + 1)
		}
		m.values[i], named[i] = l > 0, true
	}
	if slices.Contains(named, false) {
		m.named = slices.Clone(named)
	}
	return m
}

func (m model) names(v cnf.Lit) bool {
	return int(v) <= len(m.values) && (m.named == nil || m.named[v-1])
}

// refuted reports whether m leaves a clause false, whatever the open variables may be.
func (m model) refuted(isOpen func(v cnf.Lit) bool) bool {
	whole := m.falsified != nil && len(m.falsified) < quotedLiterals
	return whole && !slices.ContainsFunc(m.falsified, func(l cnf.Lit) bool { return isOpen(l.Var()) })
}

// readModels takes a model without its closing 0 on trust, since only the
// formula can show whether it is whole.
func readModels(output Input) (models []model, s solveroutput.Summary, err error) {
	var named []bool
	s, err = solveroutput.Read(output, solveroutput.Options{Whole: func([]int32) bool { return true }}, func(lits []int32) error {
		largest := 0
		for _, l := range lits {
			largest = max(largest, int(l), -int(l))
		}
		widest := max(largest, len(named))
		if widest > cnf.MaxVar || widest+modelOverhead > maxValues/(len(models)+1) {
			return fmt.Errorf("the models hold more than %d values, or a variable past %d", maxValues, cnf.MaxVar)
		}
		if largest > len(named) {
			named = make([]bool, largest)
		}
		models = append(models, newModel(lits, named[:largest]))
		return nil
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", output.Name, err)
	}
	return models, s, err
}

// A checker is the sink that holds each clause against all models, and passes it on.
type checker struct {
	cnf.Sink
	models []model
	batch  []batch // nil for a few models
	used   []bool  // whether each variable is in a clause; nil if nobody asks
}

// A batch is up to 64 models with a bit for each, so that one step checks them all.
type batch struct {
	values []uint64 // of each variable
	sound  uint64   // the models that no clause has refuted
}

func newChecker(models []model, next cnf.Sink) *checker {
	c := &checker{Sink: next, models: models}
	if len(models) < fewModels {
		return c
	}
	for chunk := range slices.Chunk(models, 64) {
		var b batch
		for i, m := range chunk {
			b.values = append(b.values, make([]uint64, max(0, len(m.values)-len(b.values)))...)
			b.sound |= 1 << i
			for v, value := range m.values {
				if value {
					b.values[v] |= 1 << i
				}
			}
		}
		c.batch = append(c.batch, b)
	}
	return c
}

func (c *checker) NewVar() cnf.Lit {
	if c.used != nil {
		c.used = append(c.used, false)
	}
	return c.Sink.NewVar()
}

func (c *checker) AddClause(lits ...cnf.Lit) {
	c.Sink.AddClause(lits...)
	if c.used != nil {
		for _, l := range lits {
			c.used[l.Var()-1] = true
		}
	}
	if c.batch != nil {
		c.checkBatches(lits)
		return
	}
	for i := range c.models {
		if m := &c.models[i]; m.falsified == nil && !m.values.Satisfies(lits) {
			m.falsified = quoted(lits)
		}
	}
}

func (c *checker) checkBatches(clause []cnf.Lit) {
	var quote []cnf.Lit
	for i := range c.batch {
		b := &c.batch[i]
		refuted := b.sound &^ b.satisfying(clause)
		b.sound &^= refuted
		if refuted != 0 && quote == nil {
			quote = quoted(clause)
		}
		for ; refuted != 0; refuted &= refuted - 1 {
			c.models[64*i+bits.TrailingZeros64(refuted)].falsified = quote
		}
	}
}

func (b *batch) satisfying(clause []cnf.Lit) (models uint64) {
	for _, l := range clause {
		var holds uint64
		if v := int(l.Var()); v <= len(b.values) {
			holds = b.values[v-1]
		}
		if l < 0 {
			holds = ^holds
		}
		models |= holds
	}
	return models
}

func quoted(clause []cnf.Lit) []cnf.Lit {
	return append([]cnf.Lit{}, clause[:min(len(clause), quotedLiterals)]...)
}
