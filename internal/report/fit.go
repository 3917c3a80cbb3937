package report

import (
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/phrase"
)

const (
	minNameRoom   = 24 // the least width worth giving to the names of a row together
	maxTitleWidth = 24
)

// fit gives up one comfort after another until s fits the page: the wide
// gutters, the first column, the full names, and being one table.
func fit(s section, width int, short *phrase.Abbreviations) []section {
	if flat := s.flat(); tighten(&flat, width) || s.keys == 0 {
		return []section{flat}
	}
	if s = s.headed().flat(); tighten(&s, width) {
		return []section{s}
	}
	s.shortenTitles(short)
	room := func(part section) int { return width - part.TextWidth() + total(part.keyWidths()) }
	parts := s.split(func(part section) bool { return room(part) >= min(minNameRoom, total(part.keyWidths())) })
	for i := range parts {
		if part := &parts[i]; !tighten(part, width) {
			part.shortenKeys(max(room(*part), minNameRoom), short)
		}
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

func (s section) keyWidths() []int {
	widths := make([]int, s.keys)
	for j := range widths {
		widths[j] = table.Table{Columns: s.Columns, Rows: s.Rows}.Pick([]int{j}).TextWidth()
	}
	return widths
}

func (s section) shortenTitles(short *phrase.Abbreviations) {
	for j, column := range s.Columns {
		s.Columns[j].Title = short.Of(column.Title, maxTitleWidth)
	}
}

// shortenKeys takes from the widest names until all fit the room together.
func (s section) shortenKeys(room int, short *phrase.Abbreviations) {
	widths := s.keyWidths()
	for limit := room; total(widths) > room; limit-- {
		for j := range widths {
			widths[j] = min(widths[j], limit)
		}
	}
	for _, row := range s.Rows {
		for j, width := range widths {
			row[j] = short.Of(row[j], width)
		}
	}
}

func total(numbers []int) (sum int) {
	for _, n := range numbers {
		sum += n
	}
	return sum
}
