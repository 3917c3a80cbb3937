package planted

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"math/big"
	"os"
	"regexp"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
)

// afterZero matches the end of a clause, and the rest of its line.
var afterZero = regexp.MustCompile(`(?m)^([^cp\n]*?\s0) .*$`)

// misread does the faults of a reader.
func misread(fault string, in io.Reader) io.Reader {
	if fault != "reads-one-clause-a-line" {
		return in
	}
	text, err := io.ReadAll(in)
	if err != nil {
		log.Fatal(err)
	}
	return bytes.NewReader(afterZero.ReplaceAll(text, []byte("$1")))
}

// evade does the faults that leave out an answer, a model or a true proof.
func evade(fault string, f *cnf.Formula, satisfiable bool) {
	switch {
	case fault == "unknown-if-satisfiable" && satisfiable:
		fmt.Println("s UNKNOWN")
		os.Exit(0)
	case fault == "legal-verdict" && satisfiable, fault == "wrong-verdict" && (satisfiable || f.Len() > 6):
		fmt.Println("s SATISFIABLE")
		exit(fault, 10)
	case fault == "empty-handed-proof" && !satisfiable:
		if err := os.WriteFile(os.Args[3], []byte("0\n"), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// count is a model counter: "legal-count", or "miscounts-free-variables".
func count(fault string, packed *cnf.Formula) {
	var f formula.Formula
	packed.CopyTo(&f)
	truth, _ := oracle.Count(context.Background(), f)
	models := truth.Count
	if _, free := f.Occurring(); len(free) > 0 && fault == "miscounts-free-variables" {
		models.Add(models, big.NewInt(1))
	}
	fmt.Println("s mc", models)
	os.Exit(0)
}
