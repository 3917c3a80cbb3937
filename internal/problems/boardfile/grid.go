package boardfile

import (
	"strings"
)

const gridLegend = "a grid has Q for a queen, x for a blocked square and . for an open one"

// A grid draws each square. Its marks for an open square and its labels are
// those of the whole file, since the other marks also occur in titles and rulers.
type grid struct {
	open   string
	labels labels
}

const (
	dots  = ".*·•□"
	zeros = "0" // with 1 for a queen
)

func grids() (all []notation) {
	for _, at := range []labels{unlabelled, labelledLeft, labelledBothSides} {
		for _, open := range []string{dots, "-", "_", zeros} {
			all = append(all, grid{open, at})
		}
	}
	return all
}

func (grid) String() string { return "a grid" }

func (g grid) fits(text string) bool {
	if len(text) > maxGridLine || isRuler(text) {
		return false
	}
	r := g.scanRow(line{text: text})
	switch {
	case r.foreign > 0:
		return false
	case g.labels != unlabelled:
		return r.label != noLabel && len(r.cells) > 1
	case g.open == zeros && isDigits(r.marks):
		return len(r.cells) > 1 && !r.has(emptyCell) || len(r.cells) > 2
	}
	return !r.isEmpty()
}

// row reads a line, and reports whether it is more than decoration.
func (g grid) row(l line) (r row, ok bool, err error) {
	if len(l.text) > maxGridLine {
		return r, false, errorAt(l.number, "the line is longer than the limit of %d MiB", maxGridLine>>20)
	}
	r = g.scanRow(l)
	if g.labels != unlabelled && r.label == noLabel && r.isEmpty() {
		return r, false, nil
	}
	mayBeLabels := r.foreign > 0 || g.labels != unlabelled && strings.HasPrefix(l.text, tensIndent)
	mayBeRuler := !r.has(queenCell) && (!r.isDashes() || r.separator != 0)
	return r, len(r.cells) > 0 && !(mayBeRuler && isRuler(l.text)) && !(mayBeLabels && isColumnLabels(l.text)), nil
}

func errNoSquare(r row) error {
	return errorAt(r.line, "%q is not a square: %s", r.firstForeign, gridLegend)
}
