package report

import (
	"slices"

	"queens.test/queens.git/internal/report/table"
)

// minNameRoom is the least width worth giving to the engine and the encoding together.
const minNameRoom = 24

// A fitted section is no wider than the page.
type fitted struct {
	section
	headings []string // the problem of each row, where it has no column
}

// fit gives up one comfort after another until s fits the page: the wide
// gutters, the problem's column, the full names, and being one table.
func fit(s section, width int, short *abbreviations) []fitted {
	if tighten(&s, width) || !s.byContender {
		return []fitted{{section: s}}
	}
	var headings []string
	if s.byProblem {
		for _, row := range s.Rows {
			headings = append(headings, row[0])
		}
		s = s.with(0, 1, len(s.Columns))
	}
	var parts []fitted
	for _, part := range fitNames(s, width, short) {
		parts = append(parts, fitted{part, headings})
	}
	return parts
}

// tighten chooses the gutters of s, and reports whether it then fits.
func tighten(s *section, width int) bool {
	s.Compact = false
	if s.TextWidth() <= width {
		return true
	}
	s.Compact = true
	return s.TextWidth() <= width
}

// fitNames fits a section that starts with the engine and the encoding.
func fitNames(s section, width int, short *abbreviations) []section {
	const names = 2
	if tighten(&s, width) {
		return []section{s}
	}
	engine, encoding := s.with(0, 0, 1).TextWidth(), s.with(0, 1, 2).TextWidth()
	room := width - (s.TextWidth() - engine - encoding)
	if figures := len(s.Columns) - names; room < minNameRoom && figures > 1 {
		middle := names + figures/2
		return append(fitNames(s.with(names, names, middle), width, short), fitNames(s.with(names, middle, len(s.Columns)), width, short)...)
	}
	room = max(room, minNameRoom)
	engine = min(engine, max(room/2, room-encoding))
	s = s.with(0, 0, len(s.Columns))
	for _, row := range s.Rows {
		row[0], row[1] = short.of(row[0], engine), short.of(row[1], room-engine)
	}
	return []section{s}
}

// with returns a copy of s that has its first keep columns, and those from start up to end.
func (s section) with(keep, start, end int) section {
	rows := make([][]string, len(s.Rows))
	for i, row := range s.Rows {
		rows[i] = slices.Concat(row[:keep], row[start:end])
	}
	s.Table = table.Table{Columns: slices.Concat(s.Columns[:keep], s.Columns[start:end]), Rows: rows, Compact: s.Compact}
	return s
}
