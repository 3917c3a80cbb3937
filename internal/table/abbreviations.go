package table

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"queens.test/queens.git/internal/text/printable"
)

// Abbreviations shortens long names, such as command lines. Each name gets a
// number of its own, which keeps apart those that differ only in the part left out.
type Abbreviations struct{ names []string }

func tag(i int) string { return fmt.Sprintf("[%d]", i+1) }

// Of returns name as plain text of at most that width.
func (a *Abbreviations) Of(name string, width int) string {
	name = printable.Line(name)
	if ansi.StringWidth(name) <= width {
		return name
	}
	i := slices.Index(a.names, name)
	if i < 0 {
		i, a.names = len(a.names), append(a.names, name)
	}
	room := width - len(tag(i)) - 1
	end := ansi.TruncateLeft(name, ansi.StringWidth(name)-room/2, "")
	return ansi.Truncate(name, room-ansi.StringWidth(end), "") + "…" + end + tag(i)
}

// Legend spells out each name that has been shortened, behind its number.
func (a *Abbreviations) Legend() []string {
	entries := make([]string, len(a.names))
	for i, name := range a.names {
		entries[i] = tag(i) + " " + name
	}
	return entries
}
