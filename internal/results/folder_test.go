package results

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/testkit"
)

func study(t *testing.T, sizes []int, engines []string, repeat int) Plan {
	plan := Plan{Goal: compare.All, Repeat: repeat, Seeds: []uint64{1, 2, 3}[:repeat], Contenders: []Contender{{Engine: "native", Version: "v1"}}}
	for _, n := range sizes {
		plan.Problems = append(plan.Problems, Problem{strconv.Itoa(n), testkit.Empty(t, n)})
	}
	for _, name := range engines {
		plan.Contenders = append(plan.Contenders, Contender{Engine: name, Encoding: "pairwise", Version: "1"})
	}
	return plan
}

// fill stores the samples that are missing, each with its own name, and returns how many those were.
func fill(t *testing.T, dir string, plan Plan) (added int) {
	t.Helper()
	f, err := Create(dir, Manifest{Compare: &plan})
	if err != nil {
		t.Error(err)
		return 0
	}
	shelf := f.SampleStore(plan)
	for problem := range plan.Problems {
		samples, err := shelf.Load(problem)
		for _, s := range samples {
			if name := fmt.Sprint(shelf.run(s), s.Repeat); s.Verdict == "" {
				s.Verdict, s.Detail, added = compare.Agree, name, added+1
				err = errors.Join(err, shelf.Save(s))
			} else if s.Detail != name {
				t.Errorf("%s holds the result of %s", name, s.Detail)
			}
		}
		if err != nil {
			t.Error(err)
		}
	}
	return added
}

func TestAStudyGrowsAndRunsNothingTwice(t *testing.T) {
	dir := t.TempDir()
	for i, step := range []struct {
		plan  Plan
		added int
	}{
		{study(t, []int{6}, []string{"b"}, 1), 2},
		{study(t, []int{4, 6, 6}, []string{"b"}, 2), 10},
		{study(t, []int{4, 6, 6}, []string{"a", "b"}, 2), 6},
		{study(t, []int{9}, []string{"b", "a"}, 2), 6},
		{study(t, []int{6}, []string{"a"}, 1), 0},
	} {
		if added := fill(t, dir, step.plan); added != step.added {
			t.Errorf("step %d ran %d samples, want %d", i, added, step.added)
		}
	}
	f, err := Open(dir)
	if err != nil || f.Compare.Samples() != 24 || fill(t, dir, *f.Compare) != 0 {
		t.Errorf("the whole study is %+v, %v", f.Compare, err)
	}
}

func TestRivalsGrowOneFolder(t *testing.T) {
	dir := t.TempDir()
	var rivals sync.WaitGroup
	for n := 1; n <= 8; n++ {
		rivals.Go(func() { fill(t, dir, study(t, []int{n}, []string{"a"}, 1)) })
	}
	rivals.Wait()
	if added := fill(t, dir, study(t, []int{1, 2, 3, 4, 5, 6, 7, 8}, []string{"a"}, 1)); added != 0 {
		t.Errorf("%d samples were lost", added)
	}
}

func TestWhatWouldNotCompareIsRefused(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, study(t, []int{4, 5}, []string{"a"}, 2))
	for want, change := range map[string]func(*Plan){
		"goal":                  func(p *Plan) { p.Goal = compare.First },
		"timeout":               func(p *Plan) { p.Timeout = time.Second },
		"memory; threads":       func(p *Plan) { p.Memory, p.Threads = 1, 2 },
		"seeds":                 func(p *Plan) { p.Seeds = nil },
		"in: seeds":             func(p *Plan) { p.Seeds = []uint64{1, 7} },
		"4 is another board":    func(p *Plan) { p.Problems[0].Board = p.Problems[0].Board.WithUnique(true) },
		"a was 1 and is 2":      func(p *Plan) { p.Contenders[1].Version, p.Contenders[1].Encoding = "2", "ladder" },
		"pairwise was built in": func(p *Plan) { p.Contenders[1].Encoder = &Encoder{Command: "./enc"} },
		"adds problems, but leaves out some of its repeats": func(p *Plan) { *p = study(t, []int{4, 5, 6}, []string{"a"}, 1) },
	} {
		plan := study(t, []int{4, 5}, []string{"a"}, 2)
		change(&plan)
		if _, err := Create(dir, Manifest{Compare: &plan}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALostManifestDoesNotHandItsPiecesOn(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, study(t, []int{4}, nil, 1))
	fill(t, dir, study(t, []int{5}, nil, 1))
	plan := study(t, []int{6}, nil, 1)
	err := os.Truncate(filepath.Join(dir, "experiment-2.json"), 20)
	f, errCreate := Create(dir, Manifest{Compare: &plan})
	if err := errors.Join(err, errCreate); err != nil {
		t.Fatal(err)
	}
	if _, err := f.SampleStore(plan).Load(0); err == nil || !strings.Contains(err.Error(), "of another run (5: native)") {
		t.Errorf("got %v", err)
	}
}

func TestLatin1KeepsItsBytes(t *testing.T) {
	dir, plan := t.TempDir(), study(t, []int{4, 5}, []string{"a"}, 1)
	plan.Problems[0].Name, plan.Problems[1].Name = Name("caf\xe9"), Name("caf\xe8")
	plan.Contenders[1].User = &UserEngine{"solver", "./caf\xe9 {cnf}"}
	if first, second := fill(t, dir, plan), fill(t, dir, plan); first != 4 || second != 0 {
		t.Errorf("%d samples ran, and then %d", first, second)
	}
}
