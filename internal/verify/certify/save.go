package certify

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/sat/cnffile"
)

// save leaves what any other checker needs.
func save(dir string, f *cnf.Formula, e encode.Encoding, l encode.Layout, boards []board.Solution, proof io.Reader) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return cmp.Or(
		files.Write(filepath.Join(dir, "formula.cnf"), func(w io.Writer) error { return cnffile.WriteFormula(w, f, e, l) }),
		files.Write(filepath.Join(dir, "boards.txt"), func(w io.Writer) error {
			for _, s := range boards {
				if _, err := fmt.Fprintln(w, s); err != nil {
					return err
				}
			}
			return nil
		}),
		files.Write(filepath.Join(dir, "proof.drat"), func(w io.Writer) error {
			_, err := io.Copy(w, proof)
			return err
		}),
	)
}
