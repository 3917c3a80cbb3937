package fuzz

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/formula"
)

// quiet is a display that shows nothing.
type quiet struct{}

func (quiet) Stage(ctx context.Context, _ string, work func(context.Context) error) error {
	return work(ctx)
}
func (quiet) Found(Found)       {}
func (quiet) Replayed(Replayed) {}
func (quiet) Note(string)       {}

func fuzzerOf(t *testing.T, newSolver func() backends.Solver, timeout time.Duration) *Fuzzer {
	entry := engines.Entry{Name: "planted", Kind: engines.InProcess, NewSolver: newSolver, Version: func(context.Context) string { return "1" }}
	f, err := New(entry, timeout, quiet{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func answering(t *testing.T, a planted.Answerer) *Fuzzer { return fuzzerOf(t, a.New, time.Hour) }

// start leaves out listings, for which a planted solver has no engine.
func start(t *testing.T, f *Fuzzer, opts Options) *campaign {
	opts.Seed, opts.Jobs, opts.Skip = cmp.Or(opts.Seed, "1"), max(1, opts.Jobs), append(opts.Skip, "listing")
	c, err := f.newCampaign(opts)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// faults runs a campaign to its end, without shrinking.
func faults(t *testing.T, c *campaign) (all []*failure) {
	for {
		f, err := c.nextFault(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if f == nil {
			return all
		}
		all = append(all, f)
	}
}

func only(families ...string) []string { return families }

func TestAFaultyReferenceBlamesNoSolver(t *testing.T) {
	gini, err := engines.Builtin().Find("gini")
	if err != nil {
		t.Fatal(err)
	}
	f, _ := New(gini, time.Hour, quiet{})
	f.reference.Engine = planted.Engines()["denies"]
	for _, name := range []string{"boards", "codes", "listing"} {
		report, err := f.Check(t.Context(), Options{Families: only(name), Seed: "0", Jobs: 1, Out: t.TempDir()})
		if err == nil || run.Of(err).Verdict != run.Wrong {
			t.Errorf("%s: got %+v, %v", name, report.Faults, err)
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
	f := answering(t, planted.UnsatIf(func(f formula.Formula) bool { return len(f.Clauses)%23 == 19 }))
	one, many := start(t, f, Options{Jobs: 1}), start(t, f, Options{Jobs: 8})
	for _, c := range []*campaign{one, many} {
		if failure, err := c.nextFault(t.Context()); failure == nil || failure.Family == "edge" {
			t.Fatalf("got %+v, %v", failure, err)
		}
	}
	if many.next != one.next || !slices.Equal(many.tallies, one.tallies) {
		t.Errorf("with many jobs:\n%+v\nwith one:\n%+v", many.tallies, one.tallies)
	}
}

// The first case is slow, which closes the levels on which the solver is wrong.
// With several jobs, some of those are answered meanwhile.
func TestJobsDoNotChangeWhichLevelsAreSpared(t *testing.T) {
	slowly := planted.Slowly(func(formula.Formula) time.Duration { return 2 * time.Second })
	answer := func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
		if f.Variables > 40 {
			return nil, false, nil
		}
		return slowly(ctx, f)
	}
	for _, jobs := range []int{1, 4} {
		synctest.Test(t, func(t *testing.T) {
			c := start(t, fuzzerOf(t, planted.Answerer(answer).New, 5*time.Second), Options{Families: only("hidden"), Time: 30 * time.Second, Jobs: jobs})
			if found := faults(t, c); len(found) > 0 {
				t.Errorf("%d jobs: got %+v", jobs, found[0])
			}
		})
	}
}

func TestANumberOfCasesIsTheSameCampaignAtAnySpeed(t *testing.T) {
	var tallies [][]Tally
	for jobs, sleep := range map[int]time.Duration{1: 0, 3: 4 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			solver := planted.Slowly(func(formula.Formula) time.Duration { return sleep })
			c := start(t, fuzzerOf(t, solver.New, 5*time.Second), Options{Families: only("random", "hidden"), Cases: 18, Jobs: jobs})
			faults(t, c)
			if r := c.report(t.Context(), nil); r.Total.Cases != 18 || r.Verdict != run.Agree {
				t.Errorf("got %+v", r)
			}
			tallies = append(tallies, c.tallies)
		})
	}
	if !slices.Equal(tallies[0], tallies[1]) {
		t.Errorf("%+v\nis not\n%+v", tallies[0], tallies[1])
	}
}

func TestTooFewCasesAreNoPass(t *testing.T) {
	for sleep, want := range map[time.Duration]run.Verdict{time.Second: run.Agree, 3 * time.Second: run.Unchecked} {
		synctest.Test(t, func(t *testing.T) {
			solver := planted.Slowly(func(formula.Formula) time.Duration { return sleep })
			r, err := answering(t, solver).Check(t.Context(), Options{Families: only("random"), Time: 30 * time.Second, Jobs: 1})
			if err != nil || r.Verdict != want {
				t.Errorf("at %v a call: got %s, %v", sleep, r.Verdict, err)
			}
		})
	}
}

func TestAPlainSearchIsSlowAndNotHung(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		doubling := planted.Slowly(func(f formula.Formula) time.Duration { return time.Millisecond << min(30, f.Variables/3) })
		r, err := fuzzerOf(t, doubling.New, 5*time.Second).Check(t.Context(), Options{Families: only("hidden"), Time: 30 * time.Second, Jobs: 1})
		if err != nil || r.Verdict != run.Agree || r.Total.TooSlow == 0 || !strings.Contains(strings.Join(r.Unchecked, " "), "too slow for the higher levels") {
			t.Errorf("got %+v, %v", r, err)
		}
	})
}

func TestAHangMustShowTwice(t *testing.T) {
	for stalls, wantFaults := range map[int]int{1: 0, 2: 1} {
		synctest.Test(t, func(t *testing.T) {
			calls := 0
			stalling := planted.Slowly(func(formula.Formula) time.Duration {
				calls++
				if calls <= stalls {
					return time.Hour
				}
				return 0
			})
			found := faults(t, start(t, fuzzerOf(t, stalling.New, time.Second), Options{Cases: 1}))
			if len(found) != wantFaults || wantFaults > 0 && found[0].Kind != fault.Hang {
				t.Errorf("after %d stalls: %+v", stalls, found)
			}
		})
	}
}

// A stallingAssumer never returns from the solves that stall says.
type stallingAssumer struct {
	backends.Assumer
	stall func() bool
}

func (s stallingAssumer) Solve(ctx context.Context) (cnf.Model, bool, error) {
	if s.stall() {
		<-ctx.Done()
		return nil, false, ctx.Err()
	}
	return s.Assumer.Solve(ctx)
}

func TestAHangInIncrementalCallsMustShowTwiceToo(t *testing.T) {
	for stalls, wantFaults := range map[int]int{1: 0, 2: 1} {
		synctest.Test(t, func(t *testing.T) {
			solves := 0
			stall := func() bool {
				solves++
				return solves <= stalls
			}
			newSolver := func() backends.Solver { return stallingAssumer{gini.New().(backends.Assumer), stall} }
			found := faults(t, start(t, fuzzerOf(t, newSolver, time.Second), Options{Families: only(traceFamily), Cases: 1}))
			if len(found) != wantFaults || wantFaults > 0 && found[0].Kind != fault.Hang {
				t.Errorf("after %d stalls: %+v", stalls, found)
			}
		})
	}
}

func TestUntidyListingsAreUntidy(t *testing.T) {
	f := answering(t, planted.UnsatIf(func(f formula.Formula) bool { return f.Tidy().Size() != f.Size() }))
	untidy := listingInput{cases.Board{Problem: testkit.Empty(t, 5), Encoding: "pairwise", Untidy: true}, f.reference}
	if o, err := try(t.Context(), f.judge, untidy); o.Verdict != run.Wrong {
		t.Errorf("got %+v, %v", o.Outcome, err)
	}
}

func TestASkippedOddityIsInNoFamily(t *testing.T) {
	repeats := planted.UnsatIf(func(f formula.Formula) bool {
		return slices.ContainsFunc(f.Clauses, cases.OdditiesNamed([]string{"repeated-literals"}).AnyInClause)
	})
	opts := Options{Families: only("edge", "untidy"), Cases: 50}
	found := faults(t, start(t, answering(t, repeats), opts))
	if len(found) != 1 || found[0].Oddity.Name() != "repeated-literals" {
		t.Fatalf("got %+v", found)
	}
	opts.Skip = []string{"repeated-literals"}
	c := start(t, answering(t, repeats), opts)
	if found := faults(t, c); len(found) > 0 || c.tallies[0].Cases != cases.Edges-2 || c.tallies[1].Cases == 0 {
		t.Errorf("got %+v after %+v", found, c.tallies)
	}
}

func TestASeedIsAnyWord(t *testing.T) {
	if Seed("7").number() != 7 || Seed("9cd2630").number() == Seed("9cd2631").number() {
		t.Error("a number must be itself, and other words must differ")
	}
}

func TestASlowStarterSeesLargeBoards(t *testing.T) {
	c := start(t, answering(t, planted.Rightly), Options{})
	for number := range 40 {
		if s, _ := c.schedule.slot(number); c.families[s.family].Name == "boards" && s.level == cases.Levels-1 {
			return
		}
	}
	t.Error("the first 40 cases have none")
}

func TestOneRightAnswerDoesNotEndAReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		everyOther := planted.UnsatIf(func(formula.Formula) bool {
			calls++
			return calls%2 == 0
		})
		r, err := answering(t, everyOther).Replay(t.Context(), []string{testkit.Sample("formats", "bundle-1-call")}, 1)
		if err != nil || len(r.Faults) != 1 || r.Faults[0].Kind != fault.FalseUnsat {
			t.Errorf("got %+v, %v", r, err)
		}
	})
}

func TestOurOwnFailureIsNoFault(t *testing.T) {
	fullDisk := func(context.Context, formula.Formula) (cnf.Model, bool, error) {
		return nil, false, run.Errorf(run.Setup, "no space left on device")
	}
	if failure, err := start(t, answering(t, fullDisk), Options{Jobs: 2}).nextFault(t.Context()); failure != nil || run.Of(err).Verdict != run.Setup {
		t.Errorf("got %+v, %v", failure, err)
	}
}

// A lister finds its models by blocking, and passes them through a fault.
type lister struct {
	formula.Formula
	fault func([]cnf.Model) []cnf.Model
}

func (*lister) Solve(context.Context) (cnf.Model, bool, error) { panic("a lister is asked for all") }

func (*lister) Projects() bool { return false }

func (l *lister) Models(ctx context.Context, _ []cnf.Lit) iter.Seq2[cnf.Model, error] {
	return run.Sequence(func(each func(cnf.Model) error) error {
		var models []cnf.Model
		for f := l.With(l.Clauses); ; {
			model, satisfiable, err := planted.Rightly(ctx, f)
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
	for name, spoil := range map[string]func([]cnf.Model) []cnf.Model{
		"drops": func(all []cnf.Model) []cnf.Model { return all[1:] },
		"swaps": func(all []cnf.Model) []cnf.Model { return append(all[1:], all[1]) },
	} {
		synctest.Test(t, func(t *testing.T) {
			f := fuzzerOf(t, func() backends.Solver { return &lister{fault: spoil} }, time.Minute)
			r, err := f.Check(t.Context(), Options{Families: only("random"), Seed: "1", Jobs: 1, Out: t.TempDir()})
			if err != nil || r.Faults[0].Kind != fault.WrongSet || r.Faults[0].Clauses > 2 {
				t.Errorf("%s: got %+v, %v", name, r.Faults, err)
			}
		})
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
		return planted.Rightly(ctx, f)
	}
	c := start(t, answering(t, crashing), Options{Families: only("edge")})
	if found := faults(t, c); len(found) != 2 || c.tallies[0].Faulty < 5 {
		t.Errorf("%d distinct faults in %+v", len(found), c.tallies)
	}
}
