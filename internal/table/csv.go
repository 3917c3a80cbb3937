package table

import (
	"encoding/csv"
	"io"
	"strings"

	"queens.test/queens.git/internal/text/printable"
)

// CSV writes t as comma-separated values. Text that a spreadsheet would run as
// a formula gets an apostrophe in front.
func (t Table) CSV(w io.Writer) error {
	return csv.NewWriter(w).WriteAll(t.escaped(defuse))
}

// defuse also looks behind each semicolon, where the spreadsheets of many
// locales start a new cell.
func defuse(cell string) string {
	parts := strings.Split(printable.Line(cell), ";")
	for i, part := range parts {
		if part != "-" && strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
