package report

import (
	"io"
	"regexp"
	"strings"
	"testing"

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
	skipped := madeUp(simple(t).Plan, func(s *results.Sample) { stop(s, compare.Unsupported, "too large") })
	for name, c := range map[string]struct {
		e         results.Experiment
		format    Format
		opts      Options
		want, not string
	}{
		"baseline":              {encodingStudy(t), Table, Options{Baselines: []string{"pairwise+cols"}}, `gini +1 +compact\+cols +\S+ +0\.3\d×`, ""},
		"baseline in pivot":     {encodingStudy(t), Table, Options{View: Pivot, Baselines: []string{"pairwise+cols"}}, `\(0\.3\d×\)\n`, `\(1\.00×`},
		"baseline of one table": {encodingStudy(t), Table, Options{View: Pivot, Baselines: []string{"cadical pairwise+cols"}}, `×`, `(?s)×.*cadical:`},
		"native baseline":       {repeated(t), Table, Options{Baselines: []string{"native"}}, `pairwise +1 +native`, ""},
		"no conflicts":          {encodingStudy(t), Markdown, Options{View: Pivot, Metric: analysis.Conflicts}, `\| +20 \| +\*\*0\*\* \| +20 `, `### gini`},
		"best of a column":      {encodingStudy(t), Markdown, Options{Rows: analysis.Encoding, Metric: analysis.Clauses}, `bitwise\+cols +\| +\*\*24000\*\* \| +\*\*192000`, `pairwise.*\*\* \|`},
		"one table a size":      {encodingStudy(t), Table, Options{Rows: analysis.Engine}, `(?s)N=20: .*N=40: .*N=100: `, `native`},
		"bold in LaTeX":         {encodingStudy(t), LaTeX, Options{View: Pivot}, `\\textbf\{\d`, ""},
		"bold in HTML":          {encodingStudy(t), HTML, Options{View: Pivot}, `class="figure best"`, ""},
		"pivot in JSON":         {encodingStudy(t), JSON, Options{View: Pivot}, `"best": true`, `"runs"`},
		"rankings in JSON":      {encodingStudy(t), JSON, Options{View: Summary}, `"bound": "lower"`, ""},
		"unmeasured metric":     {simple(t), Table, Options{Metric: analysis.Decisions}, `no figures of decisions`, `rank`},
		"wrong is not best":     {faulty(t), Markdown, Options{Columns: analysis.Engine}, `\| +wrong \|`, `\*\*wrong`},
		"problems":              {encodingStudy(t), CSV, Options{Filter: analysis.Filter{Problems: []string{"30..99,1*"}}}, `(?s)\n40,.*\n100,`, `\n20,`},
		"hidden fault":          {faulty(t), Table, Options{Filter: analysis.Filter{Engines: []string{"gini"}}}, `(?s)hides 2\s+faulty runs.*Fault found`, `solver|native`},
		"still disqualified": {faulty(t), Table, Options{View: Summary, Filter: analysis.Filter{Problems: []string{"clash.txt"}}},
			`disqualified`, `Problem 6`},
		"overview first":       {encodingStudy(t), Table, Options{}, `(?s)^Inconclusive.*On gini.*PAR-2.*\nRuns\n`, ""},
		"overview last":        {encodingStudy(t), Table, Options{Width: 100}, `(?s)^Runs.*Note.*PAR-2\n.*On gini`, ""},
		"overview in HTML":     {encodingStudy(t), HTML, Options{}, `(?s)Inconclusive.*On gini.*PAR-2.*<svg.*<h2>Runs`, ""},
		"unreadable":           {unreadable, Table, Options{}, `pairwise +unreadable`, `crash`},
		"unreadable in pivot":  {unreadable, Table, Options{View: Pivot}, `8 +unreadable`, `crash`},
		"unreadable in data":   {unreadable, CSV, Options{}, `,unreadable,`, "crashed"},
		"unsupported, once":    {skipped, Table, Options{}, `native and 2 others: unsupported`, `(?s)too large.*too large`},
		"encoder's version":    {foreign(t), Markdown, Options{}, `mine: sha256:mine`, ""},
		"no solver is accused": {foreign(t), CSV, Options{View: Summary}, `gini,broken,,2,1,0,0,0,0,0,true,,,0`, ""},
	} {
		got := written(t, c.e, c.format, c.opts)
		if !regexp.MustCompile(c.want).MatchString(got) || c.not != "" && regexp.MustCompile(c.not).MatchString(got) {
			t.Errorf("%s: want %s and not %s in\n%.5000s", name, c.want, c.not, got)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, opts := range map[string]Options{
		`did you mean "gini"`:       {Filter: analysis.Filter{Engines: []string{"cadical,ginni"}}},
		`unknown encoding "ladder"`: {Filter: analysis.Filter{Encodings: []string{"ladder"}}},
		`no problem matches "7"`:    {Filter: analysis.Filter{Problems: []string{"7"}}},
		`unknown baseline "gini"`:   {Filter: analysis.Filter{Engines: []string{"cadical"}}, Baselines: []string{"gini"}},
		"one figure a row":          {Rows: analysis.Size, Columns: analysis.ProblemName},
		"not the summary view":      {View: Summary, Rows: analysis.Engine},
	} {
		e := encodingStudy(t)
		for _, err := range []error{Write(io.Discard, e, Table, opts), opts.CheckNames(e.Plan)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
