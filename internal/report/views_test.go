package report

import (
	"regexp"
	"strings"
	"testing"

	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/render"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
)

func TestOptionsShapeTheReport(t *testing.T) {
	unreadable := madeUp(results.Plan{Problems: emptyBoards(t, 8), Contenders: []results.Contender{native, gini}}, func(s *results.Sample) {
		if s.Contender == 1 {
			stop(s, compare.Unreadable, "no status line")
		}
	})
	counting := madeUp(simple(t).Plan, func(s *results.Sample) { s.Stats.Conflicts = 5 })
	skipped := madeUp(simple(t).Plan, func(s *results.Sample) { stop(s, compare.Unsupported, "too large") })
	for name, c := range map[string]struct {
		e         results.Experiment
		format    Format
		opts      content.Options
		want, not string
	}{
		"baseline":              {encodingStudy(t), Table, content.Options{Baselines: []string{"pairwise+cols"}}, `gini +1 +compact\+cols +\S+ +0\.3\d×`, ""},
		"baseline in pivot":     {encodingStudy(t), Table, content.Options{View: content.Pivot, Baselines: []string{"pairwise+cols"}}, `(?s)relative to pairwise.* 1\.00 .* 0\.3\d\n`, ""},
		"baseline of one table": {encodingStudy(t), Table, content.Options{View: content.Pivot, Baselines: []string{"cadical pairwise+cols"}}, `relative to pairwise\+cols on cadical`, `relative.* on gini`},
		"native baseline":       {repeated(t), Table, content.Options{Baselines: []string{"native"}}, `pairwise +1 +native`, ""},
		"no conflicts":          {encodingStudy(t), Markdown, content.Options{View: content.Pivot, Metric: analysis.Conflicts}, `\| +20 \| +\*\*0\*\* \| +20 `, `on gini`},
		"best of a column":      {encodingStudy(t), Markdown, content.Options{Rows: analysis.Encoding, Metric: analysis.Clauses}, `bitwise\+cols +\| +\*\*24000\*\* \| +\*\*192000`, `pairwise.*\*\* \|`},
		"one table a size":      {encodingStudy(t), Table, content.Options{Rows: analysis.Engine}, `(?s)for N=20\n.*for N=40\n.*for N=100\n`, `native`},
		"bold in LaTeX":         {encodingStudy(t), LaTeX, content.Options{View: content.Pivot}, `\\textbf\{\d`, ""},
		"bold in HTML":          {encodingStudy(t), HTML, content.Options{View: content.Pivot}, `class="figure best"`, ""},
		"pivot in JSON":         {encodingStudy(t), JSON, content.Options{View: content.Pivot}, `"best": true`, `"runs"`},
		"rankings in JSON":      {encodingStudy(t), JSON, content.Options{View: content.Summary}, `"bound": "lower"`, ""},
		"unmeasured metric":     {simple(t), Table, content.Options{Metric: analysis.Decisions}, `no figures of decisions`, `rank`},
		"wrong is not best":     {faulty(t), Markdown, content.Options{Columns: analysis.Engine}, `\| +wrong \|`, `\*\*wrong`},
		"problems":              {encodingStudy(t), CSV, content.Options{Filter: analysis.Filter{Problems: []string{"30..99,1*"}}}, `(?s)\n40,.*\n100,`, `\n20,`},
		"hidden fault":          {faulty(t), Table, content.Options{Filter: analysis.Filter{Engines: []string{"gini"}}}, `(?s)hides 2\s+faulty runs.*Fault found`, `solver|native`},
		"still disqualified": {faulty(t), Table, content.Options{View: content.Summary, Filter: analysis.Filter{Problems: []string{"clash.txt"}}},
			`disqualified`, `Problem 6`},
		"a short study":         {encodingStudy(t), Table, content.Options{}, `(?s)^On gini.*Median time \(ms\) on gini.*PAR-2`, `(?m)^native|Engines with|Runs`},
		"a full study":          {encodingStudy(t), Table, content.Options{View: content.Full}, `(?s)Engines with.*native.*\nRuns\n.*\nSearch\n`, ""},
		"an engine as baseline": {encodingStudy(t), Table, content.Options{Baselines: []string{"gini"}}, `Engines with`, ""},
		"the reference by name": {encodingStudy(t), Table, content.Options{Filter: analysis.Filter{Engines: []string{"native,gini"}}}, `native +- +3`, ""},
		"one table":             {counting, Table, content.Options{}, `relative`, `Search|Runs`},
		"a hidden rival": {encodingStudy(t), Table, content.Options{Filter: analysis.Filter{Encodings: []string{"compact+cols,pairwise+cols"}}},
			`On gini, compact\+cols ties with 1 contender not shown`, `is best|sequential`},
		"a formula's metric":           {encodingStudy(t), Table, content.Options{Metric: analysis.Clauses}, `(?s)Ranking by clauses.*\nMedian clauses\n`, `[oO]n gini`},
		"an engine without the metric": {encodingStudy(t), Table, content.Options{Metric: analysis.Conflicts}, `no figures of conflicts for gini\.`, ""},
		"marks in a caption":           {encodingStudy(t), LaTeX, content.Options{View: content.Pivot}, `\n\$\^\\dagger\$ marks a median`, ""},
		"one unit on paper":            {simple(t), LaTeX, content.Options{}, `solve \(ms\)`, `\dms|\dMiB`},
		"plots first in HTML":          {encodingStudy(t), HTML, content.Options{}, `(?s)Inconclusive.*On gini.*href="#runs".*<svg.*PAR-2.*<h2 id="runs">`, `(?s)<table.*<svg|>native<`},
		"unreadable":                   {unreadable, Table, content.Options{}, `pairwise +unreadable`, `crash`},
		"unreadable in pivot":          {unreadable, Table, content.Options{View: content.Pivot}, `8 +unreadable`, `crash`},
		"unreadable in data":           {unreadable, CSV, content.Options{}, `,unreadable,`, "crashed"},
		"unsupported, once":            {skipped, Table, content.Options{}, `native and 2 others: unsupported`, `(?s)too large.*too large`},
		"encoder's version":            {foreign(t), Markdown, content.Options{}, `mine: sha256:mine`, ""},
		"no solver is accused":         {foreign(t), CSV, content.Options{View: content.Summary}, `gini,broken,,2,1,0,0,0,0,0,true,\n`, ""},
	} {
		got := written(t, c.e, c.format, c.opts)
		if !regexp.MustCompile(c.want).MatchString(got) || c.not != "" && regexp.MustCompile(c.not).MatchString(got) {
			t.Errorf("%s: want %s and not %s in\n%.5000s", name, c.want, c.not, got)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, opts := range map[string]content.Options{
		`did you mean "gini"`:       {Filter: analysis.Filter{Engines: []string{"cadical,ginni"}}},
		`unknown encoding "ladder"`: {Filter: analysis.Filter{Encodings: []string{"ladder"}}},
		`no problem matches "7"`:    {Filter: analysis.Filter{Problems: []string{"7"}}},
		`unknown baseline "z3"`:     {Baselines: []string{"z3"}},
		`unknown view "all"`:        {View: "all"},
		`unknown metric "luck"`:     {Metric: "luck"},
		"one figure a row":          {Rows: analysis.Size, Columns: analysis.ProblemName},
		"not the summary view":      {View: content.Summary, Rows: analysis.Engine},
	} {
		if _, err := OfStudy(encodingStudy(t), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestATerminalShowsTheOverviewLast(t *testing.T) {
	got := onScreen(t, encodingStudy(t), Table, content.Options{View: content.Full}, render.Screen{Width: 100})
	if !regexp.MustCompile(`(?s)^Runs.*Note.*PAR-2 .*On gini`).MatchString(got) {
		t.Errorf("got\n%s", got)
	}
}
