package certify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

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
	return format, saveError(dir, replace(ctx, dir, []content{
		{formulaFile, func(w io.Writer) error { return cnffile.WriteFormula(w, c.formula, c.encoding, c.layout) }},
		{boardsFile, c.writeBoards},
		{proofStem + format.Extension(), func(w io.Writer) error {
			_, err := io.Copy(w, bare)
			return err
		}},
	}))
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
	if e, ok := errors.AsType[*fs.PathError](err); ok { // its path may be a temporary one
		err = fmt.Errorf("%s: %w", filepath.Base(e.Path), e.Err)
	}
	return run.Errorf(run.Setup, "cannot save the evidence in %s: %v", dir, err)
}

// checkFolder refuses a folder that evidence cannot replace, before any work is done.
func checkFolder(dir string) error {
	if dir == "" {
		return nil
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return saveError(dir, errors.New("it is not a folder"))
	}
	_, err := replaced(dir, nil)
	return saveError(dir, err)
}

// replaced returns the files in dir that new ones of these names replace: those
// of the same names, and with a formula its proofs in every format. Proofs come first.
func replaced(dir string, names []string) (old []string, err error) {
	var candidates []string
	for _, extension := range proof.Extensions() {
		candidates = append(candidates, proofStem+extension)
	}
	for _, name := range append(candidates, boardsFile, formulaFile) {
		info, err := os.Stat(filepath.Join(dir, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular() || info.Mode().Perm()&0o222 == 0:
			return nil, fmt.Errorf("%s is not a file that may be replaced", name)
		}
		old = append(old, name)
	}
	if !slices.Contains(old, formulaFile) {
		old = slices.DeleteFunc(old, func(name string) bool { return !slices.Contains(names, name) })
	}
	return old, nil
}

type content struct {
	name  string
	write func(io.Writer) error
}

// replace writes all files aside before it touches dir. Then all old files leave
// before a new one comes, so that not even a kill leaves a mix of the two.
func replace(ctx context.Context, dir string, contents []content) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	aside, err := os.MkdirTemp(dir, ".evidence-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(aside)
	keep := context.AfterFunc(ctx, func() { os.RemoveAll(aside) }) // an interrupted program does not wait
	defer keep()
	var names []string
	for _, c := range contents {
		if err := files.Write(filepath.Join(aside, c.name), c.write); err != nil {
			return err
		}
		names = append(names, c.name)
	}
	old, err := replaced(dir, names)
	if err != nil || !keep() {
		return cmp.Or(err, ctx.Err())
	}
	var moves []move
	for _, name := range old {
		moves = append(moves, move{filepath.Join(dir, name), filepath.Join(aside, "old-"+name)})
	}
	for _, name := range names {
		moves = append(moves, move{filepath.Join(aside, name), filepath.Join(dir, name)})
	}
	return moveAll(moves)
}

type move struct{ from, to string }

// moveAll makes all moves, or takes back those that it made.
func moveAll(moves []move) error {
	for i, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				err = errors.Join(err, os.Rename(made.to, made.from))
			}
			return err
		}
	}
	return nil
}
