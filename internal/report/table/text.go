package table

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// Text writes t for a terminal: a line of titles, a rule, and one line a row.
func (t Table) Text(w io.Writer) error {
	if len(t.Columns) == 0 {
		return nil
	}
	lines := t.escaped(Plain)
	var rule []string
	for _, width := range widths(lines) {
		rule = append(rule, strings.Repeat("-", width))
	}
	// tablewriter hides write errors, so it gets a buffer. The titles go in as
	// a row, which it leaves as it is.
	var rendered bytes.Buffer
	writer := t.newWriter(&rendered)
	for _, line := range slices.Insert(lines, 1, rule) {
		if err := writer.Append(line); err != nil {
			return err
		}
	}
	if err := writer.Render(); err != nil {
		return err
	}
	trimmed := make([]byte, 0, rendered.Len())
	for line := range bytes.Lines(rendered.Bytes()) {
		trimmed = append(append(trimmed, bytes.TrimRight(line, " \n")...), '\n')
	}
	_, err := w.Write(trimmed)
	return err
}

// TextWidth returns the width of what [Table.Text] writes.
func (t Table) TextWidth() int {
	total := len(t.gutter()) * max(0, len(t.Columns)-1)
	for _, width := range widths(t.escaped(Plain)) {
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

func (t Table) newWriter(w io.Writer) *tablewriter.Table {
	var alignment tw.CellAlignment
	for _, column := range t.Columns {
		align := tw.AlignLeft
		if column.Right {
			align = tw.AlignRight
		}
		alignment.PerColumn = append(alignment.PerColumn, align)
	}
	return tablewriter.NewTable(w,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithEastAsian(tw.Off), // or widths follow the locale
		tablewriter.WithPadding(tw.Padding{Right: t.gutter(), Overwrite: true}),
		tablewriter.WithRowAlignmentConfig(alignment),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithTrimLine(tw.Off),
	)
}
