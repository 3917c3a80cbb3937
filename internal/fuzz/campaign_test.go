package fuzz

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/formula"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// A solver answers with a function of its formula.
type solver struct {
	formula.Formula
	answer answerer
}

type answerer func(context.Context, formula.Formula) (cnf.Model, bool, error)

func (s *solver) Solve(ctx context.Context) (cnf.Model, bool, error) { return s.answer(ctx, s.Formula) }

func rightly(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
	s := gini.New()
	f.CopyTo(s)
	return s.Solve(ctx)
}

func trialOf(newSolver func() backends.Solver, timeout time.Duration) Trial {
	entry := engines.Entry{
		Name: "planted", Kind: engines.InProcess, NewSolver: newSolver, Version: func(context.Context) string { return "1" },
	}
	return Trial{Judge: judge.New(entry, timeout), Reference: native.Engine{Threads: 1}}
}

func answering(answer answerer, timeout time.Duration) Trial {
	return trialOf(func() backends.Solver { return &solver{answer: answer} }, timeout)
}

func start(t *testing.T, trial Trial, jobs int, names ...string) *Campaign {
	families, err := trial.Choose(names, []string{"listing"})
	if err != nil {
		t.Fatal(err)
	}
	return trial.Start(Plan{Families: families, Seed: 1, Time: time.Minute, Jobs: jobs})
}

func TestAFaultyReferenceBlamesNoSolver(t *testing.T) {
	gini, err := engines.Builtin().Find("gini")
	if err != nil {
		t.Fatal(err)
	}
	trial := Trial{Judge: judge.New(gini, time.Hour), Reference: planted.Engines()["denies"]}
	for _, name := range []string{"boards", "codes", "listing"} {
		families, _ := trial.Choose([]string{name}, nil)
		failure, err := trial.Start(Plan{Families: families, Time: time.Hour, Jobs: 1}).Next(t.Context())
		if failure != nil || err == nil || run.Of(err).Verdict != run.Wrong {
			t.Errorf("%s: got %+v, %v", name, failure, err)
		}
	}
}

func TestGivingUpIsNoPass(t *testing.T) {
	for tally, want := range map[Tally]bool{
		{}:                                  false,
		{Answers: Answers{Satisfiable: 50}}: true,
		{Answers: Answers{Satisfiable: 50, NoModel: 50}}:                              false,
		{Answers: Answers{Satisfiable: 1, Unsatisfiable: 1}}:                          true,
		{Answers: Answers{Satisfiable: 50, Unsatisfiable: 40}, openUnsatisfiable: 10}: true,
		{Answers: Answers{Satisfiable: 90}, openUnsatisfiable: 10}:                    false,
		{Answers: Answers{Satisfiable: 2, Unsatisfiable: 90}, openSatisfiable: 10}:    false,
		{Answers: Answers{Satisfiable: 9, Unsatisfiable: 9, NoProof: 1}}:              false,
	} {
		if tally.conclusive() != want {
			t.Errorf("%+v is conclusive: %t", tally, !want)
		}
	}
}

func TestJobsChangeNeitherTheCasesNorTheFault(t *testing.T) {
	wrongSometimes := func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
		if len(f.Clauses)%23 == 19 {
			return nil, false, nil
		}
		return rightly(ctx, f)
	}
	var first *Campaign
	for _, jobs := range []int{1, 8} {
		c := start(t, answering(wrongSometimes, time.Hour), jobs)
		if failure, err := c.Next(t.Context()); failure == nil || failure.Family == "edge" {
			t.Fatalf("got %+v, %v", failure, err)
		}
		if first == nil {
			first = c
		} else if c.next != first.next || !slices.Equal(c.tallies, first.tallies) {
			t.Errorf("with %d jobs:\n%+v\nwith one:\n%+v", jobs, c.tallies, first.tallies)
		}
	}
}

// A timed solver says how much processor time it has used.
type timed struct {
	solver
	cpu func(formula.Formula) time.Duration
}

func (s *timed) LastCall() run.Stats { return run.Stats{CPUTime: s.cpu(s.Formula)} }

func TestJobsDoNotChangeWhichLevelsAreSpared(t *testing.T) {
	// The first case is slow, which closes the levels on which the solver is wrong.
	// With several jobs it lasts until one of those has been answered.
	for _, jobs := range []int{1, 4} {
		var calls atomic.Int32
		wasWrong := make(chan struct{}, 1000)
		answer := func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
			if f.Variables > 40 {
				wasWrong <- struct{}{}
				return nil, false, nil
			}
			if jobs > 1 && calls.Add(1) == 1 {
				<-wasWrong
			}
			return rightly(ctx, f)
		}
		slow := func(formula.Formula) time.Duration { return time.Hour }
		c := start(t, trialOf(func() backends.Solver { return &timed{solver{answer: answer}, slow} }, time.Hour), jobs, "hidden")
		c.Time = time.Second
		if failure, err := c.Next(t.Context()); failure != nil || err != nil {
			t.Errorf("%d jobs: got %+v, %v", jobs, failure, err)
		}
	}
}

func TestUntidyListingsAreUntidy(t *testing.T) {
	gini, err := engines.Builtin().Find("gini")
	if err != nil {
		t.Fatal(err)
	}
	gini.NewSolver = func() backends.Solver {
		return &solver{answer: func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
			if f.Tidy().Size() != f.Size() {
				panic("an untidy clause")
			}
			return rightly(ctx, f)
		}}
	}
	trial := Trial{Judge: judge.New(gini, time.Hour), Reference: native.Engine{Threads: 1}}
	untidy := listing{Board: cases.Board{Problem: testkit.Empty(t, 5), Encoding: "pairwise", Untidy: true}}
	if failure, err := untidy.try(t.Context(), trial); failure == nil || failure.Fault != judge.Crash {
		t.Errorf("got %+v, %v", failure, err)
	}
}

func TestASlowStarterSeesLargeBoards(t *testing.T) {
	c := start(t, answering(rightly, time.Hour), 1)
	for number := range 40 {
		if s, _ := c.schedule.slot(number); c.Families[s.family].Name == "boards" && s.level == cases.Levels-1 {
			return
		}
	}
	t.Error("the first 40 cases have none")
}

func TestAHangMustShowTwice(t *testing.T) {
	for stalls, want := range map[int32]bool{1: false, 2: true} {
		var calls atomic.Int32
		stalling := func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
			if calls.Add(1) > stalls {
				return nil, false, errors.New("it woke up")
			}
			<-ctx.Done()
			return nil, false, ctx.Err()
		}
		failure, err := start(t, answering(stalling, 500*time.Millisecond), 1).Next(t.Context())
		if err != nil || (failure.Fault == judge.Hang) != want {
			t.Errorf("after %d stalls: %+v, %v", stalls, failure, err)
		}
	}
}

func TestOneRightAnswerDoesNotEndAReplay(t *testing.T) {
	var calls atomic.Int32
	everyOther := func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
		if calls.Add(1)%2 == 0 {
			return nil, false, nil
		}
		return rightly(ctx, f)
	}
	failure, err := answering(everyOther, time.Hour).Replay(t.Context(), testkit.Sample("formats", "bundle-1-call"))
	if failure == nil || failure.Fault != judge.FalseUnsat {
		t.Errorf("got %+v, %v", failure, err)
	}
}

func TestOurOwnFailureIsNoFault(t *testing.T) {
	fullDisk := func(context.Context, formula.Formula) (cnf.Model, bool, error) {
		return nil, false, run.Errorf(run.Setup, "no space left on device")
	}
	if failure, err := start(t, answering(fullDisk, time.Hour), 2).Next(t.Context()); failure != nil || run.Of(err).Verdict != run.Setup {
		t.Errorf("got %+v, %v", failure, err)
	}
}

func TestASlowSolverKeepsItsEasyCases(t *testing.T) {
	c := start(t, answering(rightly, time.Minute), 1, "codes")
	c.adapt(slot{level: 3}, outcome{ending: judge.TooSlow})
	if !c.admits(slot{level: 2}) || c.admits(slot{level: 3}) {
		t.Errorf("the ceiling is %v", c.ceilings)
	}
}

// A lister finds its models by blocking, and passes them through a fault.
type lister struct {
	solver
	fault func([]cnf.Model) []cnf.Model
}

func (*lister) Projects() bool { return false }

func (l *lister) Models(ctx context.Context, _ []cnf.Lit) iter.Seq2[cnf.Model, error] {
	return run.Sequence(func(each func(cnf.Model) error) error {
		var models []cnf.Model
		for f := l.With(l.Clauses); ; {
			model, satisfiable, err := rightly(ctx, f)
			if err != nil {
				return err
			} else if !satisfiable {
				break
			}
			models = append(models, slices.Clone(model))
			against := formula.Values(model, f.All())
			for i := range against {
				against[i] *= -1
			}
			f.AddClause(against...)
		}
		if len(models) > 2 {
			models = l.fault(models)
		}
		for _, model := range models {
			if err := each(model); err != nil {
				return err
			}
		}
		return nil
	})
}

func TestAFaultyListerIsCaughtAndShrunk(t *testing.T) {
	for name, fault := range map[string]func([]cnf.Model) []cnf.Model{
		"drops": func(all []cnf.Model) []cnf.Model { return all[1:] },
		"swaps": func(all []cnf.Model) []cnf.Model { return append(all[1:], all[1]) },
	} {
		trial := trialOf(func() backends.Solver { return &lister{fault: fault} }, time.Minute)
		failure, err := start(t, trial, 1, "random").Next(t.Context())
		if failure == nil {
			t.Fatal(name, err)
		}
		found, err := trial.Shrink(t.Context(), failure, trial.NewFolder(t.Context(), t.TempDir()), 0)
		if err != nil || found.Fault != judge.WrongSet || found.Clauses > 2 {
			t.Errorf("%s: got %+v, %v", name, found, err)
		}
	}
}

func TestCrashesDifferByTheirComplaint(t *testing.T) {
	crashing := func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
		switch len(f.Clauses) {
		case 1, 2:
			_ = f.Clauses[f.Variables+len(f.Clauses)] // the message has numbers that vary
		case 7:
			panic("another")
		}
		return rightly(ctx, f)
	}
	c, distinct := start(t, answering(crashing, time.Hour), 1, "edge"), 0
	for {
		failure, err := c.Next(t.Context())
		if err != nil {
			t.Fatal(err)
		} else if failure == nil {
			break
		}
		distinct++
	}
	if distinct != 2 || c.tallies[0].Faulty < 5 {
		t.Errorf("%d distinct faults in %+v", distinct, c.tallies)
	}
}
