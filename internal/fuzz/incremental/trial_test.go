package incremental_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/backends/gophersat"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/run"
)

const patience = time.Minute

// campaign returns the first failure or error in that many cases, and the tally until then.
func campaign(t *testing.T, trial incremental.Trial, cases int) (total incremental.Tally, _ *incremental.Failure, _ error) {
	for number := range cases {
		tally, failure, err := trial.Run(t.Context(), 1, number)
		total.Satisfiable += tally.Satisfiable
		total.Unsatisfiable += tally.Unsatisfiable
		if total.Size = max(total.Size, tally.Size); failure != nil || err != nil {
			return total, failure, err
		}
	}
	return total, nil, nil
}

func wantCleared(t *testing.T, newSolver func() backends.Solver, cases int) {
	t.Helper()
	tally, failure, err := campaign(t, incremental.Trial{NewSolver: newSolver, Timeout: patience}, cases)
	if failure != nil || err != nil || tally.Satisfiable < 5*cases || tally.Unsatisfiable < 5*cases {
		t.Fatalf("%+v, %v, %v", tally, failure, err)
	}
}

// wantCaught returns the shrunk failure, having seen it saved and replayed.
func wantCaught(t *testing.T, trial incremental.Trial, want incremental.Fault, calls int) (small *incremental.Failure, dir string) {
	t.Helper()
	_, failure, err := campaign(t, trial, 20)
	if failure == nil || failure.Fault != want {
		t.Fatalf("got %v, %v; want %s", failure, err, want)
	}
	small, dir = trial.Shrink(t.Context(), failure), t.TempDir()
	if small.Fault != want || small.Calls() > calls || small.Case != failure.Case {
		t.Errorf("%v in %d calls, want at most %d:\n%s", small, small.Calls(), calls, small.Trace())
	}
	if err := small.Save(dir); err != nil {
		t.Fatal(err)
	}
	if again, err := trial.Replay(t.Context(), dir); again == nil || again.Trace() != small.Trace() {
		t.Errorf("the replay gives %v, %v", again, err)
	}
	if again, err := (incremental.Trial{NewSolver: gini.New, Timeout: patience}).Replay(t.Context(), dir); again != nil || err != nil {
		t.Errorf("a right solver gives %v, %v", again, err)
	}
	return small, dir
}

func TestGiniIsCleared(t *testing.T) {
	if !incremental.Suits(gini.New()) || incremental.Suits(gophersat.New()) {
		t.Error("gini offers assumptions, and gophersat does not")
	}
	wantCleared(t, gini.New, 40)
}

// A planted solver is gini with the fault of that name.
type planted struct {
	backends.Assumer
	fault  string
	solves int
	next   []cnf.Lit
	stuck  bool
}

func plant(fault string) incremental.Trial {
	return incremental.Trial{Timeout: patience, NewSolver: func() backends.Solver {
		return &planted{Assumer: gini.New().(backends.Assumer), fault: fault}
	}}
}

func (p *planted) AddClause(lits ...cnf.Lit) {
	switch late := p.solves > 0; {
	case late && len(lits) == 1 && p.fault == "loses late units":
	case late && len(lits) > 3 && p.fault == "cuts late clauses":
		p.Assumer.AddClause(lits[:3]...)
	case late && p.fault == "panics at a late clause":
		panic("planted")
	case p.fault == "a clause ends assumptions":
		p.next = nil
		fallthrough
	default:
		p.Assumer.AddClause(lits...)
	}
}

func (p *planted) Assume(lits ...cnf.Lit) { p.next = append(p.next, lits...) }

func (p *planted) Solve(ctx context.Context) (cnf.Model, bool, error) {
	assumed := p.next
	p.next = nil
	switch p.solves++; {
	case p.fault == "keeps assumptions":
		p.next = assumed
	case p.fault == "takes six assumptions":
		assumed = assumed[:min(6, len(assumed))]
	case p.fault == "solves once" && p.solves > 1:
		return nil, false, errors.ErrUnsupported
	case p.fault == "solves once":
		assumed = nil
	case p.fault == "gives up":
		return nil, false, context.DeadlineExceeded
	case p.fault == "hangs":
		select {}
	}
	p.Assumer.Assume(assumed...)
	model, satisfiable, err := p.Assumer.Solve(ctx)
	p.stuck = p.fault == "stays UNSAT" && (p.stuck || !satisfiable)
	return model, satisfiable && !p.stuck, err
}

func (p *planted) Failed() []cnf.Lit {
	switch failed := slices.Clone(p.Assumer.Failed()); p.fault {
	case "names two that failed":
		return failed[:min(2, len(failed))]
	case "names a stranger":
		return append(failed, 999)
	default:
		return failed
	}
}

func TestFaultsInGoAreCaughtAndShrunk(t *testing.T) {
	for _, test := range []struct {
		fault string
		want  incremental.Fault
		calls int
	}{
		{"takes six assumptions", incremental.FalseModel, 15},
		{"keeps assumptions", incremental.FalseUnsat, 10},
		{"a clause ends assumptions", incremental.FalseModel, 10},
		{"stays UNSAT", incremental.FalseUnsat, 10},
		{"names two that failed", incremental.WrongFailed, 25},
		{"names a stranger", incremental.WrongFailed, 10},
		{"loses late units", incremental.FalseModel, 10},
		{"cuts late clauses", incremental.WrongFailed, 25},
		{"panics at a late clause", incremental.Crash, 5},
	} {
		t.Run(test.fault, func(t *testing.T) {
			if small, dir := wantCaught(t, plant(test.fault), test.want, test.calls); small.Compile(dir) != "" {
				t.Error("a C program cannot replay a solver in Go")
			}
		})
	}
}

func TestEndingsThatAreNoFault(t *testing.T) {
	for fault, want := range map[string]run.Verdict{"solves once": run.Unsupported, "gives up": run.Timeout} {
		for number := range 10 {
			if _, failure, err := plant(fault).Run(t.Context(), 1, number); failure != nil || err == nil || run.Of(err).Verdict != want {
				t.Errorf("%s, case %d: %v, %v", fault, number, failure, err)
			}
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, failure, err := plant("hangs").Run(ctx, 1, 0); failure != nil || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the campaign's own end gives %v, %v", failure, err)
	}
}

func TestASolverThatIgnoresItsContextHangs(t *testing.T) {
	trial := plant("hangs")
	trial.Timeout = 10 * time.Millisecond
	if _, failure, err := trial.Run(t.Context(), 1, 0); failure == nil || failure.Fault != incremental.Hang {
		t.Error(failure, err)
	}
}

func TestTheSameCaseIsTheSameTrace(t *testing.T) {
	trace := func(seed uint64) string {
		_, failure, err := plant("stays UNSAT").Run(t.Context(), seed, 9)
		if failure == nil {
			t.Fatal(err)
		}
		return failure.Trace()
	}
	if first := trace(1); first != trace(1) || first == trace(2) {
		t.Error("a case must depend on its seed, and on nothing else")
	}
}
