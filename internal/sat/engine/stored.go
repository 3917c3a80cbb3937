package engine

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/cnffile"
)

// Stored is the Source of a formula that another process has made for one problem.
type Stored struct {
	Path      string
	Canonical bool    // it keeps one board of each symmetry class
	Seed      *uint64 // of a shuffle, if there is one
}

// Store writes a formula and the place of its board for a [Stored].
func Store(w io.Writer, f *cnf.Formula, l encode.Layout) error {
	out := bufio.NewWriter(w)
	cnffile.WriteSquares(out, l)
	return cmp.Or(cnf.Write(out, f), out.Flush())
}

// Unique reports whether the formula breaks symmetry.
func (s Stored) Unique() bool { return s.Canonical }

// Build reads the formula, which must be that of p.
func (s Stored) Build(_ context.Context, p board.Problem) (Built, error) {
	start := time.Now()
	formula, layout, err := s.read(p.WithUnique(p.Unique() || s.Canonical))
	if err != nil {
		return Built{}, run.Errorf(run.Setup, "cannot read the encoder's formula back: %v", err)
	}
	built := Built{
		Formula:  formula,
		Layout:   layout,
		OneModel: layout.Direct() && len(layout.Lits()) == formula.Variables(),
		Stats:    SizeOf(formula),
	}
	built.Stats.EncodeTime = time.Since(start)
	if s.Seed != nil {
		built = built.Shuffled(*s.Seed)
	}
	return built, nil
}

func (s Stored) read(p board.Problem) (*cnf.Formula, encode.Layout, error) {
	in, err := os.Open(s.Path)
	if err != nil {
		return nil, encode.Layout{}, err
	}
	defer in.Close()
	formula := new(cnf.Formula)
	file, err := cnf.Read(in, formula, "")
	if err != nil {
		return nil, encode.Layout{}, err
	}
	for formula.Variables() < file.Variables {
		formula.NewVar()
	}
	layout, err := cnffile.SquareLines{Name: s.Path, Lines: file.Squares}.Layout(p, cnf.MaxVar)
	return formula, layout, err
}
