package prove

import (
	"cmp"
	"context"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/internal/sat/deduce"
)

// This file is the part of "none missing" that --unique adds. Only canonical
// boards have to be allowed, so the lex-leader constraints count among the rules.
//
// An example: the constraint of the left-right mirror compares (0,0) with (0,7),
// then (0,1) with (0,6), and so on. An encoder keeps a variable e₂ that means "the
// first two pairs are equal", and writes the clause ¬e₂ ∨ x(0,2) ∨ ¬x(0,5). We find
// out what e₂ means, and give it that value. A board that falsifies the clause then
// has two equal pairs, and in the third the image has the only queen. So that board
// is not canonical, and the clause loses nothing.

// A lexRule is a lex-leader constraint, indexed by its cells.
type lexRule struct {
	steps lexLeader
	// stepsOf has the two steps of each cell: as the own cell, and as the image.
	stepsOf [][2]int32
}

func newLexRule(steps lexLeader, cells int) lexRule {
	rule := lexRule{steps, make([][2]int32, cells)}
	for i, s := range steps {
		if s.own != noCell {
			rule.stepsOf[s.own][0] = int32(i)
		}
		if s.image != noCell {
			rule.stepsOf[s.image][1] = int32(i)
		}
	}
	return rule
}

// A prefixVariable is an auxiliary variable with which a formula keeps track of
// a lex-leader constraint. The value chosen for it makes lit true exactly on the
// boards for which the first steps of that constraint are all equal.
type prefixVariable struct {
	lit   cnf.Lit // 0 for a variable that is none
	rule  int32
	steps int32
}

// findPrefixVariables chooses values for the prefix variables, and returns the
// groups that have some. Each group takes the constraint that explains most of its variables.
func (q *missingClaim) findPrefixVariables(ctx context.Context, auxiliaries []cnf.Lit) map[int32]bool {
	groupOf := func(l cnf.Lit) int32 { return q.partition.groups.find(int32(l.Var())) }
	sizes := make(map[int32]int)
	for _, v := range auxiliaries {
		sizes[groupOf(v)]++
	}
	best := make(map[int32][]prefixVariable)
	for rule := range q.rules.lex {
		solver := q.lex[rule].group
		if solver == nil {
			solver = q.spanning()
		}
		byGroup := make(map[int32][]prefixVariable)
		for _, v := range q.prefixVariablesOf(ctx, solver, rule) {
			byGroup[groupOf(v.lit)] = append(byGroup[groupOf(v.lit)], v)
		}
		for group, found := range byGroup {
			// A quarter turn and its inverse compare the same pairs, but the wrong one reaches them later.
			better := cmp.Or(len(found)-len(best[group]), totalSteps(best[group])-totalSteps(found)) > 0
			// A group that encodes the constraint has only a few other variables for each step.
			isItsGroup := 8*len(found) >= sizes[group]
			if better && isItsGroup {
				best[group] = found
			}
		}
	}
	explained := make(map[int32]bool)
	for group, found := range best {
		explained[group] = true
		for _, v := range found {
			q.rules.prefixes[v.lit.Var()] = v
		}
	}
	return explained
}

func totalSteps(variables []prefixVariable) (total int) {
	for _, v := range variables {
		total += int(v.steps)
	}
	return total
}

// prefixVariablesOf returns the literals that follow once the steps of a
// constraint are equal up to some step, and do not follow from one step alone.
func (q *missingClaim) prefixVariablesOf(ctx context.Context, solver *deduce.Solver, rule int) []prefixVariable {
	steps := q.rules.lex[rule].steps
	fromOneStep := make(map[cnf.Lit]bool)
	for i := 0; i < len(steps) && ctx.Err() == nil; i++ {
		common, _ := q.whereEqual(solver, steps[i])
		for _, l := range common {
			fromOneStep[l] = true
		}
	}
	var found []prefixVariable
	defer solver.Undo(solver.Mark())
	for i := 0; i < len(steps) && ctx.Err() == nil; i++ {
		common, possible := q.assumeEqual(solver, steps[i])
		if !possible {
			break
		}
		for _, l := range common {
			if q.grid.cellOf[l.Var()] == noCell && !fromOneStep[l] {
				found = append(found, prefixVariable{l, int32(rule), int32(i + 1)})
			}
		}
	}
	return found
}

// A hypothesis is what is known of a solution that falsifies a clause.
type hypothesis struct {
	*rules
	stated []int32 // the cells whose value the clause gives, or that have been deduced
	queens []board.Square
}

// falsify returns the hypothesis that a clause is false. It ends the hypothesis before it.
func (r *rules) falsify(clause []cnf.Lit) *hypothesis {
	h := &r.hypothesis
	for _, c := range h.stated {
		r.supposed[c] = unknown
	}
	*h = hypothesis{rules: r, stated: h.stated[:0], queens: h.queens[:0]}
	for _, l := range clause {
		switch c := r.cellOf[l.Var()]; {
		case c == noCell:
		case r.cells[c].lit == l:
			h.suppose(c, isFalse)
		default:
			h.suppose(c, isTrue)
		}
	}
	return h
}

func (h *hypothesis) suppose(c int32, queen truth) {
	h.supposed[c], h.stated = queen, append(h.stated, c)
	if queen == isTrue {
		h.queens = append(h.queens, h.cells[c].Square)
	}
}

// hasQueen tells whether a cell has a queen under the hypothesis.
func (h *hypothesis) hasQueen(c int32) truth {
	switch {
	case c == noCell:
		return isFalse
	case h.supposed[c] != unknown:
		return h.supposed[c]
	case !h.live[c] || geometry.Attacked(h.cells[c].Square, h.queens):
		return isFalse
	case h.liveInRow[h.cells[c].Row] == 1:
		return isTrue
	}
	return unknown
}

// lexImplies reports whether every board that falsifies a clause evidently violates a lex-leader constraint.
func (r *rules) lexImplies(clause []cnf.Lit) bool {
	if len(r.lex) == 0 {
		return false
	}
	h := r.falsify(clause)
	// The constraint of the clause's own prefix variables is the likely one, so it comes first.
	first := 0
	for _, l := range clause {
		if v := r.prefixes[l.Var()]; v.lit != 0 {
			first = int(v.rule)
		}
	}
	for i := range r.lex {
		rule := (first + i) % len(r.lex)
		equal, unequal := 0, len(r.lex[rule].steps)+1
		for _, l := range clause {
			switch v := r.prefixes[l.Var()]; {
			case v.lit == 0 || int(v.rule) != rule:
			case v.lit == -l:
				equal = max(equal, int(v.steps))
			default:
				unequal = min(unequal, int(v.steps))
			}
		}
		if h.contradicts(r.lex[rule], equal, unequal) {
			return true
		}
	}
	return false
}

// contradicts reports whether the hypothesis is impossible for a board that
// keeps the rule. It is known of the board that the first `equal` steps are all
// equal, and that at least one of the first `unequal` steps is not.
func (h *hypothesis) contradicts(rule lexRule, equal, unequal int) bool {
	if h.differsBefore(rule, equal) {
		return true
	}
	// While all earlier steps are equal, the image cannot have the only queen of a step.
	// So if the own cell is empty or the image has a queen, this step is equal too.
	for ; equal < min(unequal, len(rule.steps)); equal++ {
		s := rule.steps[equal]
		own, image := h.hasQueen(s.own), h.hasQueen(s.image)
		if own == isFalse && image == isTrue {
			return true
		}
		if own != isFalse && image != isTrue && !s.implied {
			break
		}
	}
	return equal >= unequal || h.differsBefore(rule, equal)
}

// differsBefore reports whether a stated cell differs from its partner in one of the first steps.
func (h *hypothesis) differsBefore(rule lexRule, steps int) bool {
	for _, c := range h.stated {
		for _, i := range rule.stepsOf[c] {
			if int(i) >= steps {
				continue
			}
			own, image := h.hasQueen(rule.steps[i].own), h.hasQueen(rule.steps[i].image)
			if own != unknown && image != unknown && own != image {
				return true
			}
		}
	}
	return false
}

// emptiedByLex returns more squares that are empty on every canonical board
// that falsifies a clause. It reports whether there may be such a board. For
// example, a queen on (0,3) keeps those of the other three borders as far from the corners.
func (r *rules) emptiedByLex(clause []cnf.Lit) (emptied []board.Square, possible bool) {
	if len(r.lex) == 0 {
		return nil, true
	}
	h := r.falsify(clause)
	for before := -1; before < len(emptied); {
		before = len(emptied)
		for _, rule := range r.lex {
			// All steps so far are equal, so where the own cell is empty the image must be too.
			for _, s := range rule.steps {
				own, image := h.hasQueen(s.own), h.hasQueen(s.image)
				if own == isFalse && image == isTrue {
					return nil, false
				}
				if own == isFalse && image == unknown {
					h.suppose(s.image, isFalse)
					emptied = append(emptied, r.cells[s.image].Square)
				}
				if own != isFalse && image != isTrue && !s.implied {
					break
				}
			}
		}
	}
	for _, cells := range r.lines[:2*r.size] {
		if !slices.ContainsFunc(cells, func(c int32) bool { return h.hasQueen(c) != isFalse }) {
			return nil, false // A row or a column has no place left for its queen.
		}
	}
	return emptied, true
}
