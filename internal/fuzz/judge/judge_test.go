package judge

import (
	"context"
	"errors"
	"math/big"
	"testing"
	"testing/synctest"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/formula"
	"queens.test/queens.git/internal/text/shellwords"
)

var (
	oneModel = formula.New(formula.Clause{1}, formula.Clause{-1, 2})
	// noModel is not refuted by unit propagation alone, so it needs a real proof.
	noModel = formula.New(formula.Clause{1, 2}, formula.Clause{1, -2}, formula.Clause{-1, 2}, formula.Clause{-1, -2})
)

func judgeOf(a planted.Answerer, timeout time.Duration) *Judge {
	return New(engines.Entry{Name: "planted", NewSolver: a.New}, timeout)
}

// script returns the judge of a shell script, which the flag names as a solver, a lister or a counter.
func script(t *testing.T, flag, text, args string) *Judge {
	testkit.Program(t, "sh")
	for _, kind := range engines.UserKinds() {
		if kind.Flag == flag {
			entry, err := kind.Open(shellwords.Join("sh", "-c", text) + " " + args)
			if err != nil {
				t.Fatal(err)
			}
			return New(entry, time.Hour)
		}
	}
	panic("no flag " + flag)
}

func kindsOf(o fault.Outcome) (kinds string) {
	for _, f := range o.Findings {
		kinds += "; " + string(f.Kind)
	}
	return string(o.Verdict) + kinds
}

func TestEachReplyGetsItsVerdict(t *testing.T) {
	const undefined = `echo 'a.c:3:9: runtime error: shift exponent 42 is too large' >&2; `
	const overflow = `printf '==1==ERROR: AddressSanitizer: heap-buffer-overflow\nSUMMARY: AddressSanitizer: heap-buffer-overflow a.c:7 in f\n' >&2; `
	for _, test := range []struct {
		flag, script, args string
		f                  formula.Formula
		want               string
	}{
		{"solver", "echo s SATISFIABLE; echo v 1 2 0", "", oneModel, "agree"},
		{"solver", "echo s SATISFIABLE", "", oneModel, "agree"},
		{"solver", "echo s UNSATISFIABLE", "", noModel, "agree"},
		{"solver", "echo s SATISFIABLE; echo v 1 -2 0", "", oneModel, "wrong; false model"},
		{"solver", "echo s UNSATISFIABLE", "", oneModel, "wrong; false UNSAT"},
		{"solver", "echo s SATISFIABLE", "", noModel, "wrong; false SAT"},
		{"solver", "echo s UNKNOWN", "", oneModel, "timeout"},
		{"solver", "echo hello", "", oneModel, "unreadable; unreadable output"},
		{"solver", "kill -SEGV $$", "", oneModel, "crashed; crash"},

		{"solver", `echo s UNSATISFIABLE; printf '1 0\n0\n' >$0`, "{proof}", noModel, "agree"},
		{"solver", `echo s UNSATISFIABLE; echo 0 >$0`, "{proof}", noModel, "wrong; bad proof"},
		{"solver", `echo s UNSATISFIABLE; echo 0 >$0`, "{proof}", oneModel, "wrong; false UNSAT"},

		{"lister", "echo v 1 2 0", "", oneModel, "agree"},
		{"lister", "echo v 1 2 0; echo v 1 2 0", "", oneModel, "wrong; wrong set"},
		{"lister", "echo v -1 2 0", "", oneModel, "wrong; false model"},
		{"counter", "echo s mc 1", "", oneModel, "agree"},
		{"counter", "echo s mc 2", "", oneModel, "wrong; wrong set"},

		{"solver", undefined + "echo s UNSATISFIABLE", "", noModel, "crashed; sanitizer report"},
		{"solver", undefined + "echo s UNSATISFIABLE", "", oneModel, "crashed; sanitizer report; false UNSAT"},
		{"solver", undefined + "kill -SEGV $$", "", oneModel, "crashed; sanitizer report; crash"},
		{"solver", undefined + overflow + "exit 1", "", oneModel, "crashed; sanitizer report; sanitizer report"},
		{"counter", undefined + "echo s mc 1", "", oneModel, "crashed; sanitizer report"},
	} {
		reply, err := script(t, test.flag, test.script, test.args).Ask(t.Context(), Question{Formula: test.f, Patience: time.Hour}, time.Hour)
		if got := kindsOf(reply.Outcome); err != nil || got != test.want {
			t.Errorf("--%s %q: got %q, %v; want %q", test.flag, test.script, got, err, test.want)
		}
	}
}

func TestAMistakenCommandIsNoFault(t *testing.T) {
	for _, text := range []string{"echo usage: solver FILE >&2; exit 1", "echo '*** unknown command line option'; exit 0"} {
		_, err := script(t, "solver", text, "").Ask(t.Context(), Question{Formula: oneModel}, time.Hour)
		if err == nil || run.Of(err).Verdict != run.Setup {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestAWrongExpectationBlamesNoSolver(t *testing.T) {
	for f, expected := range map[*formula.Formula]formula.Answer{&oneModel: {}, &noModel: {Satisfiable: true}} {
		_, err := judgeOf(planted.Rightly, time.Hour).Ask(t.Context(), Question{Formula: *f, Expected: &expected, Patience: time.Hour}, time.Hour)
		if !errors.Is(err, ErrWrongExpectation) {
			t.Errorf("expecting %+v: got %v", expected, err)
		}
	}
	wrongCount := Question{Formula: oneModel, Expected: new(formula.Counted(big.NewInt(2))), Patience: time.Hour}
	if _, err := script(t, "counter", "echo s mc 1", "").Ask(t.Context(), wrongCount, time.Hour); !errors.Is(err, ErrWrongExpectation) {
		t.Errorf("got %v", err)
	}
}

func TestAClaimThatNobodyHasCheckedIsNoPass(t *testing.T) {
	reply, err := judgeOf(planted.Rightly, time.Hour).Ask(t.Context(), Question{Formula: noModel}, time.Hour)
	if err != nil || reply.Verdict != run.Unchecked {
		t.Errorf("got %+v, %v", reply.Outcome, err)
	}
}

// searchFormula has 1,500 clauses. It is not trivial, and is easy for a solver that learns.
func searchFormula() (f formula.Formula) {
	for v := cnf.Lit(1); v <= 750; v++ {
		f.AddClause(v, v+1, v+2)
		f.AddClause(-v, -v-1, -v-2)
	}
	return f
}

func TestAHungSolverIsToldFromASlowOne(t *testing.T) {
	const timeout, forever = 5 * time.Second, time.Hour
	open := func(f formula.Formula) (variables int) {
		variables = f.Variables
		for _, c := range f.Clauses {
			if len(c) == 1 {
				variables--
			}
		}
		return variables
	}
	when := func(holds bool, sleep time.Duration) time.Duration {
		if holds {
			return sleep
		}
		return 0
	}
	for name, test := range map[string]struct {
		sleep func(formula.Formula) time.Duration
		f     formula.Formula
		hung  bool
	}{
		"it hangs on anything":      {func(formula.Formula) time.Duration { return forever }, oneModel, true},
		"it hangs on large files":   {func(f formula.Formula) time.Duration { return when(len(f.Clauses) > 1200, forever) }, searchFormula(), true},
		"it hangs in a long search": {func(f formula.Formula) time.Duration { return when(open(f) > 600, forever) }, searchFormula(), true},
		"it learns no clauses":      {func(f formula.Formula) time.Duration { return when(open(f) > 40, forever) }, searchFormula(), false},
		"it searches slowly": {func(f formula.Formula) time.Duration {
			return when(open(f) > 100, time.Duration(open(f))*10*time.Millisecond)
		}, searchFormula(), false},
		"it reads slowly": {func(f formula.Formula) time.Duration {
			return when(len(f.Clauses) > 300, time.Duration(len(f.Clauses))*4*time.Millisecond)
		}, searchFormula(), false},
	} {
		synctest.Test(t, func(t *testing.T) {
			j := judgeOf(planted.Slowly(test.sleep), timeout)
			reply, err := j.Ask(t.Context(), Question{Formula: test.f}, timeout)
			if hung := j.ShouldBeQuick(t.Context(), test.f); err != nil || !reply.Late || hung != test.hung {
				t.Errorf("%s: late %t, hung %t, %v", name, reply.Late, hung, err)
			}
		})
	}
}

func TestACallThatIgnoresItsContextLeavesTheJudgeStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		j := judgeOf(func(context.Context, formula.Formula) (cnf.Model, bool, error) {
			<-release
			return nil, false, nil
		}, time.Second)
		if reply, err := j.Ask(t.Context(), Question{Formula: oneModel}, time.Second); err != nil || !reply.Late || !j.Stuck() {
			t.Errorf("got %+v, %v", reply.Outcome, err)
		}
	})
}
