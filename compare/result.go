package compare

import (
	"math/big"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// A Goal is what the engines are asked for.
type Goal = run.Goal

// The goals.
const (
	All   = run.All   // "all": every solution; the sets must be equal
	Count = run.Count // "count": the number of solutions
	First = run.First // "first": one solution, or the answer that there is none
)

// A Verdict is the judgement of one run. Its method Fault reports whether it
// shows a defect, either of the engine or of the program that made its formula.
type Verdict = run.Verdict

// The verdicts.
const (
	Agree       = run.Agree       // "agree": complete, and the same as a complete reference
	Wrong       = run.Wrong       // "wrong": a wrong answer
	Crashed     = run.Crashed     // "crashed": a panic, a signal, or an error in place of an answer
	Unreadable  = run.Unreadable  // "unreadable": a program ended well, but its output is no answer
	Timeout     = run.Timeout     // "timeout": stopped by the time limit, or the solver gave up
	OutOfMemory = run.OutOfMemory // "out-of-memory": stopped by the memory limit
	Unsupported = run.Unsupported // "unsupported": the engine cannot take this problem, encoding or goal
	Unchecked   = run.Unchecked   // "unchecked": complete and valid, but no complete reference stands beside it

	// These two are for formulas from other programs, and accuse no engine.
	WrongFormula = run.WrongFormula // "wrong-formula": the formula is not the problem
	NoFormula    = run.NoFormula    // "no-formula": the encoder crashed, or wrote no DIMACS
)

// A Result is the outcome of one engine on one problem.
type Result struct {
	Name    string  `json:"name,omitempty"` // the contender's
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail,omitempty"` // why the verdict is not Agree

	// Count is the number of boards that the engine listed or counted. It is
	// nil unless the engine ran to its end.
	Count *big.Int `json:"count"`

	// Unique reports that the run was held against one board of each symmetry class.
	Unique bool `json:"unique,omitempty"`

	// UpToSymmetry reports that any boards would do, if each symmetry class had
	// one. Missing then counts classes.
	UpToSymmetry bool `json:"up_to_symmetry,omitempty"`

	// Valid counts the distinct boards that were listed and passed the rules,
	// and shows the first. It is evidence even if the run was cut short.
	Valid Boards `json:"valid,omitzero"`

	Missing   Boards `json:"missing,omitzero"`   // solutions that the engine did not list
	Extra     Boards `json:"extra,omitzero"`     // valid boards that the reference lacks: its fault, not the engine's
	Duplicate Boards `json:"duplicate,omitzero"` // boards listed again
	Invalid   Boards `json:"invalid,omitzero"`   // boards that break a rule

	Stats Stats `json:"stats"`
}

// Boards is a tally of boards of one kind, with the first as an example.
type Boards struct {
	Count int64 `json:"count,string"`
	// Queens are those of the first board, if one is known. An invalid board
	// may have any number.
	Queens []board.Square `json:"queens,omitempty"`
	// Marks are the squares of the first board that break a rule, and Reason says which rule.
	Marks  []board.Square `json:"marks,omitempty"`
	Reason string         `json:"reason,omitempty"`
}

// Stats are the measurements of one run. Zero means "not measured".
//
//	Variables, Clauses, Literals        the size of the formula
//	Parts                               how many formulas the solver got; 1 if it was not split
//	Conflicts, Decisions, Propagations  as the solver counts them
//	CountsConflicts                     true if the solver counts its conflicts, so that zero means none
//	ProofBytes                          the size of the solver's refutations, if it wrote any
//	EncodeTime                          building the formula
//	ShuffleTime                         shuffling it, which is in neither EncodeTime nor SolveTime
//	SolveTime                           the wall time after encoding
//	SplitTime                           the share of SolveTime spent on making parts
//	CPUTime, PeakMemory                 children included; only for a run in its own process
//
// Times are a [time.Duration], and the other figures an int64.
type Stats = run.Stats
