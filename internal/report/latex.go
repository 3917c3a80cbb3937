package report

import (
	"bytes"
	"slices"
	"strings"
)

// writeLaTeX writes tables to \input, and all else as comments: the caption is the author's.
func writeLaTeX(out *bytes.Buffer, d document) error {
	// Wrapping keeps a long command within the line buffer of TeX.
	comment := func(text string) {
		out.WriteString(strings.Join(wrap("% ", "%   ", text, pageWidth), "\n") + "\n")
	}

	comment(`Needs \usepackage{booktabs}.`)
	for _, f := range d.Origin {
		comment(f.Name + ": " + f.Value)
	}
	for i, s := range d.Sections {
		out.WriteByte('\n')
		if i > 0 {
			out.WriteString("\\bigskip\n")
		}
		comment(s.Title)
		out.WriteString(`\begingroup` + fontFor(s) + "\n")
		if err := s.LaTeX(out); err != nil {
			return err
		}
		out.WriteString("\\endgroup\n")
	}
	out.WriteByte('\n')
	for _, f := range d.Findings {
		for _, line := range slices.Insert(f.Lines, 0, f.Headline) {
			comment(line)
		}
	}
	for _, note := range d.Notes {
		comment(note)
	}
	comment(d.Conclusion)
	return nil
}

// fontFor chooses the size at which a table fits the text of a portrait article, if any does.
func fontFor(s section) string {
	switch width := s.TextWidth(); {
	case width <= 64:
		return ""
	case width <= 88:
		return `\small\setlength{\tabcolsep}{3pt}`
	}
	return `\scriptsize\setlength{\tabcolsep}{2pt}`
}
