package compare_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native"
)

// An engineFunc lists boards and then returns how the listing ends.
type engineFunc func(ctx context.Context, p board.Problem, yield func(board.Solution) bool) error

func (f engineFunc) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		if err := f(ctx, p, func(s board.Solution) bool { return yield(s, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func failing(err error) engineFunc {
	return func(context.Context, board.Problem, func(board.Solution) bool) error { return err }
}

type counts struct {
	native.Naive
	count int64
}

func (c counts) Count(context.Context, board.Problem) (*big.Int, error) {
	return big.NewInt(c.count), nil
}

// outcomes runs the engines, the first as the reference, and words each result
// as its verdict and its missing, extra, duplicate and invalid boards.
func outcomes(t *testing.T, p board.Problem, opts compare.Options, engines ...compare.Engine) (words []string, results []compare.Result) {
	t.Helper()
	var contenders []compare.Contender
	for i, e := range engines {
		contenders = append(contenders, compare.Contender{Name: fmt.Sprint(i), Engine: e})
	}
	results, err := compare.Run(t.Context(), p, opts, contenders[0], contenders[1:]...)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		words = append(words, fmt.Sprint(r.Verdict, " ", r.Missing.Count, r.Extra.Count, r.Duplicate.Count, r.Invalid.Count))
	}
	return words, results
}

func TestVerdicts(t *testing.T) {
	const agree = "agree 0 0 0 0"
	fault, right := planted.Engines(), native.Engine{}
	stopped := failing(context.DeadlineExceeded)
	unique := backends.Engine{NewSolver: gini.New, Encoding: encode.Encoding{}.With(encode.Unique)}
	empty := testkit.Empty(t, 6)
	blocked := testkit.Problem(t, 6, board.Constraints{Blocked: []board.Square{{Row: 0, Col: 0}}}) // no published count helps here
	type engines = []compare.Engine
	for name, c := range map[string]struct {
		p       board.Problem
		goal    compare.Goal
		engines engines
		want    []string
	}{
		"planted faults": {empty, compare.All,
			engines{right, fault["drops"], fault["repeats"], fault["swaps"], fault["invents"], fault["panics"], native.Naive{}},
			[]string{agree, "wrong 1 0 0 0", "wrong 0 0 1 0", "wrong 1 0 1 0", "wrong 0 0 0 1", "crashed 0 0 0 0", agree}},
		"a right count is not enough": {empty, compare.Count,
			engines{right, fault["swaps"], fault["drops"], counts{count: 5}, counts{count: 4}},
			[]string{agree, "wrong 0 0 1 0", "wrong 0 0 0 0", "wrong 0 0 0 0", agree}},
		"first": {empty, compare.First,
			engines{right, fault["denies"], fault["invents"], fault["drops"]},
			[]string{agree, "wrong 1 0 0 0", "wrong 0 0 0 1", agree}},
		"errors": {empty, compare.All,
			engines{right, stopped, failing(errors.ErrUnsupported), failing(errors.New("broken"))},
			[]string{agree, "timeout 0 0 0 0", "unsupported 0 0 0 0", "crashed 0 0 0 0"}},
		"the reference lacks a board, and so does one that agrees with it": {blocked, compare.All,
			engines{fault["drops"], right, fault["drops"]},
			[]string{"wrong 1 0 0 0", "unchecked 0 1 0 0", "wrong 1 0 0 0"}},
		"the reference counts too few": {blocked, compare.Count,
			engines{counts{count: 3}, native.Naive{}},
			[]string{"wrong 1 0 0 0", "unchecked 0 1 0 0"}},
		"the reference denies a solution": {blocked, compare.First,
			engines{fault["denies"], right},
			[]string{"wrong 1 0 0 0", "unchecked 0 1 0 0"}},
		"a shared mistake meets the published count": {empty, compare.All,
			engines{fault["drops"], fault["drops"]},
			[]string{"wrong 0 0 0 0", "unchecked 0 0 0 0"}},
		"what a convicted reference lacks is shown": {empty, compare.All,
			engines{fault["drops"], right},
			[]string{"wrong 0 0 0 0", "unchecked 0 1 0 0"}},
		"an engine that catches itself": {empty, compare.All,
			engines{right, failing(fmt.Errorf("mine: %w", &board.Violation{Rule: board.SameRow}))},
			[]string{agree, "wrong 0 0 0 0"}},
		"the reference repeats a board": {blocked, compare.All,
			engines{fault["repeats"], right},
			[]string{"wrong 0 0 1 0", "unchecked 0 0 0 0"}},
		"without a reference, a valid board still convicts": {blocked, compare.All,
			engines{stopped, right, fault["drops"], fault["denies"]},
			[]string{"timeout 0 0 0 0", "unchecked 0 0 0 0", "wrong 1 0 0 0", "wrong 4 0 0 0"}},
		"classes":        {testkit.Empty(t, 7), compare.All, engines{right, unique}, []string{agree, agree}},
		"counts classes": {testkit.Empty(t, 7), compare.Count, engines{right, unique}, []string{agree, agree}},
		"a class is lost": {testkit.Empty(t, 7).WithUnique(true), compare.All,
			engines{right, fault["drops"]}, []string{agree, "wrong 1 0 0 0"}},
	} {
		if got, _ := outcomes(t, c.p, compare.Options{Goal: c.goal}, c.engines...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAMalformedEncodingBlamesNoSolver(t *testing.T) {
	for want, atMostOne := range map[string]encode.AtMostOne{
		"has no function":       nil,
		"0 is no literal":       func(s cnf.Sink, lits []cnf.Lit) { s.AddClause(-lits[0], -lits[1], 0) },
		"has not declared 5000": func(s cnf.Sink, lits []cnf.Lit) { s.AddClause(-lits[0], s.NewVar(), -5000) },
	} {
		for _, e := range []encode.Encoding{encode.New("mine", atMostOne), encode.New("mine", atMostOne).Shuffled(1)} {
			_, err := compare.Run(t.Context(), testkit.Empty(t, 6), compare.Options{},
				compare.Contender{Engine: native.Engine{}}, compare.Contender{Engine: backends.Engine{NewSolver: gini.New, Encoding: e}})
			if err == nil || !strings.Contains(err.Error(), "the encoding mine") || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestResultsSurviveJSON(t *testing.T) {
	_, want := outcomes(t, testkit.Empty(t, 6), compare.Options{}, native.Engine{}, planted.Engines()["swaps"], failing(errors.ErrUnsupported))
	text, err := json.Marshal(want)
	var got []compare.Result
	if err := errors.Join(err, json.Unmarshal(text, &got)); err != nil || !reflect.DeepEqual(got, want) || regexp.MustCompile(`"count":\d`).Match(text) {
		t.Errorf("%s reads back as %+v, %v", text, got, err)
	}
}

func TestFaultyBoardsAreShown(t *testing.T) {
	_, results := outcomes(t, testkit.Empty(t, 4), compare.Options{}, native.Engine{}, planted.Engines()["drops"], planted.Engines()["invents"])
	if got, want := results[1].Missing.Queens, (board.Solution{1, 3, 0, 2}).Queens(); !slices.Equal(got, want) {
		t.Errorf("the missing board is %v, want %v", got, want)
	}
	if got := fmt.Sprint(results[2].Invalid.Marks); got != "[(0,0) (1,1)]" {
		t.Errorf("the clash is %s", got)
	}
}

func TestLimitsAreNeverAnAnswer(t *testing.T) {
	t.Parallel()
	silent := engineFunc(func(ctx context.Context, _ board.Problem, _ func(board.Solution) bool) error {
		<-ctx.Done()
		return nil
	})
	// 3 queens has no solution, so silence would agree.
	_, results := outcomes(t, testkit.Empty(t, 3), compare.Options{Timeout: 300 * time.Millisecond}, native.Engine{}, silent, planted.Engines()["hangs"])
	_, full := outcomes(t, testkit.Empty(t, 8), compare.Options{Memory: 500}, native.Engine{})
	for i, r := range append(results[1:], full...) {
		if want := []compare.Verdict{compare.Timeout, compare.Timeout, compare.OutOfMemory}[i]; r.Verdict != want || r.Count != nil {
			t.Errorf("got %s with count %v, want %s", r.Verdict, r.Count, want)
		}
	}
}

func TestEndlessRepeatsEnd(t *testing.T) {
	endless := engineFunc(func(_ context.Context, _ board.Problem, yield func(board.Solution) bool) error {
		for yield(board.Solution{0}) {
		}
		return nil
	})
	if got, _ := outcomes(t, testkit.Empty(t, 1), compare.Options{}, native.Engine{}, endless); got[1] != "wrong 0 0 100000 0" {
		t.Error(got)
	}
}

// Columns above 255 take two bytes.
func TestWideBoardsAreToldApart(t *testing.T) {
	first, err := native.Engine{}.First(t.Context(), testkit.Empty(t, 700))
	if err != nil {
		t.Fatal(err)
	}
	lists := func(s board.Solution) engineFunc {
		return func(_ context.Context, _ board.Problem, yield func(board.Solution) bool) error { yield(s); return nil }
	}
	got, results := outcomes(t, testkit.Empty(t, 700), compare.Options{}, lists(first), lists(board.MirrorLeftRight.Solution(first)))
	if got[1] != "wrong 1 1 0 0" || !slices.Equal(results[1].Missing.Queens, first.Queens()) {
		t.Errorf("got %q, missing %v", got, results[1].Missing.Queens)
	}
}

func BenchmarkMemoryForEachSolution(b *testing.B) {
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	for b.Loop() {
		before := heap()
		referee, err := compare.NewReferee(b.Context(), testkit.Empty(b, 14), compare.Options{}, compare.Contender{Engine: native.Engine{}})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric((heap()-before)/float64(referee.Reference().Count.Int64()), "bytes/solution")
	}
}

// some is an engine that lists those of the native route's boards which pass a test.
type some func(s board.Solution) bool

func (keep some) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		for s, err := range (native.Engine{}).Solutions(ctx, p) {
			if (err != nil || keep(s)) && !yield(s, err) {
				return
			}
		}
	}
}

func TestUpToSymmetryEveryClassNeedsABoard(t *testing.T) {
	results, err := compare.Run(t.Context(), testkit.Empty(t, 8), compare.Options{UpToSymmetry: true},
		compare.Contender{Engine: native.Engine{}},
		compare.Contender{Engine: some(func(s board.Solution) bool { return s[0] >= 4 })},
		compare.Contender{Engine: some(func(s board.Solution) bool { return s[0] < 2 })},
	)
	if err != nil {
		t.Fatal(err)
	}
	if half, quarter := results[1], results[2]; half.Verdict != compare.Agree || quarter.Verdict != compare.Wrong || quarter.Missing.Count != 3 {
		t.Errorf("the right half: %+v; the left quarter: %+v", half, quarter)
	}
}
