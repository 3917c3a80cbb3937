// Package printable keeps users' text from steering a terminal.
package printable

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Line returns s as one line of visible characters. Control characters,
// direction marks and invalid UTF-8 are spelt out as in Go, such as \n and \x1b.
func Line(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	var text strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&text, `\x%02x`, s[0])
		case strconv.IsGraphic(r):
			text.WriteRune(r)
		default:
			text.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
		s = s[size:]
	}
	return text.String()
}

// Lines is [Line] for a message, which keeps its line breaks and tabs.
func Lines(s string) string {
	var text strings.Builder
	for {
		i := strings.IndexAny(s, "\n\t")
		if i < 0 {
			return text.String() + Line(s)
		}
		text.WriteString(Line(s[:i]) + s[i:i+1])
		s = s[i+1:]
	}
}
