package solveroutput

import (
	"bufio"
	"bytes"
	"io"

	"queens.test/queens.git/internal/files"
)

const (
	headLength  = 120     // how much of a line is quoted
	pieceLength = 4 << 20 // how much of a line is held at once
)

// A lineReader reads lines of any length in bounded memory: a long one comes
// in pieces that end between words. A line ends in LF, CRLF or CR.
type lineReader struct {
	*bufio.Scanner
	number    int
	continued bool // this piece is not the first of its line
	ended     bool // this piece is followed by a line end
	cutOff    bool // the input ends in this piece

	afterCR  bool
	searched int // bytes that are known to hold no line end
}

func newLineReader(r io.Reader) (*lineReader, error) {
	text, err := files.Text(r)
	l := &lineReader{Scanner: bufio.NewScanner(text), ended: true}
	l.Buffer(nil, 2*pieceLength)
	l.Split(l.split)
	return l, err
}

func (l *lineReader) split(data []byte, atEOF bool) (advance int, piece []byte, err error) {
	start := 0
	if l.afterCR && bytes.HasPrefix(data, []byte("\n")) {
		start = 1
	}
	end := lineEnd(data, max(start, l.searched))
	ended := end < len(data)
	switch {
	case ended:
		advance = end + 1
	case atEOF && end > start:
		advance = end
	case end >= pieceLength:
		if space := bytes.LastIndexAny(data, " \t"); space > start {
			end = space
		}
		advance = end
	default:
		l.searched = end
		return 0, nil, nil
	}
	l.continued = !l.ended
	if !l.continued {
		l.number++
	}
	l.ended, l.cutOff = ended, atEOF && !ended
	l.afterCR, l.searched = ended && data[end] == '\r', 0
	return advance, data[start:end], nil
}

// lineEnd returns the place of the first CR or LF from start on, or len(data).
func lineEnd(data []byte, start int) int {
	end := len(data)
	for _, b := range []byte{'\n', '\r'} {
		if i := bytes.IndexByte(data[start:end], b); i >= 0 {
			end = start + i
		}
	}
	return end
}

// head returns the beginning of the line.
func (l *lineReader) head() string {
	line := bytes.TrimSpace(l.Bytes())
	return string(bytes.TrimSpace(line[:min(len(line), headLength)]))
}

func (l *lineReader) fault(cause string) *SyntaxError {
	return &SyntaxError{Line: l.number, Text: l.head(), Cause: cause}
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\f' || b == '\v' }

// cutWord splits off the first word of text, which is empty if there is none.
func cutWord(text []byte) (word, rest []byte) {
	start := 0
	for start < len(text) && isSpace(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}
