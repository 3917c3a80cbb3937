package vouch

import (
	"encoding/binary"

	"queens.test/queens.git/board"
)

// A Set holds the boards of a listing. The zero Set is empty.
type Set struct{ boards map[string]struct{} }

func key(s board.Solution) string {
	packed := make([]byte, 0, 64)
	for _, col := range s {
		packed = binary.AppendUvarint(packed, uint64(col))
	}
	return string(packed)
}

// Add reports whether s was new.
func (set *Set) Add(s board.Solution) bool {
	if set.boards == nil {
		set.boards = make(map[string]struct{})
	}
	before := len(set.boards)
	set.boards[key(s)] = struct{}{}
	return len(set.boards) > before
}

// Has reports whether s was added.
func (set *Set) Has(s board.Solution) bool {
	_, has := set.boards[key(s)]
	return has
}

// Len returns the number of boards.
func (set *Set) Len() int { return len(set.boards) }
