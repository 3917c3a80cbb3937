package render

import (
	"bytes"
	"fmt"

	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/table"
)

// Markdown writes d in GitHub's dialect. It starts every line with words of its own, because
// table.EscapeMarkdown makes text safe only within a line.
func Markdown(out *bytes.Buffer, d content.Document) error {
	fmt.Fprintf(out, "**%s**\n\n", d.Conclusion)
	for _, line := range d.Answers {
		fmt.Fprintf(out, "- %s\n", table.EscapeMarkdown(line))
	}
	if len(d.Answers) > 0 {
		out.WriteByte('\n')
	}
	for _, s := range d.Sections() {
		fmt.Fprintf(out, "### %s\n\n", table.EscapeMarkdown(s.Title))
		if err := flat(s).Markdown(out); err != nil {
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
			fmt.Fprintf(out, "%s\n\n```text\n%s```\n\n", table.EscapeMarkdown(e.Caption), draw.Marked(e.Problem, e.Queens, e.Marks, false))
		}
	}
	out.WriteString("### Notes\n\n")
	for _, note := range d.AllNotes() {
		fmt.Fprintf(out, "- %s\n", table.EscapeMarkdown(note))
	}
	for _, f := range d.Origin {
		fmt.Fprintf(out, "- %s: %s\n", f.Name, table.EscapeMarkdown(f.Value))
	}
	return nil
}
