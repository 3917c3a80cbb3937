package oracle

import (
	"encoding/binary"

	"queens.test/queens.git/board"
)

// wordSize is the largest board that fits a word, at four bits a column.
const wordSize = 16

// A Set holds the valid boards of a listing. The zero Set is empty.
type Set struct {
	// The long listings are of small boards, and the collector need not scan words.
	small map[uint64]struct{}
	large map[string]struct{}
}

func word(s board.Solution) (packed uint64) {
	for _, col := range s {
		packed = packed<<4 | uint64(col)
	}
	return packed
}

func key(s board.Solution) string {
	packed := make([]byte, 0, 64)
	for _, col := range s {
		packed = binary.AppendUvarint(packed, uint64(col))
	}
	return string(packed)
}

// Add reports whether s was new.
func (set *Set) Add(s board.Solution) bool {
	if set.small == nil {
		set.small, set.large = make(map[uint64]struct{}), make(map[string]struct{})
	}
	before := set.Len()
	if len(s) <= wordSize {
		set.small[word(s)] = struct{}{}
	} else {
		set.large[key(s)] = struct{}{}
	}
	return set.Len() > before
}

// Has reports whether s was added.
func (set *Set) Has(s board.Solution) (has bool) {
	if len(s) <= wordSize {
		_, has = set.small[word(s)]
	} else {
		_, has = set.large[key(s)]
	}
	return has
}

// Len returns the number of boards.
func (set *Set) Len() int { return len(set.small) + len(set.large) }
