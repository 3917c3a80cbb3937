package cnf

import (
	"encoding/binary"
	"math/bits"
)

// plainClauses reads on through the buffer for as long as it has only literals,
// each followed by a space or a line's end. That is nearly all of nearly every
// file. Anything else is left to the word-by-word reader, and so is every error.
func (p *parser) plainClauses() {
	const longest = len("-123456789\r\n")
	text, _ := p.in.Peek(p.in.Buffered())
	at := 0
	for at+longest <= len(text) && len(p.clause) < maxClause {
		word := (*[longest]byte)(text[at:])
		var minus int
		if word[0] == '-' {
			minus = 1
		}
		v, digits := leadingDigits(binary.LittleEndian.Uint64(word[minus:]))
		end := minus + digits
		if digits == 8 && word[end]-'0' <= 9 {
			v, end = 10*v+Lit(word[end]-'0'), end+1
		}
		if word[end] == '\r' && word[end+1] == '\n' {
			end++
		}
		if digits == 0 || v > MaxVar || int(v) < minus || word[end] != ' ' && word[end] != '\n' {
			break
		}
		if len(p.clause) == 0 {
			p.clauseLine = p.line
		}
		if v == 0 {
			p.endClause()
		} else {
			p.clause, p.literalLine = append(p.clause, v*Lit(1-2*minus)), p.line
		}
		if word[end] == '\n' {
			p.line++
		}
		at += end + 1
	}
	_, _ = p.in.Discard(at) // It cannot fail, since these bytes are in the buffer.
}

// leadingDigits returns the number that eight bytes start with, the first byte
// lowest, and how many digits it has. It has no branch to mispredict.
func leadingDigits(text uint64) (number Lit, digits int) {
	const each = 0x0101010101010101
	values := text ^ '0'*each
	notDigit := (values + (0x80-10)*each | values) & (0x80 * each)
	digits = bits.TrailingZeros64(notDigit) / 8
	values <<= 64 - 8*digits
	// Neighbours are joined into twos, fours and then all eight.
	values = values * (1 + 10<<8) >> 8 & 0x00ff00ff00ff00ff
	values = values * (1 + 100<<16) >> 16 & 0x0000ffff0000ffff
	return Lit(values * (1 + 10000<<32) >> 32), digits
}
