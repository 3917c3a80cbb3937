package trial

import (
	"testing"
	"time"

	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/planted"
)

func TestAFaultyReferenceBlamesNoSolver(t *testing.T) {
	gini, err := engines.Builtin().Find("gini")
	if err != nil {
		t.Fatal(err)
	}
	c := Campaign{Engine: gini, Reference: planted.Engines()["denies"], Time: time.Hour, Timeout: time.Hour}
	if _, failure, err := c.Run(t.Context()); failure != nil || err == nil || outcome.Of(err).Kind != outcome.Wrong {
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
