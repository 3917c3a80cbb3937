// Package render lays out a [content.Document] for a terminal, or as Markdown,
// LaTeX or HTML. Each format has one file, and escapes every string that it writes.
package render

import (
	"queens.test/queens.git/internal/report/content"
)

// A layout is a section as it will be shown.
type layout struct {
	content.Section
	headings []string // of each row, if the first column has been turned into headings
}

// flat returns s with all its columns. Its cells are copies, which may be changed.
func flat(s content.Section) layout {
	s.Table = s.Where(func(int) bool { return true })
	for i := len(s.Rows) - 1; i > 0 && s.Sparse; i-- {
		if s.Rows[i][0] == s.Rows[i-1][0] {
			s.Rows[i][0] = ""
		}
	}
	return layout{Section: s}
}

// headed returns s with its first column as headings, if it is grouped.
func headed(s content.Section) layout {
	if !s.Grouped {
		return flat(s)
	}
	l := layout{Section: s}
	for _, row := range s.Rows {
		l.headings = append(l.headings, s.Prefix+row[0])
	}
	l.Table, l.Keys = s.Where(func(j int) bool { return j > 0 }), s.Keys-1
	return l
}

// Heading returns the heading that starts at a row, or "".
func (l layout) Heading(row int) string {
	if l.headings == nil || row > 0 && l.headings[row] == l.headings[row-1] {
		return ""
	}
	return l.headings[row]
}
