package encode

import (
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

// Size describes a formula without building it.
type Size struct {
	Variables int64 // with the auxiliary ones
	Auxiliary int64
	Clauses   int64
	Literals  int64
	Bytes     int64 // of the DIMACS file; an estimate, within a few per cent for large files

	// OneModel reports that each board is known to have exactly one model, so
	// that counting models counts boards.
	OneModel bool
}

// Size returns the size of the formula of p. It takes for granted that the
// at-most-one constraint does the same for lines of the same length.
func (e Encoding) Size(p board.Problem) (Size, error) {
	l, err := e.layout(p)
	if err != nil {
		return Size{}, err
	}
	e = e.orDefault()
	squares := cnf.Lit(l.len())
	total := &counter{squares: squares}
	byLength := make(map[int]counter)
	atMostOne := e.atMostOne
	var lineVariables int64
	e.atMostOne = func(_ cnf.Sink, lits []cnf.Lit) {
		line, known := byLength[len(lits)]
		if !known {
			line = counter{squares: squares, variables: int64(squares)}
			atMostOne(&line, lits)
			line.variables -= int64(squares)
			byLength[len(lits)] = line
		}
		lineVariables += line.variables
		total.add(line)
	}
	err = e.build(total, l)
	return total.size(e.oneModel || lineVariables == 0), err
}

// A counter is a sink that only counts.
type counter struct {
	squares                      cnf.Lit // the variables up to here are squares
	variables, clauses, literals int64
	negative, auxiliary          int64 // literals of those kinds
}

func (c *counter) NewVar() cnf.Lit {
	c.variables++
	return cnf.Lit(min(c.variables, cnf.MaxVar))
}

func (c *counter) AddClause(lits ...cnf.Lit) {
	c.clauses++
	for _, l := range lits {
		c.addLit(l, 1)
	}
}

func (c *counter) addPairs(lits []cnf.Lit) {
	k := int64(len(lits))
	c.clauses += k * (k - 1) / 2
	for _, l := range lits {
		c.addLit(-l, k-1)
	}
}

func (c *counter) addLit(l cnf.Lit, times int64) {
	c.literals += times
	if l < 0 {
		c.negative += times
	}
	if l.Var() > c.squares {
		c.auxiliary += times
	}
}

func (c *counter) add(other counter) {
	c.variables += other.variables
	c.clauses += other.clauses
	c.literals += other.literals
	c.negative += other.negative
	c.auxiliary += other.auxiliary
}

func (c *counter) size(oneModel bool) Size {
	squares := int64(c.squares)
	squareWidth, auxiliaryWidth := meanWidth(0, squares), meanWidth(squares, c.variables)
	bytes := float64(c.literals-c.auxiliary)*squareWidth + float64(c.auxiliary)*auxiliaryWidth
	if c.variables > squares {
		bytes += 3 * float64(squares) * squareWidth // the projection comments
	}
	return Size{
		Variables: c.variables,
		Auxiliary: c.variables - squares,
		Clauses:   c.clauses,
		Literals:  c.literals,
		Bytes:     int64(bytes) + c.negative + 2*c.clauses,
		OneModel:  oneModel,
	}
}

// meanWidth returns the mean number of bytes, with a space, of the numbers
// above low and up to high.
func meanWidth(low, high int64) float64 {
	width := 1.0
	for power := int64(1); power <= high && low < high; power *= 10 {
		width += float64(high-max(low, power-1)) / float64(high-low)
	}
	return width
}
