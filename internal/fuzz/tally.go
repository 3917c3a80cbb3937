package fuzz

import (
	"cmp"

	"queens.test/queens.git/internal/run"
)

// Answers counts what was found right.
type Answers struct {
	Satisfiable   int64 `json:"satisfiable"`
	Unsatisfiable int64 `json:"unsatisfiable"`
	Models        int64 `json:"models"` // that were checked against the clauses
	Counts        int64 `json:"counts"` // and whole lists
	Boards        int64 `json:"boards"`
	Proofs        int64 `json:"proofs"`
	NoModel       int64 `json:"without_model"` // satisfiable, but without a model
	NoProof       int64 `json:"without_proof"` // unsatisfiable, but without the proof that was asked for

	LargestBoard  int `json:"largest_board"`
	MostVariables int `json:"most_variables"`
	MostClauses   int `json:"most_clauses"`
}

func (a *Answers) add(b Answers) {
	a.Satisfiable += b.Satisfiable
	a.Unsatisfiable += b.Unsatisfiable
	a.Models += b.Models
	a.Counts += b.Counts
	a.Boards += b.Boards
	a.Proofs += b.Proofs
	a.NoModel += b.NoModel
	a.NoProof += b.NoProof
	a.LargestBoard = max(a.LargestBoard, b.LargestBoard)
	a.MostVariables = max(a.MostVariables, b.MostVariables)
	a.MostClauses = max(a.MostClauses, b.MostClauses)
}

// A Tally is what a campaign covered of one family, or of all.
type Tally struct {
	Family string `json:"family,omitempty"`
	Cases  int64  `json:"cases"` // that were answered rightly
	Answers
	Level  int `json:"level,omitempty"` // the highest with a right answer, counted from 1
	Levels int `json:"levels,omitempty"`

	Faulty      int64 `json:"faulty"`
	GaveUp      int64 `json:"gave_up"`
	TooSlow     int64 `json:"too_slow"`
	Refused     int64 `json:"refused,omitempty"`
	Unsupported bool  `json:"unsupported,omitempty"`

	openSatisfiable, openUnsatisfiable int64  // GaveUp and TooSlow, split by the right answer
	whyGaveUp                          string // the first time
}

// isRefusal reports whether the solver has refused a file that it need not take.
func (o outcome) isRefusal() bool { return o.Verdict == run.Unsupported && o.oddity != "" }

func (t *Tally) add(level int, o outcome) {
	switch {
	case o.input == nil: // the case was left out
	case o.Verdict == run.Agree:
		t.Cases++
		t.Answers.add(o.answers)
		t.Level = max(t.Level, level+1)
	case o.Verdict.Fault():
		t.Faulty++
	case o.isRefusal():
		t.Refused++
	case o.Verdict == run.Unsupported:
		t.Unsupported = true
	default:
		t.addUnanswered(o)
	}
}

func (t *Tally) addUnanswered(o outcome) {
	if o.Late {
		t.TooSlow++
	} else {
		t.GaveUp++
		t.whyGaveUp = cmp.Or(t.whyGaveUp, o.Cause)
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
		sum.whyGaveUp = cmp.Or(sum.whyGaveUp, t.whyGaveUp)
	}
	return sum
}

// conclusive reports whether the answers are enough for "no fault" to mean something.
func (t Tally) conclusive() bool {
	mostly := func(answered, open int64) bool { return open == 0 || answered > open }
	mostAnswered := mostly(t.Satisfiable, t.openSatisfiable) && mostly(t.Unsatisfiable, t.openUnsatisfiable)
	// A program that says only "satisfiable" would pass a family in which every formula is.
	moreThanBareWords := t.Satisfiable+t.Unsatisfiable > t.NoModel
	return mostAnswered && moreThanBareWords && t.NoProof == 0
}
