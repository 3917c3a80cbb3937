package table

import (
	"strings"
	"unicode"

	"queens.test/queens.git/internal/text/printable"
)

// LaTeXWidth returns a close upper bound on the points that [Table.LaTeX] takes
// in Computer Modern of a size from 7 to 10, with padding on both sides of each column.
func (t Table) LaTeXWidth(size, padding float64) float64 {
	const bolder = 1.16
	// The smaller the design size, the wider its letters.
	em := 10 - 0.67*(10-size)
	var total float64
	for j, column := range t.Columns {
		first, second := t.breakTitle(column.Title)
		widest := max(ems(first), ems(second))
		for i, row := range t.Rows {
			width := ems(row[j])
			if t.Bold[Cell{i, j}] {
				width *= bolder
			}
			widest = max(widest, width)
		}
		total += widest*em + 2*padding
	}
	return total
}

func ems(text string) (width float64) {
	for _, r := range printable.Line(text) {
		switch {
		case strings.ContainsRune("il.,:;!|'[]", r):
			width += 0.28
		case strings.ContainsRune("fjrstI()- †", r):
			width += 0.39
		case unicode.IsDigit(r) || strings.ContainsRune("aceozg/–", r):
			width += 0.5
		case strings.ContainsRune("MW…→", r):
			width += 1.1
		case strings.ContainsRune("mw%#&@+=<>±×≥≤≈", r) || unicode.IsUpper(r):
			width += 0.84
		case r > unicode.MaxLatin1:
			width += 4.7 // it is spelt out
		default:
			width += 0.58
		}
	}
	return width
}
