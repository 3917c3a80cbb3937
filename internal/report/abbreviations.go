package report

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

// abbreviations shortens names. Each gets a number of its own, which keeps
// apart those that differ only in the part left out.
type abbreviations struct{ names []string }

func tag(i int) string { return fmt.Sprintf("[%d]", i+1) }

// of returns name as plain text of at most that width.
func (a *abbreviations) of(name string, width int) string {
	name = printable.Line(name)
	if table.Width(name) <= width {
		return name
	}
	i := slices.Index(a.names, name)
	if i < 0 {
		i, a.names = len(a.names), append(a.names, name)
	}
	room := width - len(tag(i)) - 1
	end := ansi.TruncateLeft(name, table.Width(name)-room/2, "")
	return ansi.Truncate(name, room-table.Width(end), "") + "…" + end + tag(i)
}

// legend spells out the shortened names.
func (a *abbreviations) legend(width int) []string {
	var lines []string
	for i, name := range a.names {
		lines = append(lines, wrap(tag(i)+" ", indent, name, width)...)
	}
	return lines
}
