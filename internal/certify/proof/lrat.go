package proof

import "context"

// An lratChecker reads LRAT, the format of Cruz-Filipe, Heule, Hunt, Kaufmann
// and Schneider-Kamp. The formula's clauses have the IDs 1, 2 and so on. A step
// is "ID LITERALS 0 HINTS 0", or "ID d IDS 0" to delete those clauses. A binary
// step begins with its mark, and a binary deletion has no ID of its own.
type lratChecker struct {
	in      *scanner
	clauses *numbered
	given   int64 // clauses of the formula
	lits    []int32
	ids     []int64

	hasLemma bool
	plainIDs bool // the IDs of binary lemmas are not doubled
}

func newLRAT(in *scanner) checker { return &lratChecker{in: in, clauses: newNumbered()} }

func (l *lratChecker) assume(clause []int32) error {
	l.given++
	l.clauses.add(l.given, l.clauses.normalise(clause))
	return nil
}

// isRefuted is never so: the empty clause needs its hints like any other.
func (l *lratChecker) isRefuted() bool { return false }

func (l *lratChecker) next(_ context.Context, stats *Stats) (done bool, err error) {
	opening := l.textOpening
	if l.in.binary {
		opening = l.binaryOpening
	}
	id, deletes, err := opening()
	if err == nil && !deletes {
		l.lits, err = l.in.literals(l.lits[:0])
	}
	if err == nil {
		l.ids, err = l.in.ids(l.ids[:0])
	}
	switch {
	case err != nil:
		return false, err
	case deletes:
		l.clauses.remove(l.ids)
		stats.Deletions += int64(len(l.ids))
		return false, nil
	case id <= 0:
		return false, flawf("a lemma has the ID %d, which is not positive", id)
	case l.clauses.has(id):
		return false, flawf("a lemma has the ID %d, which another clause has", id)
	}
	lemma := l.clauses.normalise(l.lits)
	isRAT, err := l.clauses.justify(lemma, l.ids)
	if err != nil {
		return false, flawf("the lemma %s with the ID %d does not follow from its hints: %v", quote(l.lits), id, err)
	}
	if isRAT {
		stats.RAT++
	}
	stats.Lemmas++
	l.clauses.add(id, lemma)
	return len(lemma) == 0, nil
}

func (l *lratChecker) textOpening() (id int64, deletes bool, err error) {
	if id, err = l.in.number(); err != nil {
		return 0, false, err
	}
	deletes, err = l.in.deletion()
	return id, deletes, insideStep(err)
}

// binaryOpening also reads CaDiCaL 1.7, which does not double the ID of a
// lemma. The first lemma shows that: halved, its ID would be the formula's.
func (l *lratChecker) binaryOpening() (id int64, deletes bool, err error) {
	deletes, err = l.in.deletion()
	if err != nil || deletes {
		return 0, deletes, err
	}
	code, err := l.in.code()
	if !l.hasLemma {
		l.hasLemma, l.plainIDs = true, uint64(l.given) < code && code <= 2*uint64(l.given)
	}
	if l.plainIDs {
		return int64(code), false, insideStep(err)
	}
	return signed(code), false, insideStep(err)
}
