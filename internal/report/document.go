package report

import (
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/harness/results"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/table"
)

// maxListedProblems is the most problems whose runs the automatic view lists.
const maxListedProblems = 20

// A document is what the formats for people say. Each lays it out in its own
// way, and escapes every string in it.
type document struct {
	Origin     []fact
	Sections   []section
	Findings   []finding
	Notes      []string
	Conclusion string
	Tone       tone // of the conclusion
}

// A section is a table with a title. The columns that name a row come first.
type section struct {
	Title string
	table.Table
	Tones []tone // of each row

	byProblem   bool // the first column is the problem
	byContender bool // the next two are the engine and the encoding
}

func (s *section) add(t tone, cells ...string) {
	s.Rows, s.Tones = append(s.Rows, cells), append(s.Tones, t)
}

// drop removes the column with that title if no row has a figure in it.
func (s *section) drop(title string) {
	j := slices.IndexFunc(s.Columns, func(c table.Column) bool { return c.Title == title })
	if slices.ContainsFunc(s.Rows, func(row []string) bool { return row[j] != none && row[j] != "0" }) {
		return
	}
	s.Columns = slices.Delete(s.Columns, j, j+1)
	for i, row := range s.Rows {
		s.Rows[i] = slices.Delete(row, j, j+1)
	}
}

// A tone is how much attention something needs. It is also its CSS class.
type tone string

const (
	calm    tone = "calm"
	doubt   tone = "doubt"
	failure tone = "fault"
)

func toneOf(v compare.Verdict) tone {
	switch {
	case v == compare.Agree:
		return calm
	case v.Fault():
		return failure
	}
	return doubt
}

func newDocument(a *analysis.Analysis, origin results.Origin, view View) document {
	listed := view == Runs || view == Auto && len(a.Problems) <= maxListedProblems
	summarised := view == Summary || view == Auto && (!listed || len(a.Problems) > 1 && a.Plan.Repeat > 1)

	d := document{Origin: facts(a, origin)}
	if listed {
		d.Sections = append(d.Sections, runsSection(a), searchSection(a))
		d.Notes = runNotes(a)
	}
	if summarised && len(a.Problems) > 0 {
		d.Sections = append(d.Sections, summarySection(a), sharesSection(a))
		d.Notes = append(d.Notes, summaryNotes(a)...)
	}
	d.Sections = slices.DeleteFunc(d.Sections, func(s section) bool { return len(s.Rows) == 0 })
	var omissions []string
	d.Findings, omissions = findings(a, listed)
	d.Notes = slices.Concat(omissions, d.Notes, warnings(a))
	d.Conclusion, d.Tone = conclusion(a)
	return d
}
