package report

import (
	"fmt"
	"slices"

	"queens.test/queens.git/internal/table"
)

// abbreviations shortens names. Each gets a number of its own, which keeps
// apart those that differ only in the part left out.
type abbreviations struct{ names []string }

func tag(i int) string { return fmt.Sprintf("[%d]", i+1) }

// of returns name as plain text of at most that width.
func (a *abbreviations) of(name string, width int) string {
	name = table.Plain(name)
	if table.Width(name) <= width {
		return name
	}
	i := slices.Index(a.names, name)
	if i < 0 {
		i, a.names = len(a.names), append(a.names, name)
	}
	room := width - len(tag(i)) - 1
	end := tail(name, room/2)
	return head(name, room-table.Width(end)) + "…" + end + tag(i)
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
