package report

import (
	"slices"

	"queens.test/queens.git/internal/table"
)

// A section is a table with a title. The columns that name a row come first.
type section struct {
	Title string
	table.Table
	Tones []tone // of each row

	keys int // how many columns name a row
	// grouped reports that the first column may become headings, each behind prefix.
	grouped bool
	prefix  string
	sparse  bool // the first column does not repeat itself
}

// columns returns columns of words followed by columns of figures.
func columns(words []string, figures ...string) []table.Column {
	var all []table.Column
	for i, title := range slices.Concat(words, figures) {
		all = append(all, table.Column{Title: title, Right: i >= len(words)})
	}
	return all
}

func (s *section) add(t tone, cells ...string) {
	s.Rows, s.Tones = append(s.Rows, cells), append(s.Tones, t)
}

func (s *section) embolden(row, column int) {
	if s.Bold == nil {
		s.Bold = make(map[table.Cell]bool)
	}
	s.Bold[table.Cell{Row: row, Column: column}] = true
}

func (s *section) minor(titles ...string) {
	for j, column := range s.Columns {
		s.Columns[j].Minor = slices.Contains(titles, column.Title)
	}
}

// where returns the indices of the columns that are wanted.
func (s section) where(wanted func(j int) bool) []int {
	var found []int
	for j := range s.Columns {
		if wanted(j) {
			found = append(found, j)
		}
	}
	return found
}

// only reports whether column j holds nothing but these cells.
func (s section) only(j int, cells ...string) bool {
	return !slices.ContainsFunc(s.Rows, func(row []string) bool { return !slices.Contains(cells, row[j]) })
}

// drop removes those of the columns in which no row has a figure.
func (s *section) drop(titles ...string) {
	s.Table = s.Pick(s.where(func(j int) bool {
		return !slices.Contains(titles, s.Columns[j].Title) || !s.only(j, none, "0", "")
	}))
}

// headed returns s with its first column as headings, if it is grouped.
func (s section) headed() section {
	if !s.grouped {
		return s
	}
	for _, row := range s.Rows {
		s.Headings = append(s.Headings, s.prefix+row[0])
	}
	s.Table = s.Pick(s.where(func(j int) bool { return j > 0 }))
	s.keys, s.grouped, s.sparse = s.keys-1, false, false
	return s
}

// flat returns s as it is shown with its first column.
func (s section) flat() section {
	s.Table = s.Pick(s.where(func(int) bool { return true }))
	for i := len(s.Rows) - 1; i > 0 && s.sparse; i-- {
		if s.Rows[i][0] == s.Rows[i-1][0] {
			s.Rows[i][0] = ""
		}
	}
	return s
}

// split returns the fewest copies of s that fit, each with the keys and an equal share of the figures.
func (s section) split(fits func(section) bool) []section {
	figures := s.where(func(j int) bool { return j >= s.keys })
	for count := 1; ; count++ {
		share := max(1, (len(figures)+count-1)/count)
		var parts []section
		for chunk := range slices.Chunk(figures, share) {
			part := s
			part.Table = s.Pick(append(s.where(func(j int) bool { return j < s.keys }), chunk...))
			parts = append(parts, part)
		}
		if share == 1 || !slices.ContainsFunc(parts, func(part section) bool { return !fits(part) }) {
			return parts
		}
	}
}
