package check

import (
	"testing"
	"time"

	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/harness/engines"
	"queens.test/queens.git/internal/run"
)

func TestAFaultyReferenceBlamesNoSolver(t *testing.T) {
	gini, err := engines.Builtin().Find("gini")
	if err != nil {
		t.Fatal(err)
	}
	c := Campaign{Engine: gini, Reference: planted.Engines()["denies"], Time: time.Hour, Timeout: time.Hour}
	if _, failure, err := c.Run(t.Context()); failure != nil || err == nil || run.Of(err).Kind != run.Wrong {
		t.Errorf("got %+v, %v", failure, err)
	}
}

func TestGivingUpIsNoPass(t *testing.T) {
	for tally, want := range map[Tally]bool{
		{}:            false,
		{Problems: 1}: true,
		{Problems: 90, Unsatisfiable: 40, GaveUp: 10}: true,
		{Problems: 90, GaveUp: 10}:                    false,
		{Problems: 9, Unsatisfiable: 4, GaveUp: 90}:   false,
	} {
		if tally.Conclusive() != want {
			t.Errorf("%+v is conclusive: %t", tally, !want)
		}
	}
}
