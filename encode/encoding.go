// Package encode turns a problem into clauses, and a model back into a board.
//
// The formula says that each row has at least one queen, and that each row,
// column and diagonal has at most one. An [Encoding] chooses how "at most one"
// is spelt. Unless the encoding is pruned or shuffled, variable row*N+col+1
// means a queen on that square, and auxiliary variables follow.
package encode

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/text/suggest"
)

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
	atMostOne AtMostOne
	own       bool // made by New
	oneModel  bool
	modifiers Modifier
	shuffled  bool
	seed      uint64
}

// Parse returns a built-in encoding, written as NAME[:PARAM][+MODIFIER]...,
// such as "pairwise", "commander:4" or "product+cols+unique".
func Parse(spec string) (Encoding, error) {
	words := strings.Split(strings.ToLower(strings.TrimSpace(spec)), "+")
	e, err := parseBuiltin(words[0])
	if err != nil {
		return Encoding{}, err
	}
	for _, word := range words[1:] {
		i := slices.Index(modifierNames, word)
		if i < 0 {
			return Encoding{}, suggest.Unknown("modifier", word, modifierNames)
		}
		e.modifiers |= 1 << i
	}
	return e, nil
}

func parseBuiltin(word string) (Encoding, error) {
	name, text, hasParameter := strings.Cut(word, ":")
	var names []string
	for _, b := range builtins {
		if names = append(names, b.Name); b.Name != name {
			continue
		}
		e := Encoding{name: name, atMostOne: b.atMostOne, oneModel: b.OneModel}
		if !hasParameter {
			return e, nil
		}
		if b.with == nil {
			return Encoding{}, fmt.Errorf("encoding %q: %s takes no parameter", word, name)
		}
		parameter, err := strconv.Atoi(text)
		if err != nil || parameter < 2 {
			return Encoding{}, fmt.Errorf("encoding %q: %s must be a whole number, 2 or more", word, b.Parameter)
		}
		e.name, e.atMostOne = fmt.Sprintf("%s:%d", name, parameter), b.with(parameter)
		return e, nil
	}
	return Encoding{}, suggest.Unknown("encoding", name, names)
}

// With returns e with more modifiers.
func (e Encoding) With(m Modifier) Encoding {
	e.modifiers |= m
	return e
}

// Modifiers returns the modifiers of e.
func (e Encoding) Modifiers() Modifier { return e.modifiers }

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
	if e.atMostOne == nil && !e.own {
		e.name, e.atMostOne, e.oneModel = "pairwise", pairwise, true
	}
	return e
}
