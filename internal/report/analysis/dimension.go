package analysis

import (
	"slices"
	"strconv"

	"queens.test/queens.git/internal/results"
)

// A Dimension is a way in which runs differ.
type Dimension string

// The dimensions.
const (
	Size        Dimension = "size"
	ProblemName Dimension = "problem"
	Engine      Dimension = "engine"
	Encoding    Dimension = "encoding"
)

// Dimensions returns every dimension.
func Dimensions() []Dimension { return []Dimension{Size, ProblemName, Engine, Encoding} }

// OfProblems reports whether d tells problems apart, and not contenders.
func (d Dimension) OfProblems() bool { return d == Size || d == ProblemName }

// OfContender returns the engine or the encoding of c.
func (d Dimension) OfContender(c results.Contender) string {
	if d == Engine {
		return c.Engine
	}
	return c.Encoding
}

// Of returns where a run on p lies in d.
func (d Dimension) Of(p Problem, r Run) string {
	switch d {
	case Size:
		return strconv.Itoa(p.Board.Size())
	case ProblemName:
		return p.Name
	}
	return d.OfContender(r.Contender)
}

// A Group is the contenders that share an engine or an encoding.
type Group struct {
	Name       string
	Contenders []int // indices into the plan's
}

// Groups divides the contenders by engine or by encoding, in the plan's order.
func (a *Analysis) Groups(d Dimension) []Group {
	var groups []Group
	for c, contender := range a.Plan.Contenders {
		name := d.OfContender(contender)
		i := slices.IndexFunc(groups, func(g Group) bool { return g.Name == name })
		if i < 0 {
			i, groups = len(groups), append(groups, Group{Name: name})
		}
		groups[i].Contenders = append(groups[i].Contenders, c)
	}
	return groups
}

// Encodings divides the contenders that use an encoding by that encoding.
func (a *Analysis) Encodings() []Group {
	return slices.DeleteFunc(a.Groups(Encoding), func(g Group) bool { return g.Name == "" })
}

// Sizes returns the sizes of the problems, rising.
func (a *Analysis) Sizes() []int {
	var sizes []int
	for _, p := range a.Problems {
		sizes = append(sizes, p.Board.Size())
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}
