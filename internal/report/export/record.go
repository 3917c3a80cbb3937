// Package export writes a study, or the changes between two, as CSV and JSON.
//
// What both formats hold is described once, as a record of fields. Start with
// runRecord in study.go.
package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

// jsonFormat changes only when a field is removed or changes its meaning.
const jsonFormat = 2

// A record is an object in JSON, and a row in CSV.
type record []field

// A field is one value as each format has it. It is left out of a format in which it has no name.
type field struct {
	jsonName string
	json     func() ([]byte, error)

	csvName, csv string
}

// inJSON returns a field that CSV lacks.
func inJSON[T any](name string, value T) field {
	return field{jsonName: name, json: func() ([]byte, error) { return json.Marshal(value) }}
}

// inCSV returns a field that JSON lacks.
func inCSV(name, cell string) field { return field{csvName: name, csv: cell} }

func inBoth[T any](name string, value T, cell string) field {
	f := inJSON(name, value)
	f.csvName, f.csv = name, cell
	return f
}

func text[S ~string](name string, s S) field { return inBoth(name, userText(s), string(s)) }
func integer(name string, n int) field       { return inBoth(name, n, strconv.Itoa(n)) }
func boolean(name string, b bool) field      { return inBoth(name, b, strconv.FormatBool(b)) }

// unknown is null in JSON and an empty cell in CSV, so that it cannot enter a mean as 0.
func unknown(name string) field { return inBoth[*int](name, nil, "") }

// optionalText is left out of JSON if it is empty.
func optionalText[S ~string](name string, s S) field {
	if s == "" {
		return inCSV(name, "")
	}
	return text(name, s)
}

// decimal returns a field whose zero means "unknown".
func decimal(name string, x float64, places int) field {
	if x == 0 {
		return unknown(name)
	}
	return inBoth(name, x, strconv.FormatFloat(x, 'f', places, 64))
}

// figure returns a whole number in a unit, which its name ends in. A time is in
// nanoseconds in JSON, and in seconds in CSV.
func figure(name string, unit analysis.Unit, value float64, known bool) field {
	f := unknown(name)
	if known {
		f = inBoth(name, int64(math.Round(value)), cell(unit, math.Round(value)))
	}
	f.jsonName, f.csvName = name+jsonSuffixes[unit], name+csvSuffixes[unit]
	return f
}

func duration(name string, d time.Duration) field {
	return figure(name, analysis.Nanoseconds, float64(d), d > 0)
}

var (
	jsonSuffixes = map[analysis.Unit]string{analysis.Nanoseconds: "_ns", analysis.Bytes: "_bytes"}
	csvSuffixes  = map[analysis.Unit]string{analysis.Nanoseconds: "_s", analysis.Bytes: "_bytes"}
)

// cell returns a figure as CSV has it.
func cell(unit analysis.Unit, value float64) string {
	if unit == analysis.Nanoseconds {
		return strconv.FormatFloat(math.Round(value)/1e9, 'f', 9, 64)
	}
	return strconv.FormatFloat(math.Round(10*value)/10, 'f', -1, 64)
}

// MarshalJSON writes the fields in their order.
func (r record) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for _, f := range r {
		if f.jsonName == "" {
			continue
		}
		value, err := f.json()
		if err != nil {
			return nil, err
		}
		members = append(members, fmt.Appendf(nil, "%q:%s", f.jsonName, value))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// writeJSON also escapes the invisible characters that JSON allows, as some steer a terminal.
func writeJSON(out *bytes.Buffer, r record) error {
	text, err := json.MarshalIndent(r, "", "  ")
	for _, r := range string(text) {
		if r < 0x7f || strconv.IsGraphic(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(out, `\u%04x`, unit)
		}
	}
	out.WriteByte('\n')
	return err
}

// writeCSV writes records that have the same fields, or nothing if there are none.
func writeCSV(out *bytes.Buffer, records []record) error {
	t := table.Table{Rows: make([][]string, len(records))}
	for i, r := range records {
		for _, f := range r {
			if f.csvName == "" {
				continue
			}
			if i == 0 {
				t.Columns = append(t.Columns, table.Column{Title: f.csvName})
			}
			t.Rows[i] = append(t.Rows[i], f.csv)
		}
	}
	return t.CSV(out)
}

// A userText may hold bytes that are not UTF-8. JSON has no escape for those,
// and would give two such names the same look, so they are spelt out.
type userText string

func (t userText) MarshalText() ([]byte, error) {
	if utf8.ValidString(string(t)) {
		return []byte(t), nil
	}
	return []byte(printable.Lines(string(t))), nil
}

func userTexts(texts []string) []userText {
	return each(texts, func(s string) userText { return userText(s) })
}

// each converts the items. Its result is never nil, so that JSON has [] and not null.
func each[T, U any](items []T, convert func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = convert(item)
	}
	return all
}
