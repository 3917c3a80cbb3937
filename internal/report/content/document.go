// Package content decides what a report says: its tables, findings, notes and
// conclusion. Package render lays that out, and escapes every string in it.
//
// Start with [Study.Document], which chooses the tables of each view.
package content

import (
	"slices"

	"queens.test/queens.git/compare"
)

// A Document is a report for people, in no particular format.
type Document struct {
	Origin     []Fact
	Answers    []string // who is best, or what changed
	Overview   []Section
	Details    []Section
	Findings   []Finding
	Notes      []string // those that belong to no section
	Conclusion string
	Tone       Tone // of the conclusion
}

// A Medium is where a Document will be read.
type Medium int

// The media.
const (
	Text    Medium = iota // a terminal or a text file
	Paper                 // where no table mixes its units
	WebPage               // which has room for every run
)

// A Tone is how much attention something needs. It is also its CSS class.
type Tone string

// The tones.
const (
	Calm    Tone = "calm"
	Doubt   Tone = "doubt"
	Failure Tone = "fault"
)

func toneOf(v compare.Verdict) Tone {
	switch {
	case v == compare.Agree:
		return Calm
	case v.Fault():
		return Failure
	}
	return Doubt
}

// Sections returns the overview and then the details.
func (d Document) Sections() []Section { return slices.Concat(d.Overview, d.Details) }

// AllNotes returns the notes of the sections and then those of the document, each once.
func (d Document) AllNotes() (all []string) {
	for _, s := range append(d.Sections(), Section{Notes: d.Notes}) {
		for _, note := range s.Notes {
			if !slices.Contains(all, note) {
				all = append(all, note)
			}
		}
	}
	return all
}

func withoutEmpty(sections ...Section) []Section {
	return slices.DeleteFunc(sections, func(s Section) bool { return len(s.Rows) == 0 })
}
