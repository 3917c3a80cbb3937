package table

import (
	"io"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"

	"queens.test/queens.git/internal/text/printable"
)

// Markdown writes t as a table of GitHub Flavored Markdown.
func (t Table) Markdown(w io.Writer) error {
	cells := t.escaped(EscapeMarkdown) // tablewriter escapes nothing
	t.embolden(cells, "**", "**")
	return writeLines(w, t.render(cells, tablewriter.WithRenderer(renderer.NewMarkdown())))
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
