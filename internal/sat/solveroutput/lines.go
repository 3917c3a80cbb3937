package solveroutput

import (
	"bufio"
	"io"
	"strings"
)

const (
	headLength = 120 // how much of a line is kept, to recognise and to quote it
	wordLength = 24  // more than any literal has
)

// A lineReader reads lines of any length word by word, in constant memory.
// A line ends in LF, CRLF or CR.
type lineReader struct {
	in      *bufio.Reader
	err     error // io.EOF once the input has ended
	number  int
	head    []byte
	long    bool // the line goes on beyond head
	ended   bool
	afterCR bool
	word    []byte
}

// nextLine moves to the next line, and reports whether there may be one.
func (l *lineReader) nextLine() bool {
	if l.err != nil {
		return false
	}
	l.number++
	l.head, l.long, l.ended = l.head[:0], false, false
	return true
}

// nextByte returns false at the end of the line.
func (l *lineReader) nextByte() (b byte, ok bool) {
	for !l.ended {
		b, l.err = l.in.ReadByte()
		afterCR := l.afterCR
		l.afterCR = b == '\r'
		switch {
		case b == '\n' && afterCR:
		case b == '\n' || b == '\r' || l.err != nil:
			l.ended = true
		case len(l.head) == headLength:
			l.long = l.long || !isSpace(b)
			return b, true
		case len(l.head) > 0 || !isSpace(b):
			l.head = append(l.head, b)
			return b, true
		}
	}
	return 0, false
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\f' || b == '\v' }

// nextWord returns the next word of the line, or nothing at its end. The word
// is valid until the next call. An overlong word comes in pieces.
func (l *lineReader) nextWord() []byte {
	l.word = l.word[:0]
	for len(l.word) < wordLength {
		b, ok := l.nextByte()
		if ok && !isSpace(b) {
			l.word = append(l.word, b)
		} else if !ok || len(l.word) > 0 {
			break
		}
	}
	return l.word
}

// text skips the rest of the line, and returns its beginning.
func (l *lineReader) text() string {
	for !l.ended {
		l.nextByte()
	}
	return strings.TrimSpace(string(l.head))
}

// cutOff reports whether the input ended in the middle of this line.
func (l *lineReader) cutOff() bool { return l.err == io.EOF }

func (l *lineReader) fault(cause string) *SyntaxError {
	for !l.ended && !l.long {
		l.nextByte()
	}
	return &SyntaxError{Line: l.number, Text: strings.TrimSpace(string(l.head)), Cause: cause}
}
