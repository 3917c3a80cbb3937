package render

import (
	"bytes"
	_ "embed" // for the macros
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

// macros fit each table to the page, since only LaTeX knows its own widths.
//
//go:embed macros.tex
var macros string

// longestName is the width beyond which a name, such as a command line, is shortened.
const longestName = 36

// LaTeX writes a file to \input, with a float for each table. The conclusion,
// the findings and the origin are comments, for the author to put into words.
func LaTeX(out *bytes.Buffer, d content.Document) error {
	comment(out, d.Conclusion)
	comment(out, d.Answers...)
	comment(out, `Needs \usepackage{booktabs,graphicx}.`)
	out.WriteString(macros)
	for _, s := range d.Sections() {
		if err := latexTable(out, flat(s)); err != nil {
			return err
		}
	}
	out.WriteByte('\n')
	for _, f := range d.Findings {
		comment(out, f.Headline)
		comment(out, f.Lines...)
	}
	comment(out, d.Notes...)
	for _, f := range d.Origin {
		comment(out, f.Name+": "+f.Value)
	}
	return nil
}

func latexTable(out *bytes.Buffer, l layout) error {
	var short table.Abbreviations
	for j, column := range l.Columns {
		l.Columns[j].Title = short.Of(column.Title, longestName)
	}
	for _, row := range l.Rows {
		for j := range l.Keys {
			row[j] = short.Of(row[j], longestName)
		}
	}
	title := short.Of(l.Title, 2*longestName)
	fmt.Fprintf(out, "\n\\queenstable{tab:%s}{%s}{%s}{%%\n", labelOf(title), table.EscapeLaTeX(title), paragraph(l.Notes, short.Legend()))
	if err := l.Table.LaTeX(out); err != nil {
		return err
	}
	out.Truncate(out.Len() - 1) // A line break here would be a space beside the table.
	out.WriteString("}\n")
	return nil
}

// A Caption is what a figure says outside its picture.
type Caption struct {
	Title string
	Notes []string
}

// LaTeXFigure writes a file to \input, with the float of the picture name.pdf in
// the same folder. A wide picture goes across both columns of a page.
func LaTeXFigure(out *bytes.Buffer, name string, wide bool, c Caption) {
	float, title := "figure", table.EscapeLaTeX(c.Title)
	if wide {
		float = "figure*"
	}
	comment(out, `Needs \usepackage{graphicx}.`)
	fmt.Fprintf(out, `\begin{%s}[tp]
\centering
\ifdefined\pdfsuppresswarningpagegroup\global\pdfsuppresswarningpagegroup=1 \fi
\edef\queensfolder{\ifx\CurrentFilePath\empty\else\CurrentFilePath/\fi}%%
\includegraphics[width=\linewidth,height=.6\textheight,keepaspectratio]{\queensfolder %s.pdf}
\caption[{%s}]{%s. %s}
\label{fig:%s}
\end{%s}
`, float, name, title, title, paragraph(c.Notes), name, float)
}

// paragraph joins sentences, each on a line of its own.
func paragraph(sentences ...[]string) string {
	const longest = 600 // characters; TeX cannot measure a much longer caption
	var lines []string
	for _, sentence := range slices.Concat(sentences...) {
		lines = append(lines, table.EscapeLaTeX(ansi.Truncate(printable.Line(sentence), longest, "…")))
	}
	return strings.Join(lines, "\n")
}

var notInLabel = regexp.MustCompile(`(\([^)]*\)|[^a-z0-9])+`)

// labelOf makes a label or an anchor of a title, without its unit.
func labelOf(title string) string {
	return strings.Trim(notInLabel.ReplaceAllString(strings.ToLower(title), "-"), "-")
}

// comment wraps its lines, which keeps a long command within the line buffer of TeX.
func comment(out *bytes.Buffer, texts ...string) {
	for _, text := range texts {
		out.WriteString(strings.Join(table.Wrap("% ", "%   ", text, pageWidth), "\n") + "\n")
	}
}
