package compare

import (
	"bytes"
	"hash/maphash"
	"math/bits"

	"queens.test/queens.git/board"
)

const chunkBytes = 1 << 16

// A set holds valid boards of one size, packed and numbered in the order they
// were added. The hash only finds a board: equality is decided on its bytes.
type set struct {
	size, width int // columns in a board, and bytes in a column
	perChunk    int
	chunks      [][]byte // growing in chunks never copies, and wastes little
	slots       []uint32 // open addressing: a board's number plus one, or 0
	len         int
	seed        maphash.Seed
}

func newSet(size int) *set {
	width := (bits.Len(uint(size)) + 7) / 8
	return &set{size: size, width: width, perChunk: max(1, chunkBytes/(size*width)), slots: make([]uint32, 16), seed: maphash.MakeSeed()}
}

// pack appends the form in which the set keeps a board.
func (s *set) pack(key []byte, b board.Solution) []byte {
	for _, col := range b {
		for i := range s.width {
			key = append(key, byte(col>>(8*i)))
		}
	}
	return key
}

func (s *set) key(number int) []byte {
	length := s.size * s.width
	return s.chunks[number/s.perChunk][number%s.perChunk*length:][:length]
}

func (s *set) board(number int) board.Solution {
	b := make(board.Solution, s.size)
	for i, part := range s.key(number) {
		b[i/s.width] |= int(part) << (8 * (i % s.width))
	}
	return b
}

// slot returns the slot that holds key, or the free one where it belongs.
func (s *set) slot(key []byte) *uint32 {
	mask := uint64(len(s.slots) - 1)
	for i := maphash.Bytes(s.seed, key); ; i++ {
		if slot := &s.slots[i&mask]; *slot == 0 || bytes.Equal(s.key(int(*slot-1)), key) {
			return slot
		}
	}
}

// find returns the number of a board, or -1.
func (s *set) find(key []byte) int { return int(*s.slot(key)) - 1 }

// add reports whether the board was new.
func (s *set) add(key []byte) bool {
	slot := s.slot(key)
	if *slot != 0 {
		return false
	}
	if s.len%s.perChunk == 0 {
		s.chunks = append(s.chunks, make([]byte, s.perChunk*len(key)))
	}
	copy(s.key(s.len), key)
	s.len++
	*slot = uint32(s.len)
	if s.len > len(s.slots)/2 {
		s.slots = make([]uint32, 2*len(s.slots))
		for number := range s.len {
			*s.slot(s.key(number)) = uint32(number + 1)
		}
	}
	return true
}

// exceeds reports whether the set has outgrown the limit, or its 32-bit numbers.
func (s *set) exceeds(limit int64) bool {
	return int64(s.len)*int64(s.size*s.width)+4*int64(len(s.slots)) > limit || s.len > 1<<30
}
