package certify

import (
	"fmt"

	"queens.test/queens.git/internal/certify/proof"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

const needsNoProof = "formula holds the empty clause, so the proof was not read.\n"

// Text is the verdict for a terminal.
func (c Certificate) Text(solver string) string {
	text := fmt.Sprintf("Certified: the list is complete. Solutions: %d.\n%s refuted the rest of the %s formula in %s.\n",
		c.Boards, printable.Line(solver), c.Encoding, table.Duration(c.SolveTime))
	if c.Proof.Format == 0 {
		return text + "The " + needsNoProof
	}
	return text + fmt.Sprintf("Its proof (%s) was checked in %s.\n", describe(c.Proof), table.Duration(c.CheckTime))
}

func verified(s proof.Stats) string {
	if s.Format == 0 {
		return "Verified: the " + needsNoProof
	}
	return fmt.Sprintf("Verified: the proof (%s) shows that the formula is unsatisfiable.\n", describe(s))
}

func describe(s proof.Stats) string {
	return fmt.Sprintf("%s, lemmas: %d, of them RAT: %d, deletions: %d", s.Format, s.Lemmas, s.RAT, s.Deletions)
}
