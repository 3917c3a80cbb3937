package table

import (
	"io"
	"slices"
	"strings"

	"queens.test/queens.git/internal/text/printable"
)

// Markdown writes t as a table of GitHub Flavored Markdown.
func (t Table) Markdown(w io.Writer) error {
	lines := t.escaped(EscapeMarkdown)
	t.embolden(lines, "**", "**")
	width := widths(lines)
	rule := make([]string, len(t.Columns))
	for j, column := range t.Columns {
		width[j] = max(width[j], 3)
		rule[j] = strings.Repeat("-", width[j])
		if column.Right {
			rule[j] = rule[j][1:] + ":"
		}
	}
	var text []string
	for _, row := range slices.Insert(lines, 1, rule) {
		text = append(text, "| "+t.aligned(row, width, " | ")+" |")
	}
	return writeLines(w, text)
}

// EscapeMarkdown returns Markdown that shows s within a line, with no
// emphasis, code, mathematics, link or HTML.
func EscapeMarkdown(s string) string {
	s = printable.Line(s)
	var text strings.Builder
	for i, r := range s {
		startsLink := strings.HasPrefix(s[i:], "://") || strings.HasSuffix(s[:i+1], "www.")
		switch {
		case r == '<':
			text.WriteString("&lt;")
		case r == '>':
			text.WriteString("&gt;")
		case r == '&':
			text.WriteString("&amp;")
		case startsLink || strings.ContainsRune("\\`*_[]|~$#", r):
			text.WriteString(`\` + string(r))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}
