package table

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Plain returns s as one line that cannot steer a terminal. Control characters,
// direction marks and invalid UTF-8 are spelt out as in Go, such as \n and \x1b.
func Plain(s string) string {
	if printableASCII(s) {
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

// Width returns how many columns of a terminal the plain text s takes. It is
// the same in every locale.
func Width(s string) int { return ansi.StringWidth(s) }

func printableASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' })
}
