package content

import (
	"slices"

	"queens.test/queens.git/internal/table"
)

// A Section is a table with a title. The columns that name a row come first.
type Section struct {
	Title string
	table.Table
	Tones []Tone   // of each row
	Notes []string // what a reader needs to understand the table, each mark included

	Keys int // how many columns name a row
	// Grouped allows the first column to become headings, each behind Prefix, where room is short.
	Grouped bool
	Prefix  string
	Sparse  bool // the first column is left blank where it repeats
}

// columns returns columns of words followed by columns of figures.
func columns(words []string, figures ...string) []table.Column {
	var all []table.Column
	for i, title := range slices.Concat(words, figures) {
		all = append(all, table.Column{Title: title, Right: i >= len(words)})
	}
	return all
}

func (s *Section) add(t Tone, cells ...string) {
	s.Rows, s.Tones = append(s.Rows, cells), append(s.Tones, t)
}

// note adds a note once.
func (s *Section) note(text string) {
	if !slices.Contains(s.Notes, text) {
		s.Notes = append(s.Notes, text)
	}
}

// emboldenLast makes some cells of the last row bold.
func (s *Section) emboldenLast(columns ...int) {
	if s.Bold == nil {
		s.Bold = make(map[table.Cell]bool)
	}
	for _, column := range columns {
		s.Bold[table.Cell{Row: len(s.Rows) - 1, Column: column}] = true
	}
}

// dropIdle removes those of the named columns that hold nothing but zeros and dashes.
func (s *Section) dropIdle(titles ...string) {
	s.Table = s.Where(func(j int) bool {
		hasFigure := func(row []string) bool { return row[j] != none && row[j] != "0" }
		return !slices.Contains(titles, s.Columns[j].Title) || slices.ContainsFunc(s.Rows, hasFigure)
	})
}
