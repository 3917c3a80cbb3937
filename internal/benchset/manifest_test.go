package benchset

import (
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/files"
)

func TestAManifestIsReadByItsColumnNames(t *testing.T) {
	want := []Row{{File: "a b.cnf.xz", Problem: "8", Encoding: "pairwise", Variables: 64, Clauses: 736, Answer: Satisfiable, SHA256: "ab"}}
	for _, text := range []string{
		"file,problem,encoding,variables,clauses,answer,sha256\n,,,,,,\n  \na b.cnf.xz,8,pairwise,64,736,sat,ab\n",
		"\ufeffAnswer, sha256,note,clauses,variables,encoding,problem,file\r\nSAT,AB,x,736,64,pairwise,8,\"a b.cnf.xz\"\r\n\r\n",
	} {
		if got, err := readRows(strings.NewReader(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestABadManifestIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      `no column "file"`,
		"file;answer\na.cnf;sat\n":              `no column "file"`,
		"file,answer\n":                         "lists no formula",
		"file,answer\na.cnf\n":                  "line 2",
		"file,answer\na.cnf,sat\nb.cnf,yes\n":   `line 3: the answer "yes"`,
		"file,answer\n../a.cnf,sat\n":           "no file inside",
		"file,answer,clauses\na.cnf,sat,many\n": `"many" is no number of clauses`,
	} {
		if _, err := readRows(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestASumIsOfTheFileOrOfItsContent(t *testing.T) {
	const content = "p cnf 1 1\n1 0\n"
	path := filepath.Join(t.TempDir(), "a.cnf.gz")
	err := files.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	packed, _ := files.Sum(path)
	for sum, holds := range map[string]bool{packed: true, fmt.Sprintf("%x", sha256.Sum256([]byte(content))): true, "00": false} {
		if err := (Row{SHA256: sum}).CheckSum(path); (err == nil) != holds {
			t.Errorf("%s: got %v", sum, err)
		}
	}
}
