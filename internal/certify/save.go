package certify

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"queens.test/queens.git/internal/certify/proof"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/cnffile"
)

const formulaFile, boardsFile, proofStem = "formula.cnf", "boards.txt", "proof."

// save leaves in dir what any other checker needs, in place of earlier
// evidence. It returns the format that names the proof's file, which is the
// one that the proof looks like unless one is given.
func (c claim) save(ctx context.Context, dir string, steps *spool, format proof.Format) (proof.Format, error) {
	bare, looks, err := proof.Bare(steps.reader(), c.formula.Len())
	if err != nil {
		return 0, saveError(dir, err)
	}
	format = cmp.Or(format, looks)
	evidence := []files.Output{
		{Name: formulaFile, Write: func(w io.Writer) error { return cnffile.WriteFormula(w, c.formula, c.encoding, c.layout) }},
		{Name: boardsFile, Write: c.writeBoards},
		{Name: proofStem + format.Extension(), Write: func(w io.Writer) error {
			_, err := io.Copy(w, bare)
			return err
		}},
	}
	var earlierProofs []string // one in another format would not belong to the new formula
	for _, extension := range proof.Extensions() {
		earlierProofs = append(earlierProofs, proofStem+extension)
	}
	return format, saveError(dir, files.WriteSet(ctx, dir, evidence, earlierProofs...))
}

func (c claim) writeBoards(w io.Writer) error {
	for _, s := range c.boards {
		if _, err := fmt.Fprintln(w, s); err != nil {
			return err
		}
	}
	return nil
}

func saveError(dir string, err error) error {
	if err == nil {
		return nil
	}
	return run.Errorf(run.Setup, "cannot save the evidence in %s: %v", dir, err)
}

// checkFolder refuses a folder that evidence cannot replace, before any work is done.
func checkFolder(dir string) error {
	if dir == "" {
		return nil
	}
	return saveError(dir, files.CheckSet(dir, formulaFile, boardsFile))
}
