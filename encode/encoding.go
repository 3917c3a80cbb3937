// Package encode turns a problem into clauses, and a model back into a board.
//
// The formula says that each row has at least one queen, and that each row,
// column and diagonal has at most one. An [Encoding] chooses how "at most one"
// is spelt. Unless the encoding is pruned or shuffled, variable row*N+col+1
// means a queen on that square, and auxiliary variables follow. In the
// [Models] a row is a number instead, and a [Layout] says which literals spell it.
//
// Start at [Parse] and [Encoding.Encode].
package encode

// A Modifier changes the formula around the at-most-one constraints.
// Modifiers combine with "|".
type Modifier uint8

// The modifiers.
const (
	// Cols adds "at least one queen" for each column. It is redundant, and helps solvers.
	Cols Modifier = 1 << iota
	// Unique leaves one board of each symmetry class, as if the problem were
	// board.Problem.Unique.
	Unique
	// Prune gives no variable to a square that is given, forbidden or attacked
	// by a given queen. The others are numbered row by row.
	Prune
)

// modifierNames[i] names the modifier 1<<i.
var modifierNames = []string{"cols", "unique", "prune"}

// An Encoding is a way to write problems as formulas. It is immutable. The
// zero Encoding is "pairwise".
type Encoding struct {
	name      string
	atMostOne [lineKinds]AtMostOne
	oneModel  [lineKinds]bool
	model     model // nil where a square is a variable
	own       bool  // made by New
	modifiers Modifier
	shuffled  bool
	seed      uint64
}

// With returns e with more modifiers.
func (e Encoding) With(m Modifier) Encoding {
	e.modifiers |= m
	return e
}

// Modifiers returns the modifiers of e.
func (e Encoding) Modifiers() Modifier { return e.modifiers }

// Direct reports whether each square is a variable, as in all but the [Models].
func (e Encoding) Direct() bool { return e.model == nil }

// Shuffled returns e with its formulas shuffled by cnf.Formula.ShuffleTo.
// Encoding then holds the whole formula in memory.
func (e Encoding) Shuffled(seed uint64) Encoding {
	e.shuffled, e.seed = true, seed
	return e
}

// Seed returns the seed of a shuffled encoding.
func (e Encoding) Seed() (seed uint64, shuffled bool) { return e.seed, e.shuffled }

// String returns the name with the modifiers, in the form that [Parse] reads.
func (e Encoding) String() string {
	spec := e.orDefault().name
	for i, name := range modifierNames {
		if e.has(1 << i) {
			spec += "+" + name
		}
	}
	return spec
}

func (e Encoding) has(m Modifier) bool { return e.modifiers&m != 0 }

func (e Encoding) orDefault() Encoding {
	if e.name == "" && !e.own {
		first := builtins[0].encoding()
		e.name, e.atMostOne, e.oneModel = first.name, first.atMostOne, first.oneModel
	}
	return e
}
