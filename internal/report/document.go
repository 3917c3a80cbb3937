package report

import (
	"fmt"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
)

// maxListedProblems is the most problems whose runs the automatic view lists.
const maxListedProblems = 20

// A document is what the formats for people say. Each lays it out in its own
// way, and escapes every string in it.
type document struct {
	Origin     []fact
	Answers    []string // who is best, or what changed
	Overview   []section
	Details    []section
	Findings   []finding
	Notes      []string
	Conclusion string
	Tone       tone // of the conclusion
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

func (s study) document() document {
	a, view := s.Analysis, s.opts.View
	listed := view == Runs || view == Auto && len(a.Problems) <= maxListedProblems
	summarised := view == Summary || view == Auto && (!listed || len(a.Problems) > 1 && a.Plan.Repeat > 1)
	asked := len(s.opts.Baselines) > 0 || s.opts.Metric != analysis.Time

	d := document{Origin: facts(a, s.origin)}
	var rankings []analysis.Ranking
	if summarised || view == Auto && (a.Plan.Repeat > 1 || asked) {
		rankings = a.Rankings(s.opts.Metric, s.opts.Baselines)
		d.Answers, d.Overview = answers(rankings, s.opts.Metric), rankingSections(rankings, s.opts.Metric)
		d.Notes = rankingNotes(a, rankings, s.opts)
	}
	if view == Pivot {
		d.Overview, d.Notes = pivotSections(a, s.opts)
	}
	if asked && view != Runs && len(d.withoutEmptySections().Overview) == 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("There are no figures of %s to compare.", s.opts.Metric))
	}
	if summarised && len(a.Problems) > 0 {
		d.Overview = append(d.Overview, summarySection(a), sharesSection(a))
		d.Notes = append(d.Notes, summaryNote(a))
	}
	if listed {
		d.Details = []section{runsSection(a, len(rankings) == 0), encodersSection(a, true), searchSection(a)}
		d.Notes = append(d.Notes, runNotes(a, len(rankings) == 0)...)
	} else if view != Pivot {
		d.Overview = append(d.Overview, encodersSection(a, false))
	}
	var omissions []string
	d.Findings, omissions = findings(a, listed)
	d.Notes = slices.Concat(omissions, d.Notes, warnings(a))
	d.Conclusion, d.Tone = conclusion(a)
	return d.withoutEmptySections()
}

func (d document) withoutEmptySections() document {
	empty := func(s section) bool { return len(s.Rows) == 0 }
	d.Overview, d.Details = slices.DeleteFunc(slices.Clone(d.Overview), empty), slices.DeleteFunc(slices.Clone(d.Details), empty)
	return d
}
