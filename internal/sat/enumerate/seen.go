package enumerate

import (
	"encoding/binary"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

// seen remembers what a listing has shown, each thing packed into a string.
type seen map[string]struct{}

func (s seen) isNew(packed []byte) bool {
	_, known := s[string(packed)]
	if !known {
		s[string(packed)] = struct{}{}
	}
	return !known
}

// newValues reports whether no earlier model gave lits the values that m does.
func (s seen) newValues(m cnf.Model, lits []cnf.Lit) bool {
	var packed []byte
	for i, l := range lits {
		if m.Holds(l) {
			packed = binary.AppendUvarint(packed, uint64(i))
		}
	}
	return s.isNew(packed)
}

// onceEach returns each, but for sets of queens that it has had before. Where
// squares share variables, right models may differ in those and show one board.
func (j Job) onceEach(each func([]board.Square) error) func([]board.Square) error {
	if j.Layout.Direct() {
		return each
	}
	boards, n := make(seen), j.Layout.Problem().Size()
	return func(queens []board.Square) error {
		places := make([]int, len(queens))
		for i, q := range queens {
			places[i] = q.Row*n + q.Col
		}
		slices.Sort(places)
		var packed []byte
		for _, place := range places {
			packed = binary.AppendUvarint(packed, uint64(place))
		}
		if !boards.isNew(packed) {
			return nil
		}
		return each(queens)
	}
}
