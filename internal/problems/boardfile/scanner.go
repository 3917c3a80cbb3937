package boardfile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner splits a .param file into words and punctuation, without comments.
type scanner struct {
	token string // empty at the end
	line  int    // of the token, or at the end of the last one
	rest  string
}

func newScanner(text string) *scanner {
	s := &scanner{line: 1, rest: text}
	s.next()
	return s
}

func (s *scanner) next() {
	line := s.line
	for s.token = ""; s.rest != ""; {
		char, width := utf8.DecodeRuneInString(s.rest)
		switch {
		case char == '\n':
			line++
		case unicode.IsSpace(char):
		case isComment(s.rest[:min(2, len(s.rest))]):
			width = s.lineLength()
		default:
			width = max(width, len(s.rest)-len(strings.TrimLeftFunc(s.rest, inWord)))
			s.token, s.rest, s.line = s.rest[:width], s.rest[width:], line
			return
		}
		s.rest = s.rest[width:]
	}
}

// inWord keeps "8.5" and "1-2" whole, so that they are refused whole.
func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' || r == '+' || r == '_'
}

func (s *scanner) lineLength() int {
	line, _, _ := strings.Cut(s.rest, "\n")
	return len(line)
}

// accept moves past the token if it is want, in either case.
func (s *scanner) accept(want string) bool {
	if !strings.EqualFold(s.token, want) {
		return false
	}
	s.next()
	return true
}

func (s *scanner) unexpected(expected string) error {
	if s.token == "" {
		return errorAt(s.line, "the file is cut short: expected %s", expected)
	}
	return errorAt(s.line, "expected %s, found %.40q", expected, s.token)
}
