package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// deBruijn times a power of two has a different top nibble for each power.
const deBruijn = 0x09af

// tables are the constants by which AVX2 does what AVX-512 has instructions for.
type tables struct {
	deBruijn, offsetOfHash, bothBytes, firstHalf, secondHalf Mem
	nibble, bitsInNibble                                     Mem
	minusOne, fromTheMiddle                                  Mem
}

func newTables() tables {
	var offsetOfHash [16]byte
	for column := range maxRows {
		offsetOfHash[uint16(deBruijn<<column)>>12] = byte(column * laneBytes)
	}
	same := func(name string, value uint16) Mem {
		return words(name, ymmLanes, func(int) uint16 { return value })
	}
	lookup := func(name string, table [16]byte) Mem {
		return words(name, ymmLanes, func(lane int) uint16 { return uint16(table[2*lane%16]) | uint16(table[2*lane%16+1])<<8 })
	}
	return tables{
		deBruijn:     same("deBruijn", deBruijn),
		offsetOfHash: lookup("offsetOfHash", offsetOfHash),
		bothBytes:    same("bothBytes", 0x0101),
		// Added to a byte offset in both bytes, these address the two bytes of
		// an entry in their half of a table, and set the top bits otherwise.
		firstHalf:    same("firstHalf", 0x7170),
		secondHalf:   same("secondHalf", 0xf1f0),
		nibble:       same("nibble", 0x0f0f),
		bitsInNibble: lookup("bitsInNibble", [16]byte{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4}),
		minusOne:     same("minusOne", 0xffff),
		// XOR with this makes the low half of a shuffle count from its top.
		fromTheMiddle: words("fromTheMiddle", ymmLanes, func(lane int) uint16 { return 0x0e0e * uint16(1-lane/halfLanes) }),
	}
}

// offsetOf writes the byte offset of each queen's column, in a table of words, to both bytes of its lane.
func (t tables) offsetOf(queen, offset Op) {
	hash := YMM()
	VPMULLW(t.deBruijn, queen, hash)
	VPSRLW(Imm(12), hash, hash)
	VMOVDQU(t.offsetOfHash, offset)
	VPSHUFB(hash, offset, offset)
	VPMULLW(t.bothBytes, offset, offset)
}

// lookup returns an emitter that reads the entry at each lane's offset from a
// table of 16 words. A byte shuffle reaches only 8, so it takes two.
func (t tables) lookup(offset Op) func(table Mem) Op {
	first, second := YMM(), YMM()
	VPADDB(t.firstHalf, offset, first)
	VPADDB(t.secondHalf, offset, second)
	return func(table Mem) Op {
		low, high := YMM(), YMM()
		VBROADCASTI128(table, low)
		VBROADCASTI128(table.Offset(halfBytes), high)
		VPSHUFB(first, low, low)
		VPSHUFB(second, high, high)
		VPOR(high, low, low)
		return low
	}
}

// popCount replaces each lane by the number of its bits.
func (t tables) popCount(v Op) Op {
	high, table := YMM(), YMM()
	VPSRLW(Imm(4), v, high)
	VPAND(t.nibble, high, high)
	VPAND(t.nibble, v, v)
	VMOVDQU(t.bitsInNibble, table)
	VPSHUFB(high, table, high)
	VPSHUFB(v, table, v)
	VPADDB(high, v, v)
	VPMADDUBSW(t.bothBytes, v, v)
	return v
}
