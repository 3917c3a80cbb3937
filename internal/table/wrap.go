package table

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"queens.test/queens.git/internal/text/printable"
)

// Wrap returns text as plain lines within the width, the first behind first
// and the others behind rest.
func Wrap(first, rest, text string, width int) []string {
	var lines []string
	text = printable.Line(text)
	for prefix := first; text != "" || lines == nil; prefix = rest {
		line := ansi.Truncate(text, width-len(prefix), "")
		if space := strings.LastIndexByte(line, ' '); line != text && space > 0 && text[len(line)] != ' ' {
			line = line[:space]
		}
		lines, text = append(lines, prefix+line), strings.TrimLeft(text[len(line):], " ")
	}
	return lines
}
