package render

import (
	"slices"

	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/table"
)

const (
	minNameRoom   = 24 // the least width worth giving to the names of a row together
	maxTitleWidth = 24
)

// fit makes s narrow enough for a terminal. It tries, in this order: narrow
// gutters, the first column as headings, shortened names, and several tables.
func fit(s content.Section, width int, short *table.Abbreviations) []layout {
	whole := flat(s)
	whole.tighten(width)
	if whole.TextWidth() > width && s.Keys > 0 {
		whole = headed(s)
		whole.tighten(width)
	}
	if whole.TextWidth() <= width || s.Keys == 0 {
		return []layout{whole}
	}
	for j, column := range whole.Columns {
		whole.Columns[j].Title = short.Of(column.Title, maxTitleWidth)
	}
	room := func(part layout) int { return width - part.TextWidth() + total(part.keyWidths()) }
	parts := whole.split(func(part layout) bool { return room(part) >= min(minNameRoom, total(part.keyWidths())) })
	for i := range parts {
		part := &parts[i]
		part.tighten(width)
		if part.TextWidth() > width {
			part.shortenKeys(max(room(*part), minNameRoom), short)
		}
	}
	return parts
}

// tighten narrows the gutters if the table is too wide with the usual ones.
func (l *layout) tighten(width int) {
	l.Compact = false
	l.Compact = l.TextWidth() > width
}

// split returns the fewest tables that fit, each with the keys and an equal share of the figures.
func (l layout) split(fits func(layout) bool) []layout {
	figures := len(l.Columns) - l.Keys
	for count := 1; ; count++ {
		share := max(1, (figures+count-1)/count)
		var parts []layout
		for first := l.Keys; first < len(l.Columns); first += share {
			part := l
			part.Table = l.Where(func(j int) bool { return j < l.Keys || first <= j && j < first+share })
			parts = append(parts, part)
		}
		if share == 1 || !slices.ContainsFunc(parts, func(part layout) bool { return !fits(part) }) {
			return parts
		}
	}
}

func (l layout) keyWidths() []int {
	widths := make([]int, l.Keys)
	for j := range widths {
		widths[j] = table.Table{Columns: l.Columns, Rows: l.Rows}.Pick([]int{j}).TextWidth()
	}
	return widths
}

// shortenKeys takes from the widest names until all fit the room together.
func (l layout) shortenKeys(room int, short *table.Abbreviations) {
	widths := l.keyWidths()
	for limit := room; total(widths) > room; limit-- {
		for j := range widths {
			widths[j] = min(widths[j], limit)
		}
	}
	for _, row := range l.Rows {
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
