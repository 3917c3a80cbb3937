package table

import (
	"io"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"queens.test/queens.git/internal/text/printable"
)

// Text writes t for a terminal.
func (t Table) Text(w io.Writer) error { return writeLines(w, t.Lines()) }

// Lines returns what [Table.Text] writes: a line of titles, a rule, and one line a row.
func (t Table) Lines() []string {
	cells := t.escaped(printable.Line)
	if t.Color {
		t.embolden(cells, "\x1b[1m", "\x1b[22m")
	}
	style := renderer.NewBlueprint(tw.Rendition{
		Borders: tw.BorderNone,
		Symbols: tw.NewSymbolCustom("gutters").WithRow("-").WithColumn(t.gutter()).WithCenter(t.gutter()),
	})
	return t.render(cells, tablewriter.WithRenderer(style), tablewriter.WithPadding(tw.PaddingNone))
}

// TextWidth returns the width of what [Table.Text] writes, without the cost of rendering it.
func (t Table) TextWidth() int {
	widest := make([]int, len(t.Columns))
	for _, line := range t.escaped(printable.Line) {
		for j, cell := range line {
			widest[j] = max(widest[j], Width(cell))
		}
	}
	total := len(t.gutter()) * max(0, len(t.Columns)-1)
	for _, width := range widest {
		total += width
	}
	return total
}

func (t Table) gutter() string {
	if t.Compact {
		return " "
	}
	return "  "
}

// render has tablewriter lay out the titles and the rows in a style, and returns the lines.
func (t Table) render(cells [][]string, style ...tablewriter.Option) []string {
	var alignment tw.CellAlignment
	for _, column := range t.Columns {
		align := tw.AlignLeft
		if column.Right {
			align = tw.AlignRight
		}
		alignment.PerColumn = append(alignment.PerColumn, align)
	}
	var text strings.Builder
	writer := tablewriter.NewTable(&text, append(style,
		tablewriter.WithHeaderAlignmentConfig(alignment),
		tablewriter.WithRowAlignmentConfig(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off), // or the title v1.5.3 becomes V 1 . 5 . 3
		tablewriter.WithEastAsian(tw.Off),        // or the width of × depends on the locale
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithTrimLine(tw.Off),
	)...)
	writer.Header(cells[0])
	// Rows of strings cannot be refused, and a Builder cannot fail. That is also why the
	// caller's writer is not passed in: tablewriter would not report its errors.
	_ = writer.Bulk(cells[1:])
	_ = writer.Render()

	var lines []string
	for line := range strings.Lines(text.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return lines
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}
