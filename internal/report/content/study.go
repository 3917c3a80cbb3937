package content

import (
	"errors"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
)

// maxListedProblems is the most problems whose runs the automatic view lists.
const maxListedProblems = 20

// A Study is one experiment, as the options show it.
type Study struct {
	*analysis.Analysis
	Origin  results.Origin
	Options Options // with their defaults filled in, and their names resolved
}

// NewStudy analyses e. Its error names an option that does not fit the experiment.
func NewStudy(e results.Experiment, o Options) (Study, error) {
	o, err := o.withDefaults()
	if err != nil {
		return Study{}, err
	}
	if o.Filter, err = o.Filter.Resolve(e.Plan); err != nil {
		return Study{}, err
	}
	a, err := analysis.New(e)
	if err != nil {
		return Study{}, err
	}
	a = a.Select(o.Filter)
	if o.Baselines, err = analysis.ContenderNames("baseline", o.Baselines, e.Plan.Contenders); err != nil {
		return Study{}, err
	}
	if o.Scatter, err = analysis.ContenderNames("contender", o.Scatter, a.Plan.Contenders); err != nil {
		return Study{}, err
	}
	if len(o.Scatter) > 0 && len(a.Duels(o.Scatter)) == 0 {
		return Study{}, errors.New("--scatter takes two engines that share an encoding, two encodings that share an engine, or two contenders such as 'gini pairwise,cadical product'")
	}
	return Study{a, e.Origin, o}, nil
}

// An outline says which tables a report has.
type outline struct{ rankings, summary, pivots, runs, search bool }

func (s Study) outline(medium Medium) outline {
	switch s.Options.View {
	case Runs:
		return outline{runs: true, search: true}
	case Summary:
		return outline{rankings: true, summary: true}
	case Pivot:
		return outline{pivots: true}
	case Full:
		return outline{rankings: true, summary: true, pivots: len(s.Sizes()) > 1, runs: true, search: true}
	}
	many, repeated := len(s.Problems) > maxListedProblems, s.Plan.Repeat > 1
	if many || repeated && len(s.Problems) > 1 {
		return outline{rankings: true, summary: true, pivots: !many && len(s.Sizes()) > 1, runs: !many && medium == WebPage}
	}
	return outline{rankings: repeated || len(s.Options.Baselines) > 0 || s.Options.Metric != analysis.Time, runs: true}
}

// Document returns the report on the study.
func (s Study) Document(medium Medium) Document {
	has := s.outline(medium)
	d := Document{Origin: s.facts()}
	var rankings []analysis.Ranking
	if has.rankings {
		rankings = s.wantedRankings()
		d.Answers, d.Overview = answers(rankings, s.Options.Metric), s.rankingSections(rankings)
	}
	// A study of encodings is not about the reference, which appears only on request or in trouble.
	ofEncodings := len(rankings) > 0 && rankings[0].Dimension == analysis.Encoding
	withReference := !ofEncodings || s.Options.View == Full || len(s.Problems) > 0 && s.referenceMatters()
	if has.pivots {
		d.Overview = append(d.Overview, s.pivotSections()...)
	}
	if has.summary {
		d.Overview = append(d.Overview, s.summarySection(withReference), s.sharesSection())
	}
	if has.runs {
		d.Details = []Section{s.runsSection(withReference, medium), s.formulasSection()}
	} else if has.summary {
		d.Overview = append(d.Overview, s.encodersSection())
	}
	if has.search {
		d.Details = append(d.Details, s.searchSection())
	}
	d.Overview, d.Details = withoutEmpty(d.Overview...), withoutEmpty(d.Details...)
	d.Findings, d.Notes = findings(s.Analysis, has.runs)
	d.Notes = slices.Concat(d.Notes, s.advice(rankings), s.Warnings())
	d.Conclusion, d.Tone = Conclusion(s.Analysis)
	return d
}

// referenceMatters reports whether a filter names the reference, or some run of it did not agree.
func (s Study) referenceMatters() bool {
	return slices.ContainsFunc(s.Problems, func(p analysis.Problem) bool {
		return s.Competes(p.Runs[0]) || p.Runs[0].Verdict != compare.Agree
	})
}
