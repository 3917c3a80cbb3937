package compare

import (
	"math/big"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// A Goal is what the engines are asked for.
type Goal string

// The goals.
const (
	All   Goal = "all"   // every solution; the sets must be equal
	Count Goal = "count" // the number of solutions
	First Goal = "first" // one solution, or the answer that there is none
)

// A Verdict is the judgement of one run.
type Verdict run.Verdict

// The verdicts.
const (
	Agree       = Verdict(run.Agree)       // "agree": complete, and the same as a complete reference
	Wrong       = Verdict(run.Wrong)       // "wrong": a wrong answer
	Crashed     = Verdict(run.Crashed)     // "crashed": a panic, a signal, or an error in place of an answer
	Unreadable  = Verdict(run.Unreadable)  // "unreadable": a program ended well, but its output is no answer
	Timeout     = Verdict(run.Timeout)     // "timeout": stopped by the time limit, or the solver gave up
	OutOfMemory = Verdict(run.OutOfMemory) // "out-of-memory": stopped by the memory limit
	Unsupported = Verdict(run.Unsupported) // "unsupported": the engine cannot take this problem, encoding or goal
	Unchecked   = Verdict(run.Unchecked)   // "unchecked": complete and valid, but no complete reference stands beside it

	// These two are for formulas from other programs, and accuse no engine.
	WrongFormula = Verdict(run.WrongFormula) // "wrong-formula": the formula is not the problem
	NoFormula    = Verdict(run.NoFormula)    // "no-formula": the encoder crashed, or wrote no DIMACS
)

// Fault reports whether v shows a defect: of the engine, or of what made its formula.
func (v Verdict) Fault() bool { return run.Verdict(v).Fault() }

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
type Stats struct {
	Variables int64 `json:"variables,omitempty"`
	Clauses   int64 `json:"clauses,omitempty"`
	Parts     int64 `json:"parts,omitempty"` // how many formulas the solver got; 1 if it was not split
	Conflicts int64 `json:"conflicts,omitempty"`
	Decisions int64 `json:"decisions,omitempty"`

	EncodeTime  time.Duration `json:"encode_ns,omitempty"`  // building the formula
	ShuffleTime time.Duration `json:"shuffle_ns,omitempty"` // the experiment's doing, so in neither EncodeTime nor SolveTime
	SplitTime   time.Duration `json:"split_ns,omitempty"`   // the share of SolveTime spent on making parts
	SolveTime   time.Duration `json:"solve_ns,omitempty"`   // wall time after encoding
	CPUTime     time.Duration `json:"cpu_ns,omitempty"`     // children included; only for a run in its own process

	PeakMemory int64 `json:"peak_bytes,omitempty"` // children included; only for a run in its own process
}
