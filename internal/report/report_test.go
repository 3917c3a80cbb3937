package report

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/render"
	"queens.test/queens.git/internal/text/phrase"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/table"
)

func lastLine(text string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return lines[len(lines)-1]
}

func TestConclusion(t *testing.T) {
	three := []results.Contender{native, gini, gophersat}
	verdicts := func(each ...compare.Verdict) func(*results.Sample) {
		return func(s *results.Sample) { s.Verdict = each[s.Contender] }
	}
	for want, c := range map[string]struct {
		goal       compare.Goal
		contenders []results.Contender
		change     func(*results.Sample)
	}{
		"All 3 runs agree on the solutions, board by board.":    {compare.All, three, nil},
		"All 3 runs agree on the number of solutions.":          {compare.Count, three, nil},
		"All 3 runs agree on whether a solution exists.":        {compare.First, three, nil},
		"No runs, so nothing was checked.":                      {compare.All, nil, nil},
		"Only the reference ran, so nothing was cross-checked.": {compare.All, three[:1], nil},
		"Only the reference ran, and 1 of 1 run hit a limit: nothing was cross-checked.": {
			compare.All, three[:1], verdicts(compare.Timeout)},
		"Inconclusive: of 3 runs, 1 hit a limit, 1 unsupported, 1 unchecked.": {
			compare.All, three, verdicts(compare.OutOfMemory, compare.Unchecked, compare.Unsupported)},
		"Fault found: of 3 runs, 1 crashed, 1 inconclusive.": {
			compare.All, three, verdicts(compare.Agree, compare.Crashed, compare.Timeout)},
		"Fault found: of 3 runs, 1 crashed, 1 unreadable.": {
			compare.All, three, verdicts(compare.Agree, compare.Crashed, compare.Unreadable)},
		"Fault found: of 3 runs, 1 had a wrong formula, 1 had no formula.": {
			compare.All, three, verdicts(compare.Agree, compare.WrongFormula, compare.NoFormula)},
		"Inconclusive: answers differ, and no complete reference says which is right.": {
			compare.Count, three, func(s *results.Sample) { s.Verdict, s.Count = compare.Unchecked, big.NewInt(int64(s.Contender)) }},
	} {
		e := madeUp(results.Plan{Problems: emptyBoards(t, 8), Contenders: c.contenders, Goal: c.goal}, c.change)
		if got := lastLine(written(t, e, Table, content.Options{})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	for reused, want := range map[int]string{3: "Nothing was run anew", 2: "2 of the 3 samples were stored"} {
		e := simple(t)
		e.Reused = reused
		if got := lastLine(written(t, e, Table, content.Options{})); !strings.Contains(got, want) {
			t.Errorf("with %d samples reused, got %q", reused, got)
		}
	}

	shard := simple(t)
	shard.Plan.Problems = emptyBoards(t, 8, 9)
	if got := lastLine(written(t, shard, Table, content.Options{})); !strings.HasPrefix(got, "On 1 of 2 problems, ") {
		t.Errorf("a shard concludes %q", got)
	}
}

func TestViews(t *testing.T) {
	for _, c := range []struct {
		problems, repeat int
		view             content.View
		runs, summary    bool
	}{
		{1, 3, content.Auto, true, false},
		{2, 3, content.Auto, false, true},
		{2, 3, content.Full, true, true},
		{20, 1, content.Auto, true, false},
		{20 + 1, 1, content.Auto, false, true},
		{20 + 1, 3, content.Runs, true, false},
		{1, 1, content.Summary, false, true},
	} {
		plan := results.Plan{Problems: slices.Repeat(emptyBoards(t, 8), c.problems), Contenders: []results.Contender{native, gini}, Repeat: c.repeat}
		got := written(t, madeUp(plan, nil), Table, content.Options{View: c.view})
		if strings.Contains(got, "verdict") != c.runs || strings.Contains(got, "PAR-2") != c.summary {
			t.Errorf("%+v: got\n%s", c, got)
		}
	}
}

func TestDataFormatsHoldEveryRun(t *testing.T) {
	e := transition(t, 2)
	e.Plan.Seeds = []uint64{1<<63 + 1}
	var got struct {
		Runs []struct {
			Verdict compare.Verdict
			Count   *string
			Solve   *int64 `json:"solve_ns"`
			Samples []struct{ Seed string }
		}
	}
	if err := json.Unmarshal([]byte(written(t, e, JSON, content.Options{})), &got); err != nil || len(got.Runs) != len(e.Samples) {
		t.Fatalf("got %d runs, %v", len(got.Runs), err)
	}
	for _, r := range got.Runs {
		stopped := r.Verdict == compare.Timeout
		if (r.Count == nil) != stopped || (r.Solve == nil) != stopped || r.Samples[0].Seed != "9223372036854775809" {
			t.Errorf("got %+v", r)
		}
	}
	if rows, err := csv.NewReader(strings.NewReader(written(t, e, CSV, content.Options{}))).ReadAll(); err != nil || len(rows) != 1+len(e.Samples) {
		t.Errorf("got %d rows, %v", len(rows), err)
	}
	if empty := written(t, results.Experiment{}, JSON, content.Options{}); !strings.Contains(empty, `"runs": []`) {
		t.Errorf("got %s", empty)
	}
}

func TestManyFaultsAreCutShort(t *testing.T) {
	plan := results.Plan{Problems: slices.Repeat(emptyBoards(t, 4), 50+3), Contenders: []results.Contender{native, gini}}
	got := written(t, madeUp(plan, func(s *results.Sample) {
		if s.Contender == 1 {
			s.Verdict, s.Invalid = compare.Wrong, compare.Boards{Count: 1, Reason: "row 0 has no queen"}
		}
	}), Table, content.Options{})
	if strings.Count(got, "pairwise: wrong") != 50 || strings.Count(got, "First invalid") != 8 ||
		!strings.Contains(got, "3 more findings") || !strings.Contains(got, "42 more boards") {
		t.Errorf("got\n%s", got)
	}
}

func TestTablesFitThePage(t *testing.T) {
	experiments := []results.Experiment{foreign(t), faulty(t), crowded(t), awkward(t)}
	for width := 1; width < 60; width += 3 {
		e := repeated(t)
		e.Plan.Problems[0].Name = strings.Repeat("p", 60-width)
		e.Plan.Contenders[1].Engine = strings.Repeat("女", width/2+1)
		e.Plan.Contenders[2].Encoding = "sequential+cols+unique"
		experiments = append(experiments, e)
	}
	for _, e := range experiments {
		for line := range strings.SplitSeq(written(t, e, Table, content.Options{})+written(t, e, Table, content.Options{Columns: analysis.Engine}), "\n") {
			if table.Width(line) > 100 {
				t.Errorf("%d columns: %s", table.Width(line), line)
			}
		}
	}
}

func TestColorAddsOnlyColor(t *testing.T) {
	plain, colored := written(t, faulty(t), Table, content.Options{}), onScreen(t, faulty(t), Table, content.Options{}, render.Screen{Color: true})
	if colored == plain || regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "") != plain {
		t.Errorf("got\n%s", colored)
	}
}

func TestMarkupStaysText(t *testing.T) {
	e := awkward(t)
	for f, live := range map[Format]string{
		Table:    "\x1b",
		Markdown: "<script|[^\\\\]\\[c\\]|[^\\\\]\\*a|\n# x",
		JSON:     `\\ufffd"`,
		CSV:      `(^|[\n,])"?=`,
		LaTeX:    `\n[^%\n][^\n]*(\\end\{tabular\}|\^\^|女)`,
		HTML:     `<script|<link|src=|href="[^#]|url\(`,
	} {
		got := written(t, e, f, content.Options{}) + written(t, e, f, content.Options{View: content.Pivot}) +
			written(t, e, f, content.Options{Columns: analysis.Engine, Rows: analysis.ProblemName}) + changes(t, e, e, f, content.Options{})
		if found := regexp.MustCompile(live).FindString(got); found != "" || !strings.Contains(got, "alert(1)") {
			t.Errorf("%s: found %q, or lost the text", f, found)
		}
		if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return !unicode.IsGraphic(r) && r != '\n' && r != '\t' }) {
			t.Errorf("%s holds a control character", f)
		}
	}
}

func TestPageHoldsBoardsAndPlots(t *testing.T) {
	got := written(t, faulty(t), HTML, content.Options{})
	for text, want := range map[string]int{"<svg": 6, "A board of size 6": 3, `<tr class="fault">`: 2, "Example CPU": 1, "<?xml": 0} {
		if strings.Count(got, text) != want {
			t.Errorf("%q appears %d times, want %d", text, strings.Count(got, text), want)
		}
	}
}

func TestErrors(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	r, _ := OfStudy(simple(t), content.Options{})
	for _, f := range Formats() {
		if err := r.Write(closed, f, render.Screen{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: a failed write gave %v", f, err)
		}
		for _, view := range content.Views() {
			written(t, results.Experiment{}, f, content.Options{View: view})
		}
	}
	if r.Write(io.Discard, "pdf", render.Screen{}) == nil {
		t.Error("an unknown format was accepted")
	}
}

func BenchmarkEveryRow(b *testing.B) {
	for _, instances := range []int{100, 1000} {
		e := transition(b, instances)
		b.Run(phrase.Counted(len(e.Samples), "run"), func(b *testing.B) {
			for b.Loop() {
				written(b, e, Table, content.Options{View: content.Runs})
			}
		})
	}
}

func BenchmarkFormats(b *testing.B) {
	e := transition(b, 1000)
	for _, f := range Formats() {
		b.Run(string(f), func(b *testing.B) {
			for b.Loop() {
				written(b, e, f, content.Options{})
			}
		})
	}
}
