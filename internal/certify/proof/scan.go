package proof

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"queens.test/queens.git/internal/files"
)

const (
	bufferSize = 64 << 10
	wordLength = 24 // more than any number has, as text or binary

	// These bound the memory that a step with no end can take.
	maxStepLiterals = 1 << 22
	maxStepIDs      = 1 << 24
)

var errLiteralLimit = fmt.Errorf("a literal is beyond the limit of ±%d", math.MaxInt32)

// A scanner reads what steps are made of: marks of deletion, and numbers. In a
// binary proof a number is doubled, plus 1 if negative, in groups of 7 bits.
type scanner struct {
	binary bool
	in     io.Reader
	err    error // of in
	buffer []byte
	unread []byte
}

func newScanner(in io.Reader, binary bool) *scanner {
	return &scanner{binary: binary, in: in, buffer: make([]byte, bufferSize)}
}

// fill makes a whole number unread, or all that is left.
func (s *scanner) fill() {
	for len(s.unread) < wordLength && s.err == nil {
		kept := copy(s.buffer, s.unread)
		var n int
		n, s.err = s.in.Read(s.buffer[kept:])
		s.unread = s.buffer[:kept+n]
	}
}

// more moves to the next mark or number. At the end it returns io.EOF.
func (s *scanner) more() error {
	for {
		s.fill()
		switch {
		case len(s.unread) == 0:
			return s.err
		case s.binary:
			return nil
		case isSpace(s.unread[0]):
			s.unread = s.unread[1:]
		case isComment(s.unread):
			s.skipLine()
		default:
			return nil
		}
	}
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

// isComment also takes PicoSAT's header for one.
func isComment(text []byte) bool { return text[0] == 'c' || bytes.HasPrefix(text, []byte("%RUP")) }

func (s *scanner) skipLine() {
	for ; len(s.unread) > 0; s.fill() {
		if end := bytes.IndexAny(s.unread, "\r\n"); end >= 0 {
			s.unread = s.unread[end:]
			return
		}
		s.unread = nil
	}
}

// deletion reads the mark that says whether a step deletes. In text a lemma has none.
func (s *scanner) deletion() (bool, error) {
	if err := s.more(); err != nil {
		return false, err
	}
	mark := s.unread[0]
	switch {
	case s.binary && mark != 'a' && mark != 'd':
		return false, flawf("a binary step begins with the byte %#02x, not with a or d", mark)
	case s.binary || string(s.word()) == "d":
		s.unread = s.unread[1:]
		return mark == 'd', nil
	}
	return false, nil
}

func (s *scanner) word() []byte {
	end := 0
	for end < min(len(s.unread), wordLength) && !isSpace(s.unread[end]) {
		end++
	}
	return s.unread[:end]
}

func (s *scanner) number() (int64, error) {
	if !s.binary {
		return s.textNumber()
	}
	code, err := s.code()
	if code == 1 {
		return 0, flaw("a binary number is -0")
	}
	return signed(code), err
}

func signed(code uint64) int64 { return int64(code/2) * (1 - 2*int64(code%2)) }

// code reads a binary number as it is written.
func (s *scanner) code() (uint64, error) {
	s.fill()
	code, width := binary.Uvarint(s.unread)
	switch {
	case width == 0 && s.err != nil:
		return 0, s.err
	case width <= 0:
		return 0, flaw("a binary number is longer than 64 bits")
	}
	s.unread = s.unread[width:]
	return code, nil
}

func (s *scanner) textNumber() (int64, error) {
	if n, width := plainNumber(s.unread); width > 0 {
		s.unread = s.unread[width:]
		return n, nil
	}
	if err := s.more(); err != nil {
		return 0, err
	}
	word := s.word()
	if len(word) == len(s.unread) && s.err != nil && s.err != io.EOF {
		return 0, s.err
	}
	s.unread = s.unread[len(word):]
	n, err := strconv.ParseInt(string(word), 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("the number %s is beyond the limit of 64 bits", word)
	case bytes.IndexByte(word, 0) >= 0:
		return 0, files.ErrZeroBytes
	case err != nil || len(word) == wordLength || n == 0 && len(word) > 1:
		return 0, flawf("%q is not a number", word)
	}
	return n, nil
}

// plainNumber is the fast path for a number that is not 0, with one space
// after it, which the width includes. For anything else the width is 0.
func plainNumber(text []byte) (n int64, width int) {
	const safeDigits = 18
	if len(text) < wordLength {
		return 0, 0
	}
	start, sign := 0, int64(1)
	if text[0] == '-' {
		start, sign = 1, -1
	}
	end := start
	for ; end < safeDigits && text[end]-'0' <= 9; end++ {
		n = 10*n + int64(text[end]-'0')
	}
	if n == 0 || text[end] != ' ' {
		return 0, 0
	}
	return sign * n, end + 1
}

// literals appends the numbers up to a 0.
func (s *scanner) literals(lits []int32) ([]int32, error) {
	for {
		n, err := s.number()
		switch {
		case err != nil || n == 0:
			return lits, insideStep(err)
		case n > math.MaxInt32 || n < -math.MaxInt32:
			return nil, errLiteralLimit
		case len(lits) == maxStepLiterals:
			return nil, fmt.Errorf("it has more than the limit of %d literals", maxStepLiterals)
		}
		lits = append(lits, int32(n))
	}
}

// ids appends the numbers up to a 0.
func (s *scanner) ids(ids []int64) ([]int64, error) {
	for {
		n, err := s.number()
		switch {
		case err != nil || n == 0:
			return ids, insideStep(err)
		case len(ids) == maxStepIDs:
			return nil, fmt.Errorf("it names more than the limit of %d clauses", maxStepIDs)
		}
		ids = append(ids, n)
	}
}

func insideStep(err error) error {
	if err == io.EOF {
		return flaw("the proof is cut short inside a step")
	}
	return err
}
