package table

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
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
	opening := fmt.Sprintf("\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n\\midrule", alignment, strings.Join(lines[0], " & "))
	const closing = "\\bottomrule\n\\end{tabular}"
	var text []string
	for i, row := range lines[1:] {
		if i > 0 && i%maxLaTeXRows == 0 {
			text = append(text, closing, "", opening)
		}
		text = append(text, strings.Join(row, " & ")+` \\`)
	}
	return writeLines(w, slices.Concat([]string{opening}, text, []string{closing}))
}

func latexCell(s string) string {
	if runes := []rune(Plain(s)); len(runes) > maxLaTeXCell {
		s = string(runes[:maxLaTeXCell/2]) + "…" + string(runes[len(runes)-maxLaTeXCell/2:])
	}
	return EscapeLaTeX(s)
}

// EscapeLaTeX returns LaTeX that shows s under pdflatex without any package.
// A character that its default fonts lack appears as its code, such as [U+5973].
func EscapeLaTeX(s string) string {
	s = Plain(s)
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
