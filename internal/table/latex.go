package table

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"queens.test/queens.git/internal/text/printable"
)

// maxLaTeXCell keeps a cell within the widest box that TeX can measure.
const maxLaTeXCell = 200

// LaTeX writes t as one tabular environment, which needs only the booktabs
// package. A row whose first cell follows an empty one starts a new group.
func (t Table) LaTeX(w io.Writer) error {
	alignment := ""
	for _, column := range t.Columns {
		if column.Right {
			alignment += "r"
		} else {
			alignment += "l"
		}
	}
	cells := t.escaped(latexCell)
	t.embolden(cells, `\textbf{`, "}")
	line := func(cells ...string) string { return strings.Join(cells, " & ") + ` \\` }

	text := []string{`\begin{tabular}{` + alignment + "}", `\toprule`}
	if last := len(t.Columns); t.Span != "" {
		span := fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, last-1, latexCell(t.Span))
		text = append(text, line("", span), fmt.Sprintf(`\cmidrule(l){2-%d}`, last))
	}
	text = append(text, line(cells[0]...), `\midrule`)
	rows := cells[1:]
	for i, row := range rows {
		if i > 0 && row[0] != "" && rows[i-1][0] == "" {
			text = append(text, `\addlinespace`)
		}
		text = append(text, line(row...))
	}
	return writeLines(w, append(text, `\bottomrule`, `\end{tabular}`))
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
	case '‡':
		return `$^\ddagger$`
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
