package fuzz

import (
	"time"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/judge"
)

// An outcome is what became of one case.
type outcome struct {
	skipped     bool         // it was not run
	unsupported bool         // the engine takes no case of this family
	refused     cases.Oddity // what the engine has cleanly refused, as it may
	ending      judge.Ending
	failure     *Failure
	took        time.Duration

	satisfiable bool // in truth; it counts where the case got no answer
	Answers          // that were right
}

// Answers counts what was found right.
type Answers struct {
	Satisfiable   int64 `json:"satisfiable"`
	Unsatisfiable int64 `json:"unsatisfiable"`
	Boards        int64 `json:"boards"`
	Proofs        int64 `json:"proofs"`
	NoModel       int64 `json:"without_model"` // of the satisfiable ones
	NoProof       int64 `json:"without_proof"` // of the others, though one was asked for

	LargestBoard int `json:"largest_board"`
	MostClauses  int `json:"most_clauses"`
}

func (a *Answers) add(b Answers) {
	a.Satisfiable += b.Satisfiable
	a.Unsatisfiable += b.Unsatisfiable
	a.Boards += b.Boards
	a.Proofs += b.Proofs
	a.NoModel += b.NoModel
	a.NoProof += b.NoProof
	a.LargestBoard = max(a.LargestBoard, b.LargestBoard)
	a.MostClauses = max(a.MostClauses, b.MostClauses)
}

// A Tally is what a campaign covered of one family, or of all.
type Tally struct {
	Family string `json:"family,omitempty"`
	Cases  int64  `json:"cases"` // that were answered rightly
	Answers
	Level  int `json:"level,omitempty"` // the highest with a right answer, from 1
	Levels int `json:"levels,omitempty"`

	Faulty      int64 `json:"faulty"`
	GaveUp      int64 `json:"gave_up"`
	TooSlow     int64 `json:"too_slow"`
	Refused     int64 `json:"refused,omitempty"`
	Unsupported bool  `json:"unsupported,omitempty"`

	openSatisfiable, openUnsatisfiable int64 // GaveUp and TooSlow, by the right answer
}

func (t *Tally) add(level int, o outcome) {
	switch {
	case o.skipped:
	case o.unsupported:
		t.Unsupported = true
	case o.refused != "":
		t.Refused++
	case o.failure != nil:
		t.Faulty++
	case o.ending == judge.Answered:
		t.Cases++
		t.Answers.add(o.Answers)
		t.Level = max(t.Level, level+1)
	default:
		t.addOpen(o)
	}
}

func (t *Tally) addOpen(o outcome) {
	if o.ending == judge.TooSlow {
		t.TooSlow++
	} else {
		t.GaveUp++
	}
	if o.satisfiable {
		t.openSatisfiable++
	} else {
		t.openUnsatisfiable++
	}
}

func total(tallies []Tally) (sum Tally) {
	for _, t := range tallies {
		sum.Answers.add(t.Answers)
		sum.Cases += t.Cases
		sum.Faulty += t.Faulty
		sum.Refused += t.Refused
		sum.GaveUp += t.GaveUp
		sum.TooSlow += t.TooSlow
		sum.openSatisfiable += t.openSatisfiable
		sum.openUnsatisfiable += t.openUnsatisfiable
	}
	return sum
}

// conclusive reports whether the answers are enough for "no fault" to mean
// something: most cases of each answer that was asked for, every proof that was
// promised, and more than the bare word "satisfiable" on formulas that all are.
func (t Tally) conclusive() bool {
	mostly := func(answered, open int64) bool { return open == 0 || answered > open }
	return mostly(t.Satisfiable, t.openSatisfiable) && mostly(t.Unsatisfiable, t.openUnsatisfiable) &&
		t.NoProof == 0 && t.Satisfiable+t.Unsatisfiable > t.NoModel
}
