// Package results holds the one description of an experiment and its outcome
// that the runner fills, the store keeps and every report is made from.
//
// Start in results.go, which has the types. folder.go and pieces.go store them, and
// growth.go lets a stored study grow.
package results

import (
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
)

// A Plan is everything that shapes a comparison.
type Plan struct {
	Problems []Problem `json:"problems"`
	// Contenders[0] is the reference.
	Contenders []Contender   `json:"contenders"`
	Goal       compare.Goal  `json:"goal"`
	Timeout    time.Duration `json:"timeout_ns"`             // for each sample; 0 is none
	Memory     int64         `json:"memory_bytes,omitempty"` // for each sample; 0 is the default
	Threads    int           `json:"threads"`
	Repeat     int           `json:"repeat"`
	// Proofs says that the solvers write proofs, which takes time.
	Proofs bool `json:"proofs,omitempty"`
	// UpToSymmetry asks each contender for at least one solution of each symmetry class.
	UpToSymmetry bool `json:"up_to_symmetry,omitempty"`
	// Map is "rows" or "columns" if the user has stated the numbering of the encoders.
	Map string `json:"map,omitempty"`
	// Seeds holds the shuffle seed of each repeat, or nothing if formulas are not shuffled.
	Seeds []uint64 `json:"seeds,omitempty"`
}

// Samples returns how many samples the plan has.
func (p Plan) Samples() int64 {
	return int64(len(p.Problems)) * int64(len(p.Contenders)) * int64(p.Repeat)
}

// A Problem is a problem with the name that the user knows it by, such as "8" or a path.
type Problem struct {
	Name  string        `json:"name"`
	Board board.Problem `json:"board"`
}

// A Contender is an engine with an encoding.
type Contender struct {
	Engine   string `json:"engine"`             // a name, or the command line of the user's solver
	Command  bool   `json:"command,omitempty"`  // the engine is the user's own
	Encoding string `json:"encoding,omitempty"` // empty for an engine that uses none
	Version  string `json:"version,omitempty"`  // of the engine
	Build    string `json:"build,omitempty"`    // the fingerprint of a preset's program, since format 3

	User    *UserEngine `json:"brought,omitempty"` // nil for a built-in engine, and in format 1
	Encoder *Encoder    `json:"encoder,omitempty"` // nil for a built-in encoding as it is
}

// An Encoding is a way to make formulas: a built-in one, unless it has an Encoder.
type Encoding struct {
	Name    string
	Encoder *Encoder
}

// An Encoder is the programs that make a contender's formula.
type Encoder struct {
	// Base names the formula before preprocessing: a built-in encoding, or the program of Command.
	Base       string `json:"base"`
	Command    Raw    `json:"command,omitempty"`
	Preprocess Raw    `json:"preprocess,omitempty"`
	Version    string `json:"version"` // of both
}

// A UserEngine says how the user named an engine of their own.
type UserEngine struct {
	Flag  string `json:"flag"`
	Value Raw    `json:"value"`
}

// String names the contender, as in "gini pairwise".
func (c Contender) String() string {
	if c.Encoding == "" {
		return c.Engine
	}
	return c.Engine + " " + c.Encoding
}

// Origin says how and where an experiment was started.
type Origin struct {
	Command []string  `json:"command"` // the arguments, beginning with "queens"
	Version string    `json:"version"` // of queens
	CPU     string    `json:"cpu"`
	Date    time.Time `json:"date"`
}

// A Sample is one execution of one contender on one problem.
type Sample struct {
	Problem   int // index into Plan.Problems
	Contender int // index into Plan.Contenders
	Repeat    int // from 0; index into Plan.Seeds, if there are any
	CPU       string
	Jobs      int // how many samples were allowed to run at once
	compare.Result

	// Inputs are the files that the engine's command names and does not write to.
	Inputs []Input

	// These are set only for a formula from another program.
	Audit       Audit
	EncoderTime time.Duration // wall time of the encoder and the preprocessor
	Formula     string        // the SHA-256 sum of its clauses; empty if there was none, and before format 3
	Warnings    []string      // oddities of a formula that was used all the same, such as a wrong "p" line
}

// An Input is a file that an engine may read, such as its configuration.
type Input struct {
	Path   Raw    `json:"path"`
	SHA256 string `json:"sha256"`
}

// An Audit is what is known of a formula that another program made.
type Audit string

// The results of an audit.
const (
	Proved   Audit = "proved"
	Unproved Audit = "unproved"
	Faulty   Audit = "faulty"
)

// An Experiment is a plan with its samples, in the order of problem, repeat
// and contender. A problem has all its samples or none: it has none if it
// belongs to another shard.
type Experiment struct {
	Plan    Plan
	Origin  Origin
	Samples []Sample
	Reused  int // samples that compare took from a folder, and did not run
}

// A CountPlan is everything that shapes a count.
type CountPlan struct {
	Problem   board.Problem `json:"problem"`
	Contender Contender     `json:"engine"`
	Pieces    int           `json:"pieces"`
	// Division identifies how the native core made the pieces. Other engines
	// count in one piece, and leave it empty.
	Division string `json:"division,omitempty"`
}
