package table

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"queens.test/queens.git/internal/text/printable"
)

const (
	// A tabular cannot break across pages, so a longer table becomes several.
	maxLaTeXRows = 40
	// TeX cannot measure a box much wider than this many characters.
	maxLaTeXCell = 200
)

// LaTeX writes t as tabular environments that need only the booktabs package.
func (t Table) LaTeX(w io.Writer) error {
	alignment := ""
	for _, column := range t.Columns {
		if column.Right {
			alignment += "r"
		} else {
			alignment += "l"
		}
	}
	lines := t.escaped(latexCell)
	t.embolden(lines, `\textbf{`, "}")
	line := func(cells ...string) string { return strings.Join(cells, " & ") + ` \\` }
	across := func(text string) string {
		return line(fmt.Sprintf(`\multicolumn{%d}{l}{\textit{%s}}`, len(t.Columns), latexCell(text)))
	}
	opening := []string{`\begin{tabular}{` + alignment + "}", `\toprule`}
	if t.Caption != "" {
		opening = append(opening, across(t.Caption))
	}
	for _, titles := range t.titleLines() {
		opening = append(opening, line(titles...))
	}
	opening = append(opening, `\midrule`)
	closing := []string{`\bottomrule`, `\end{tabular}`}

	text, rows := slices.Clone(opening), 0
	for i, row := range lines[1:] {
		if rows >= maxLaTeXRows {
			text, rows = slices.Concat(text, closing, []string{""}, opening), 0
		}
		if t.Heading(i) != "" || rows == 0 && t.Headings != nil {
			if rows > 0 {
				text = append(text, `\addlinespace`)
			}
			text, rows = append(text, across(t.Headings[i])), rows+2 // with its space
		}
		text, rows = append(text, line(row...)), rows+1
	}
	return writeLines(w, append(text, closing...))
}

// titleLines breaks the titles of a compact table before their first plus sign.
func (t Table) titleLines() [][]string {
	lines := [][]string{nil, nil}
	for _, column := range t.Columns {
		first, second := t.breakTitle(column.Title)
		lines[0], lines[1] = append(lines[0], latexCell(first)), append(lines[1], latexCell(second))
	}
	if strings.Join(lines[1], "") == "" {
		return lines[:1]
	}
	return lines
}

func (t Table) breakTitle(title string) (first, second string) {
	if i := strings.IndexByte(title, '+'); t.Compact && i > 0 {
		return title[:i], title[i:]
	}
	return title, ""
}

func latexCell(s string) string {
	if runes := []rune(printable.Line(s)); len(runes) > maxLaTeXCell {
		s = string(runes[:maxLaTeXCell/2]) + "…" + string(runes[len(runes)-maxLaTeXCell/2:])
	}
	return EscapeLaTeX(s)
}

// EscapeLaTeX returns LaTeX that shows s under pdflatex without any package.
// A character that its default fonts lack appears as its code, such as [U+5973].
func EscapeLaTeX(s string) string {
	s = printable.Line(s)
	var text strings.Builder
	for i, r := range s {
		text.WriteString(latexRune(r))
		if strings.HasPrefix(s[i:], "--") || strings.HasPrefix(s[i:], "''") {
			text.WriteString("{}") // no ligature
		}
	}
	return text.String()
}

func latexRune(r rune) string {
	switch r {
	case '&', '%', '$', '#', '_', '{', '}':
		return `\` + string(r)
	case '[', ']', '*': // at the start of a row they would be arguments of \\
		return "{" + string(r) + "}"
	case '~', '^', '`':
		return `\` + string(r) + "{}"
	case '\\':
		return `\textbackslash{}`
	case '"':
		return `\texttt{\char34}`
	case '<', '>', '|':
		return "$" + string(r) + "$"
	case '±':
		return `$\pm$`
	case '×':
		return `$\times$`
	case '≥':
		return `$\geq$`
	case '≤':
		return `$\leq$`
	case '≈':
		return `$\approx$`
	case '→':
		return `$\to$`
	case '†':
		return `$^\dagger$`
	case '–':
		return "--"
	case 'µ':
		return `$\mu$`
	case '…':
		return `\dots{}`
	}
	accented := r >= 'À' && r <= 'ÿ' && !strings.ContainsRune("ÐÞðþ÷", r)
	if r <= unicode.MaxASCII || accented {
		return string(r)
	}
	return fmt.Sprintf("{[}%U{]}", r)
}
