package report

import (
	"bytes"
	"fmt"
	"slices"

	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/table"
)

// writeMarkdown starts every line with words of its own, because
// table.EscapeMarkdown makes text safe only within a line.
func writeMarkdown(out *bytes.Buffer, d document) error {
	fmt.Fprintf(out, "**%s**\n\n", d.Conclusion)
	for _, line := range d.Answers {
		fmt.Fprintf(out, "- %s\n", table.EscapeMarkdown(line))
	}
	if len(d.Answers) > 0 {
		out.WriteByte('\n')
	}
	for _, s := range slices.Concat(d.Overview, d.Details) {
		fmt.Fprintf(out, "### %s\n\n", table.EscapeMarkdown(s.Title))
		if err := s.flat().Markdown(out); err != nil {
			return err
		}
		out.WriteByte('\n')
	}
	if len(d.Findings) > 0 {
		out.WriteString("### Findings\n\n")
	}
	for _, f := range d.Findings {
		fmt.Fprintf(out, "**%s**", table.EscapeMarkdown(f.Headline))
		for _, line := range f.Lines {
			out.WriteString("<br>" + table.EscapeMarkdown(line))
		}
		out.WriteString("\n\n")
		for _, e := range f.Exhibits {
			fmt.Fprintf(out, "%s\n\n```text\n%s```\n\n", table.EscapeMarkdown(e.Caption), draw.Marked(e.problem, e.queens, e.marks, false))
		}
	}
	out.WriteString("### Notes\n\n")
	for _, note := range d.Notes {
		fmt.Fprintf(out, "- %s\n", table.EscapeMarkdown(note))
	}
	for _, f := range d.Origin {
		fmt.Fprintf(out, "- %s: %s\n", f.Name, table.EscapeMarkdown(f.Value))
	}
	return nil
}
