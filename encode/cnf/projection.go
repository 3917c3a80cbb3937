package cnf

import (
	"cmp"
	"fmt"
	"slices"
)

// A Projection is a spelling of the comment that tells a solver to count and
// list models on some variables alone. No spelling suits all solvers, and some
// abort on a file that has two.
type Projection string

// The spellings.
const (
	// Ind is "c ind", which every CryptoMiniSat reads, as do ApproxMC and Ganak.
	Ind Projection = "ind"
	// Show is the Model Counting Competition's "c t pmc" and "c p show".
	Show Projection = "show"
	// Project is clasp's "c project". Unlike the others it has to follow the
	// "p cnf" line, where a comment makes drat-trim accept any binary proof.
	Project Projection = "project"
	// NoProjection writes nothing.
	NoProjection Projection = "none"
)

// Projections lists the spellings, the default first.
func Projections() []Projection { return []Projection{Ind, Show, Project, NoProjection} }

// projectLine is how many variables keep a "c project" line short enough for
// drat-trim to skip beside a text proof. The other spellings take one line,
// because CryptoMiniSat aborts on a second "c p show".
const projectLine = 64

// Project is ProjectAs with the spelling [Ind].
func (w *Writer) Project(onto []Lit) { w.ProjectAs(Ind, onto) }

// ProjectAs writes a projection onto the variables of onto. Call it once,
// before the first clause. An unknown spelling fails the Writer.
func (w *Writer) ProjectAs(spelling Projection, onto []Lit) {
	switch spelling {
	case Ind:
		w.listVariables("c ind ", onto)
	case Show:
		w.listVariables("c t pmc\nc p show ", onto)
	case Project:
		w.start()
		for some := range slices.Chunk(onto, projectLine) {
			w.listVariables("c project ", some)
		}
	case NoProjection:
	default:
		w.err = cmp.Or(w.err, fmt.Errorf("%q is no spelling of a projection", spelling))
	}
}

func (w *Writer) listVariables(opening string, lits []Lit) {
	w.buf = append(w.buf, opening...)
	for _, l := range lits {
		w.addLit(l.Var())
		if len(w.buf) >= writeChunk {
			w.flush()
		}
	}
	w.buf = append(w.buf, '0', '\n')
}
