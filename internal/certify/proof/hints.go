package proof

import (
	"errors"
	"fmt"
	"slices"
)

// numbered holds clauses by their IDs, and checks lemmas by following hints.
// It searches for nothing.
type numbered struct {
	names
	clauses map[int64][]lit
	isFalse []bool // by literal; all false between lemmas
	trail   []lit

	occurrences map[lit][]int64 // built when a RAT step needs them; some are stale
	stale       int             // deletions since then
}

func newNumbered() *numbered { return &numbered{names: newNames(), clauses: make(map[int64][]lit)} }

// normalise is translate, and makes room for new variables.
func (n *numbered) normalise(clause []int32) []lit {
	lits := n.translate(clause)
	n.isFalse = extend(n.isFalse, n.literals())
	return lits
}

func (n *numbered) has(id int64) bool {
	_, ok := n.clauses[id]
	return ok
}

func (n *numbered) add(id int64, lits []lit) {
	n.clauses[id] = slices.Clone(lits)
	if n.occurrences != nil {
		n.index(id)
	}
}

// remove ignores an unknown ID.
func (n *numbered) remove(ids []int64) {
	for _, id := range ids {
		delete(n.clauses, id)
	}
	n.stale += len(ids)
	if n.stale > len(n.clauses) {
		n.occurrences = nil
	}
}

func (n *numbered) index(id int64) {
	for _, l := range n.clauses[id] {
		n.occurrences[l] = append(n.occurrences[l], id)
	}
}

// containing returns the IDs of the clauses that hold l, in order.
func (n *numbered) containing(l lit) []int64 {
	if n.occurrences == nil {
		n.occurrences, n.stale = make(map[lit][]int64), 0
		for id := range n.clauses {
			n.index(id)
		}
	}
	ids := slices.DeleteFunc(n.occurrences[l], func(id int64) bool { return !slices.Contains(n.clauses[id], l) })
	slices.Sort(ids)
	n.occurrences[l] = ids
	return ids
}

// justify returns why the hints do not show that a lemma is RUP or RAT.
func (n *numbered) justify(lemma []lit, hints []int64) (isRAT bool, err error) {
	defer n.backtrack(0)
	if n.conflictsWithout(lemma, 0) {
		return false, nil
	}
	units, groups := cutGroup(hints)
	if conflict, err := n.propagate(units); conflict || err != nil {
		return false, err
	}
	if len(lemma) == 0 {
		return false, errNoConflict
	}
	return true, n.resolve(lemma[0].not(), groups)
}

var errNoConflict = errors.New("they end in no conflict")

// resolve checks the resolvent with each clause that holds opposite. A group
// is the negated ID of such a clause, and the hints for its resolvent.
func (n *numbered) resolve(opposite lit, groups []int64) error {
	hintsFor := make(map[int64][]int64)
	for len(groups) > 0 {
		id := -groups[0]
		if !slices.Contains(n.clauses[id], opposite) {
			return fmt.Errorf("the hint %d names no clause with the negation of its first literal", -id)
		}
		hintsFor[id], groups = cutGroup(groups[1:])
	}
	assumed := len(n.trail)
	for _, id := range n.containing(opposite) {
		if !n.conflictsWithout(n.clauses[id], opposite) {
			conflict, err := n.propagate(hintsFor[id])
			switch {
			case err != nil:
				return err
			case !conflict && len(hintsFor) == 0: // no RAT step was meant
				return errNoConflict
			case !conflict:
				return fmt.Errorf("%w for its resolvent with clause %d", errNoConflict, id)
			}
		}
		n.backtrack(assumed)
	}
	return nil
}

// cutGroup cuts hints before the first negative one.
func cutGroup(hints []int64) (positive, rest []int64) {
	if i := slices.IndexFunc(hints, func(id int64) bool { return id < 0 }); i >= 0 {
		return hints[:i], hints[i:]
	}
	return hints, nil
}

// conflictsWithout makes all lits but except false, and reports whether one was true.
func (n *numbered) conflictsWithout(lits []lit, except lit) bool {
	for _, l := range lits {
		if l == except {
			continue
		}
		if n.isFalse[l.not()] {
			return true
		}
		n.falsify(l)
	}
	return false
}

// propagate takes the hints in order. Each must be unit, or the conflict.
func (n *numbered) propagate(hints []int64) (conflict bool, err error) {
	for _, id := range hints {
		clause, ok := n.clauses[id]
		if !ok {
			return false, fmt.Errorf("there is no clause %d", id)
		}
		var unit lit
		for _, l := range clause {
			if n.isFalse[l] {
				continue
			}
			if unit != 0 {
				return false, fmt.Errorf("clause %d is not unit", id)
			}
			unit = l
		}
		if unit == 0 {
			return true, nil
		}
		n.falsify(unit.not())
	}
	return false, nil
}

func (n *numbered) falsify(l lit) {
	if !n.isFalse[l] {
		n.isFalse[l] = true
		n.trail = append(n.trail, l)
	}
}

func (n *numbered) backtrack(length int) {
	for _, l := range n.trail[length:] {
		n.isFalse[l] = false
	}
	n.trail = n.trail[:length]
}
