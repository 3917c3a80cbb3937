package run

import (
	"bytes"
	"hash/maphash"
	"math/bits"

	"queens.test/queens.git/board"
)

const chunkBytes = 1 << 16

// A BoardSet holds valid boards of one size, packed and numbered in the order in
// which they were added. The zero BoardSet is empty. A hash only finds a board,
// and its bytes decide whether it is equal.
type BoardSet struct {
	size, width int // the columns of a board, and the bytes of a column
	perChunk    int
	chunks      [][]byte // growing in chunks never copies, and wastes little
	slots       []uint32 // open addressing: a board's number plus one, or 0
	len         int
	seed        maphash.Seed
}

// Len returns the number of boards.
func (s *BoardSet) Len() int { return s.len }

// pack appends the form in which the set keeps a board.
func (s *BoardSet) pack(key []byte, b board.Solution) []byte {
	for _, col := range b {
		for i := range s.width {
			key = append(key, byte(col>>(8*i)))
		}
	}
	return key
}

func (s *BoardSet) key(number int) []byte {
	length := s.size * s.width
	return s.chunks[number/s.perChunk][number%s.perChunk*length:][:length]
}

// Board returns the board of that number.
func (s *BoardSet) Board(number int) board.Solution {
	b := make(board.Solution, s.size)
	for i, part := range s.key(number) {
		b[i/s.width] |= int(part) << (8 * (i % s.width))
	}
	return b
}

// slot returns the slot that holds key, or the free one where it belongs.
func (s *BoardSet) slot(key []byte) *uint32 {
	mask := uint64(len(s.slots) - 1)
	for i := maphash.Bytes(s.seed, key); ; i++ {
		if slot := &s.slots[i&mask]; *slot == 0 || bytes.Equal(s.key(int(*slot-1)), key) {
			return slot
		}
	}
}

// Number returns the number of a board, or -1 if it was never added. Several goroutines may call it at once.
func (s *BoardSet) Number(b board.Solution) int {
	if s.len == 0 {
		return -1
	}
	var room [64]byte
	return int(*s.slot(s.pack(room[:0], b))) - 1
}

// Has reports whether b was added.
func (s *BoardSet) Has(b board.Solution) bool { return s.Number(b) >= 0 }

// Add reports whether the board was new.
func (s *BoardSet) Add(b board.Solution) bool {
	if s.len == 0 {
		s.size, s.width = len(b), (bits.Len(uint(len(b)))+7)/8
		s.perChunk, s.slots, s.seed = max(1, chunkBytes/(s.size*s.width)), make([]uint32, 16), maphash.MakeSeed()
	}
	var room [64]byte
	key := s.pack(room[:0], b)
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

// Exceeds reports whether the set has outgrown the limit, or its 32-bit numbers.
func (s *BoardSet) Exceeds(limit int64) bool {
	return int64(s.len)*int64(s.size*s.width)+4*int64(len(s.slots)) > limit || s.len > 1<<30
}
