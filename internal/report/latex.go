package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/internal/text/phrase"
)

// The limits of a table in LaTeX.
const (
	columnWidth  = 221 // points, in a two-column article on A4; letter paper has 229.5
	smallestFont = 7
	keysWidth    = 36 // characters
	headingWidth = 44
)

// writeLaTeX writes tables to \input, and all else as comments: the caption is the author's.
func writeLaTeX(out *bytes.Buffer, d document) error {
	// Wrapping keeps a long command within the line buffer of TeX.
	comment := func(texts ...string) {
		for _, text := range texts {
			out.WriteString(strings.Join(phrase.Wrap("% ", "%   ", text, pageWidth), "\n") + "\n")
		}
	}

	comment(d.Conclusion)
	comment(d.Answers...)
	comment(`Needs \usepackage{booktabs}.`)
	var short phrase.Abbreviations
	separator := "\n"
	for _, s := range slices.Concat(d.Overview, d.Details) {
		for _, part := range fitColumn(s, &short) {
			out.WriteString(separator)
			separator = "\n\\medskip\n"
			comment(s.Title)
			size, padding, _ := fontFor(part)
			fmt.Fprintf(out, `\begingroup\fontsize{%g}{%g}\selectfont\setlength{\tabcolsep}{%gpt}\setlength{\parindent}{0pt}`+"\n", size, size+2, padding)
			if err := part.LaTeX(out); err != nil {
				return err
			}
			out.WriteString("\\par\\endgroup\n")
		}
	}
	out.WriteByte('\n')
	comment(short.Legend()...)
	for _, f := range d.Findings {
		comment(f.Headline)
		comment(f.Lines...)
	}
	comment(d.Notes...)
	for _, f := range d.Origin {
		comment(f.Name + ": " + f.Value)
	}
	return nil
}

// fitColumn returns s as tables that fit one column of a two-column paper.
func fitColumn(s section, short *phrase.Abbreviations) []section {
	s = s.headed().flat()
	if s.Caption == "" { // in a pivot table, a column of zeros is a result
		s.drop("timeouts", "faults", "vars", "clauses", "encode", "solve", "relative")
	}
	s.Table = s.Pick(s.where(func(j int) bool { return s.Columns[j].Title != unsolved })) // the summary has them
	s.Caption = short.Of(s.Caption, headingWidth)
	for i, heading := range s.Headings {
		s.Headings[i] = short.Of(heading, headingWidth)
	}
	s.shortenTitles(short)
	s.shortenKeys(keysWidth, short)
	if size, _, fits := fontFor(s); fits && size > smallestFont {
		return []section{s}
	}
	s.Compact = true
	return s.split(func(part section) bool {
		_, _, fits := fontFor(part)
		return fits
	})
}

// fontFor returns the largest font and padding, in points, at which s fits.
func fontFor(s section) (size, padding float64, fits bool) {
	for _, choice := range [][2]float64{{9, 5}, {9, 3}, {8, 3}, {8, 2}, {smallestFont, 2}} {
		if size, padding = choice[0], choice[1]; s.LaTeXWidth(size, padding) <= columnWidth {
			return size, padding, true
		}
	}
	return size, padding, false
}
