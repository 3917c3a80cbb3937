package benchset

import (
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/table"
)

// ManifestFile is the name of a set's manifest.
const ManifestFile = "manifest.csv"

// An Answer is what is known of a formula.
type Answer string

// The answers.
const (
	Satisfiable   Answer = "sat"
	Unsatisfiable Answer = "unsat"
	Unknown       Answer = "unknown"
)

// A Row describes one formula of a set. Each field is a column of the manifest.
type Row struct {
	File               string // relative to the set's folder; it may be compressed
	Problem, Encoding  string
	Variables, Clauses int64
	Answer             Answer
	SHA256             string
}

// Read returns the rows of the manifest in dir. The columns may stand in any
// order, others are ignored, and only "file" and "answer" must be there.
func Read(dir string) ([]Row, error) {
	path := filepath.Join(dir, ManifestFile)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := readRows(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}

func readRows(r io.Reader) (rows []Row, err error) {
	text, err := files.Text(r)
	if err != nil {
		return nil, err
	}
	records := csv.NewReader(text)
	records.FieldsPerRecord = -1 // A blank row is short, and is no error.
	header, err := records.Read()
	if err != nil && err != io.EOF {
		return nil, err
	}
	for i, name := range header {
		header[i] = strings.ToLower(strings.TrimSpace(name))
	}
	for _, name := range []string{"file", "answer"} {
		if !slices.Contains(header, name) {
			return nil, fmt.Errorf("the first line names no column %q; the columns must be separated by commas", name)
		}
	}
	for {
		record, err := records.Read()
		switch {
		case err == io.EOF && len(rows) == 0:
			return nil, errors.New("it lists no formula")
		case err == io.EOF:
			return rows, nil
		case err != nil:
			return nil, err
		case strings.TrimSpace(strings.Join(record, "")) == "":
			continue
		}
		row, err := parseRow(header, record)
		if err != nil {
			line, _ := records.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		rows = append(rows, row)
	}
}

func parseRow(header, record []string) (Row, error) {
	if len(record) != len(header) {
		return Row{}, fmt.Errorf("it has %d cells, and the first line has %d", len(record), len(header))
	}
	cell := func(column string) string {
		if i := slices.Index(header, column); i >= 0 {
			return strings.TrimSpace(record[i])
		}
		return ""
	}
	row := Row{
		File: filepath.FromSlash(cell("file")), Problem: cell("problem"), Encoding: cell("encoding"),
		Answer: Answer(strings.ToLower(cell("answer"))), SHA256: strings.ToLower(cell("sha256")),
	}
	if !filepath.IsLocal(row.File) {
		return row, fmt.Errorf("%q is no file inside the set's folder", row.File)
	}
	if !slices.Contains([]Answer{Satisfiable, Unsatisfiable, Unknown}, row.Answer) {
		return row, fmt.Errorf("the answer %q is none of sat, unsat and unknown", cell("answer"))
	}
	for column, number := range map[string]*int64{"variables": &row.Variables, "clauses": &row.Clauses} {
		n, err := strconv.ParseInt(cell(column), 10, 64)
		if err != nil && cell(column) != "" {
			return row, fmt.Errorf("%q is no number of %s", cell(column), column)
		}
		*number = n
	}
	return row, nil
}

// CheckSum returns an error if the file at path is not the one that the row
// describes, so that its answer may not hold. The sum may be that of the file as it
// is, or that of its unpacked content.
func (r Row) CheckSum(path string) error {
	if r.SHA256 == "" {
		return nil
	}
	sum, err := files.Sum(path)
	if err == nil && sum != r.SHA256 {
		sum, err = unpackedSum(path)
	}
	if err == nil && sum != r.SHA256 {
		err = fmt.Errorf("%s does not have the SHA-256 sum that its manifest gives, so it has been changed", path)
	}
	return err
}

func unpackedSum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := files.Decompress(file)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, content)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

func writeRows(w io.Writer, rows []Row) error {
	var t table.Table
	for _, title := range []string{"file", "problem", "encoding", "variables", "clauses", "answer", "sha256"} {
		t.Columns = append(t.Columns, table.Column{Title: title})
	}
	for _, r := range rows {
		t.Rows = append(t.Rows, []string{r.File, r.Problem, r.Encoding, fmt.Sprint(r.Variables), fmt.Sprint(r.Clauses), string(r.Answer), r.SHA256})
	}
	return t.CSV(w)
}
