package experiment

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/native"
)

// comparison holds the planted fault against the reference, and counts the engines that it opens.
func comparison(t *testing.T, dir, fault string, opened *atomic.Int64, sizes ...int) Comparison {
	plan := results.Plan{Goal: compare.All, Repeat: 2, Contenders: []results.Contender{{Engine: "native"}, {Engine: fault}}}
	for _, n := range sizes {
		plan.Problems = append(plan.Problems, results.Problem{Name: strconv.Itoa(n), Board: testkit.Empty(t, n)})
	}
	folder, err := results.Create(dir, results.Manifest{Compare: &plan})
	if err != nil {
		t.Fatal(err)
	}
	return Comparison{Plan: plan, Folder: folder, Jobs: 2, Note: func(string) {}, Open: func(s engines.Spec) (compare.Engine, error) {
		if s.Engine == "native" {
			return native.Engine{}, nil
		}
		opened.Add(1)
		return planted.Engines()[fault], nil
	}}
}

func TestShardsAndResumingRunEachSampleOnce(t *testing.T) {
	var opened atomic.Int64
	c := comparison(t, t.TempDir(), "drops", &opened, 4, 5, 6)
	c.Shard = Shard{1, 2}
	if _, err := c.Run(t.Context()); err != nil || c.Folder.SetShards(2) != nil {
		t.Fatal(err)
	}
	e, err := Load(c.Folder)
	if missing, ok := errors.AsType[*Incomplete](err); !ok || missing.Array() != "0" || len(e.Samples) != 4 {
		t.Errorf("after one shard: %d samples, %v", len(e.Samples), err)
	}
	c.Shard = Shard{}
	e, err = c.Run(t.Context())
	wrong := slices.DeleteFunc(e.Samples, func(s results.Sample) bool { return s.Verdict != compare.Wrong })
	if err != nil || len(wrong) != 6 || opened.Load() != 6 || e.Reused != 4 {
		t.Errorf("%d runs found %d faults: %v", opened.Load(), len(wrong), err)
	}
}

func TestNothingRunsWhereTheReferenceCannot(t *testing.T) {
	var opened atomic.Int64
	e, err := comparison(t, t.TempDir(), "hangs", &opened, 100).Run(t.Context())
	if samples := e.Samples; err != nil || opened.Load() != 0 || samples[1].Verdict != compare.Unsupported || !strings.Contains(samples[1].Detail, "--goal first") {
		t.Errorf("got %+v, %v", samples, err)
	}
}

func TestACancelledRunIsNotStored(t *testing.T) {
	c := comparison(t, t.TempDir(), "drops", new(atomic.Int64), 4)
	ctx, cancel := context.WithCancel(t.Context())
	c.Open = func(engines.Spec) (compare.Engine, error) {
		cancel()
		return native.Engine{}, nil
	}
	_, err := c.Run(ctx)
	if samples, _ := c.Folder.SampleStore(c.Plan).Load(0); err == nil || !pending(samples[0]) {
		t.Errorf("got %+v, %v", samples, err)
	}
}

func TestShardsAreListedAsSbatchTakesThem(t *testing.T) {
	if got := incomplete([]int{0, 1, 2, 5, 7, 8, 10}, 9).Array(); got != "0-2,5,7-8" {
		t.Error(got)
	}
}
