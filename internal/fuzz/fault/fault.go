// Package fault names what a solver can do wrong, and tells one fault from
// another. Formulas, listings and incremental calls all end in an [Outcome].
// Start reading there.
package fault

import (
	"fmt"
	"slices"

	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
)

// A Kind is a way to be wrong. The words are stored in bundles.
type Kind string

// The kinds of fault. docs/checking.md describes them.
const (
	FalseModel  Kind = "false model"
	FalseUnsat  Kind = "false UNSAT"
	FalseSat    Kind = "false SAT"
	BadProof    Kind = "bad proof"
	WrongSet    Kind = "wrong set"
	WrongVal    Kind = "wrong val"
	WrongFailed Kind = "wrong failed"
	Crash       Kind = "crash"
	Sanitizer   Kind = "sanitizer report"
	Unreadable  Kind = "unreadable output"
	Hang        Kind = "hang"
)

// Verdict returns the verdict on a call with this fault.
func (k Kind) Verdict() run.Verdict {
	switch k {
	case Crash, Sanitizer, Hang:
		return run.Crashed
	case Unreadable:
		return run.Unreadable
	}
	return run.Wrong
}

// A Symptom tells faults apart, as far as that can be done from outside.
// Two findings with equal symptoms count as one fault, and shrinking keeps the symptom.
type Symptom struct {
	Kind      Kind   `json:"fault"`
	Exit      string `json:"exit,omitempty"`      // how a crashed program ended
	Complaint string `json:"complaint,omitempty"` // its error line, without the numbers that vary
	Place     string `json:"place,omitempty"`     // where a sanitizer found the error
}

// A Finding is one thing that a solver did wrong.
type Finding struct {
	Symptom
	Detail string `json:"detail"`
	// Refusal says that the program turned its input down on purpose.
	// That is a fault unless the input is one that a solver may refuse.
	Refusal bool `json:"-"`
}

// New returns a finding that its kind alone tells from others.
func New(kind Kind, format string, args ...any) Finding {
	return Finding{Symptom: Symptom{Kind: kind}, Detail: fmt.Sprintf(format, args...)}
}

func (f Finding) Error() string { return string(f.Kind) + ": " + f.Detail }

// An Outcome says how a solver did on one input.
type Outcome struct {
	// Verdict is Agree for a right answer, and a fault exactly if there are findings.
	// Any other verdict means that there is no answer to count, for the reason in Cause.
	Verdict  run.Verdict
	Findings []Finding
	Cause    string
	// Late says that the solver was stopped at the time limit. A solver that gives
	// up has the verdict Timeout too, but only a late one may be hung.
	Late bool
}

// Late is the outcome of a call that was stopped at the time limit.
func Late() Outcome {
	return Outcome{Verdict: run.Timeout, Late: true, Cause: "the solver passed the time limit, but may only be slow"}
}

// Of returns the outcome that is one finding.
func Of(f Finding) Outcome { return Outcome{Verdict: f.Kind.Verdict(), Findings: []Finding{f}} }

// Find returns the finding with that symptom, if there is one.
func (o Outcome) Find(s Symptom) (f Finding, found bool) {
	i := slices.IndexFunc(o.Findings, func(f Finding) bool { return f.Symptom == s })
	if i < 0 {
		return Finding{}, false
	}
	return o.Findings[i], true
}

// WithSanitizerReports adds a finding for each report in what the solver has
// printed. They go first, because they point at the cause of whatever else went wrong.
func (o Outcome) WithSanitizerReports(transcript string) Outcome {
	var findings []Finding
	for _, report := range proc.SanitizerReports(transcript) {
		findings = append(findings, Finding{Symptom: Symptom{Kind: Sanitizer, Place: report.Place}, Detail: reportDetail(report)})
	}
	if findings == nil {
		return o
	}
	for _, f := range o.Findings {
		if !endedBySanitizer(f) {
			findings = append(findings, f)
		}
	}
	return Outcome{Verdict: Sanitizer.Verdict(), Findings: findings}
}
