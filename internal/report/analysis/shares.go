package analysis

import (
	"cmp"
	"maps"
	"slices"

	"queens.test/queens.git/board"
)

// A Class is the constrained problems of one size, kind and number of constraints.
type Class struct {
	Size        int    `json:"size"`
	Kind        string `json:"kind"` // "queens", "blocked", "diagonals" or "mixed"
	Constraints int    `json:"constraints"`
}

// A Share says how many problems of a class have a solution.
type Share struct {
	Class
	Instances   int `json:"instances"`
	Satisfiable int `json:"satisfiable"`
	Undecided   int `json:"undecided"` // neither known to have a solution nor to have none
}

func classOf(p board.Problem) Class {
	c := p.Constraints()
	class := Class{Size: p.Size(), Kind: "mixed", Constraints: len(c.Queens) + len(c.Blocked) + len(c.Excluded)}
	switch class.Constraints {
	case len(c.Queens):
		class.Kind = "queens"
	case len(c.Blocked):
		class.Kind = "blocked"
	case len(c.Excluded):
		class.Kind = "diagonals"
	}
	return class
}

func (a *Analysis) shares() []Share {
	byClass := make(map[Class]Share)
	firstNumber, varies := make(map[int]int), make(map[int]bool) // by size
	for _, p := range a.Problems {
		if p.Board.Classic() {
			continue
		}
		class := classOf(p.Board)
		firstNumber[class.Size] = cmp.Or(firstNumber[class.Size], class.Constraints)
		varies[class.Size] = varies[class.Size] || firstNumber[class.Size] != class.Constraints

		share := byClass[class]
		share.Class = class
		share.Instances++
		if satisfiable, known := a.satisfiable(p); !known {
			share.Undecided++
		} else if satisfiable {
			share.Satisfiable++
		}
		byClass[class] = share
	}
	maps.DeleteFunc(byClass, func(c Class, _ Share) bool { return !varies[c.Size] })
	return slices.SortedFunc(maps.Values(byClass), func(x, y Share) int {
		return cmp.Or(cmp.Compare(x.Size, y.Size), cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Constraints, y.Constraints))
	})
}

// satisfiable believes a valid board from anyone, and a bare answer only from
// a contender that was never wrong.
func (a *Analysis) satisfiable(p Problem) (satisfiable, known bool) {
	for _, r := range p.Runs {
		for _, s := range r.Samples {
			if s.Valid.Count > 0 {
				return true, true
			}
			if !known && answered(s.Verdict) && s.Count != nil && !p.Disputed && !r.Disqualified {
				satisfiable, known = s.Count.Sign() > 0, true
			}
		}
	}
	return satisfiable, known
}
