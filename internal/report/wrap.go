package report

import (
	"slices"
	"strings"

	"queens.test/queens.git/internal/report/table"
)

// wrap returns text as plain lines within the width, the first behind first
// and the others behind rest.
func wrap(first, rest, text string, width int) []string {
	var lines []string
	text = table.Plain(text)
	for prefix := first; text != "" || lines == nil; prefix = rest {
		line := head(text, width-len(prefix))
		if space := strings.LastIndexByte(line, ' '); line != text && space > 0 && text[len(line)] != ' ' {
			line = line[:space]
		}
		lines, text = append(lines, prefix+line), strings.TrimLeft(text[len(line):], " ")
	}
	return lines
}

// head returns the longest start of s that fits the width.
func head(s string, width int) string {
	for i, r := range s {
		if width -= runeWidth(r); width < 0 {
			return s[:i]
		}
	}
	return s
}

// tail returns the longest end of s that fits the width.
func tail(s string, width int) string {
	runes := []rune(s)
	for i, r := range slices.Backward(runes) {
		if width -= runeWidth(r); width < 0 {
			return string(runes[i+1:])
		}
	}
	return s
}

// runeWidth counts a combining character as one column, since some widen what they follow.
func runeWidth(r rune) int { return max(1, table.Width(string(r))) }
