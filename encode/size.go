package encode

import (
	"errors"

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
	size, _, err := e.SizeUpTo(p, nil)
	return size, err
}

// SizeUpTo is Size, but stops counting soon after tooLarge holds of what it has
// counted, so that a hopeless formula is known at once. The size is then not whole.
func (e Encoding) SizeUpTo(p board.Problem, tooLarge func(Size) bool) (size Size, whole bool, err error) {
	b, err := e.builder(p)
	if err != nil {
		return Size{}, false, err
	}
	total := &counter{squares: cnf.Lit(b.boardVariables()), tooLarge: tooLarge, oneModel: true}
	for kind := range lineKinds {
		b.atMostOne[kind] = total.byLength(b.atMostOne[kind], b.oneModel[kind])
	}
	err = b.build(total)
	if errors.Is(err, errTooLarge) {
		return total.size(), false, nil
	}
	return total.size(), err == nil, err
}

var errTooLarge = errors.New("the formula is too large")

// A counter is a sink that only counts.
type counter struct {
	squares                      cnf.Lit // the variables up to here spell squares
	variables, clauses, literals int64
	negative, auxiliary          int64 // literals of those kinds
	oneModel                     bool
	tooLarge                     func(Size) bool // may be nil
}

// byLength returns an at-most-one that counts into c, and runs once for each length.
func (c *counter) byLength(atMostOne AtMostOne, oneModel bool) AtMostOne {
	lines := make(map[int]counter)
	return func(_ cnf.Sink, lits []cnf.Lit) {
		line, known := lines[len(lits)]
		if !known {
			counted := &counter{squares: c.squares, variables: int64(c.squares)}
			atMostOne(counted, lits)
			counted.variables -= int64(c.squares)
			line, lines[len(lits)] = *counted, *counted
		}
		c.oneModel = c.oneModel && (oneModel || line.variables == 0)
		c.add(line)
	}
}

func (c *counter) Err() error {
	if c.tooLarge != nil && c.tooLarge(c.size()) {
		return errTooLarge
	}
	return nil
}

// declare makes count variables, which a counter does in one step.
func declare(s cnf.Sink, count int) {
	if c, counting := s.(*counter); counting {
		c.variables += int64(count)
		return
	}
	for range count {
		s.NewVar()
	}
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

func (c *counter) size() Size {
	squares := int64(c.squares)
	squareWidth, auxiliaryWidth := meanWidth(0, squares), meanWidth(squares, c.variables)
	bytes := float64(c.literals-c.auxiliary)*squareWidth + float64(c.auxiliary)*auxiliaryWidth
	if c.variables > squares {
		bytes += float64(squares) * squareWidth // the projection comment
	}
	return Size{
		Variables: c.variables,
		Auxiliary: c.variables - squares,
		Clauses:   c.clauses,
		Literals:  c.literals,
		Bytes:     int64(bytes) + c.negative + 2*c.clauses,
		OneModel:  c.oneModel,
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
