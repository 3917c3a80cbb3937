package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// glanceAtProblem bounds the search that tells whether a problem has a solution at all.
const glanceAtProblem = 5 * time.Second

// Decide proves a formula right or shows a fault, without listing. When the
// deadline of ctx passes, what is unsettled is open. If the verdict would rest
// on a guess about the numbering, the error wraps a [*locate.Doubt].
func Decide(ctx context.Context, s Subject) (Decision, error) {
	d, err := s.decideAmongRivals(ctx)
	if err != nil {
		return d, err
	}
	for _, layer := range s.Board.Layers {
		if d.Verdict() == Open {
			break
		}
		other, err := s.on(layer).decideAmongRivals(ctx)
		if err != nil || other.Verdict() == Open { // The verdict needs every layer.
			return other, err
		}
		if d.Verdict() != other.Verdict() {
			return d, conflictOfLayers(d, other)
		}
	}
	if doubt := s.Board.Doubt; doubt != nil && !s.verdictStands(ctx, d) {
		return d, errors.Join(doubt, s.adviceInDoubt(ctx, d))
	}
	if d.Verdict() == Faulty && !s.Brief {
		d.Hints = s.on(d.Board).hints(ctx, d)
	}
	return d, nil
}

// on returns the same formula with its board in another place.
func (s Subject) on(b locate.Board) Subject {
	s.Board = b
	return s
}

// decideAmongRivals returns the decision under a numbering for which the
// formula is right, if there is one, and otherwise that under the likeliest.
// It takes a mirror image only if it must.
func (s Subject) decideAmongRivals(ctx context.Context) (Decision, error) {
	patience := afterFault
	if s.Brief && s.Board.Doubt == nil {
		patience = 0
	}
	if len(s.Board.Rivals) == 0 && s.Board.Doubt == nil {
		return s.decide(ctx, patience)
	}
	d, err := s.decide(ctx, 0)
	if err != nil || d.Verdict() == Proved && d.Board.Mirrored == "" {
		return d, err
	}
	for _, rival := range s.Board.Rivals {
		if d.Verdict() == Proved && rival.Mirrored != "" {
			continue
		}
		other, err := s.on(rival).decide(ctx, 0)
		switch {
		case err != nil || other.Verdict() == Proved && rival.Mirrored == "":
			return other, err
		case other.Verdict() == Proved:
			d = other
		case other.Verdict() == Open && d.Verdict() != Proved: // The time is up, and it may be right under this one.
			return other, nil
		}
	}
	if d.Verdict() == Open || d.settled() {
		return d, nil
	}
	if doubt := s.Board.Doubt; doubt != nil && doubt.About == locate.OrderOfSquares && !d.miscountsQueens() {
		patience = afterDoubtfulFault
	}
	if patience == 0 {
		return d, nil
	}
	fuller, err := s.decide(ctx, patience)
	if fuller.Verdict() != Faulty { // The time ran out before the fault was found again.
		return d, err
	}
	return fuller, err
}

// settled reports whether each claim is proved or refuted.
func (d Decision) settled() bool {
	return (d.noExtra.Proved || d.Extra != nil) && (d.noneMissing.Proved || d.Missing != nil)
}

// verdictStands reports whether a verdict holds although the numbering is in doubt.
func (s Subject) verdictStands(ctx context.Context, d Decision) bool {
	doubt := s.Board.Doubt
	switch {
	case d.Verdict() == Proved: // A proof needs no trust in how the numbering was found.
		return true
	case doubt.About == locate.Problem:
		return false
	case d.Verdict() == Open:
		return doubt.About == locate.OrderOfSquares || ctx.Err() != nil
	case d.noExtra.Proved: // It has fewer boards than the problem has solutions, or none.
		return true
	case d.noneMissing.Proved && d.problemIsUnsolvable(ctx): // It should have no model, and has one.
		return true
	case doubt.About == locate.Squares:
		return false
	}
	// Another order of the same squares changes neither the number of boards nor that of their queens.
	return d.noneMissing.Proved && !d.onlyClasses || d.miscountsQueens() || s.on(d.Board).miscountsBoards(ctx)
}

func (d Decision) miscountsQueens() bool {
	return d.Extra != nil && len(d.Extra.Queens) != d.Board.Problem.Size()
}

func (d Decision) problemIsUnsolvable(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(run.WithoutProgress(ctx), glanceAtProblem)
	defer cancel()
	solution, err := native.Engine{Threads: 1}.First(ctx, d.Board.Problem)
	return solution == nil && err == nil
}

// adviceInDoubt says what the audit would find if the user stated the standard
// numbering, or another question. It returns nil if that would be of no help.
func (s Subject) adviceInDoubt(ctx context.Context, d Decision) error {
	if s.Board.Doubt.About == locate.Problem {
		if s.on(d.Board).losesNoClass(ctx, d) {
			return errors.New("the formula keeps at least one solution of each symmetry class, so --up-to-symmetry would accept it")
		}
		return nil
	}
	if !d.Board.Standard {
		i := slices.IndexFunc(s.Board.Rivals, func(b locate.Board) bool { return b.Standard })
		if i < 0 {
			return nil
		}
		d, _ = s.on(s.Board.Rivals[i]).decide(ctx, 0) // Without an answer there is nothing to add.
	}
	if d.Verdict() != Faulty {
		return nil
	}
	findings := append([]string{d.Summary()}, s.on(d.Board).hints(ctx, d)...)
	return fmt.Errorf("if your squares are numbered by rows, use --map rows. With it, the audit would find that %s", strings.Join(findings, ". "))
}

func conflictOfLayers(a, b Decision) error {
	if a.Verdict() != Proved {
		a, b = b, a
	}
	reason := fmt.Sprintf("two sets of variables look like the board. The formula is right for %s. But for %s, %s", a.Board.How, b.Board.How, b.Summary())
	return &locate.Doubt{About: locate.Squares, Reason: reason, Advice: "State the board with --map"}
}
