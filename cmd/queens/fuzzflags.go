package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/fuzz"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/text/printable"
)

// fuzzFlags are what check and shrink share.
type fuzzFlags struct {
	solver  solverFlags
	timeout time.Duration
	format  fuzzFormat
}

type fuzzFormat string

const (
	fuzzText  fuzzFormat = "text"
	fuzzJSON  fuzzFormat = "json"
	fuzzJUnit fuzzFormat = "junit"
)

func (a *app) addFuzzFlags(cmd *cobra.Command, f *fuzzFlags, formats ...fuzzFormat) {
	f.timeout, f.format = 5*time.Second, fuzzText
	a.addSolverFlags(cmd, &f.solver)
	durationFlag(cmd, &f.timeout, "timeout", "the time limit of one call of the solver")
	formatFlag(cmd, &f.format, "the form of the report", formats)
}

func (a *app) fuzzer(f fuzzFlags, jobs int) (*fuzz.Fuzzer, error) {
	if len(f.solver.user) > 1 {
		return nil, errors.New("only one solver can be checked at a time")
	}
	entry, err := a.entry(f.solver)
	if err != nil {
		return nil, err
	}
	if entry.Program != nil {
		tuneForPrograms(jobs)
	}
	display := &fuzzDisplay{app: a, out: a.stdout}
	switch f.format {
	case fuzzJSON:
		display.out = io.Discard
	case fuzzJUnit: // the report goes to a file, and the job's log should show the fault too
		display.out = a.stderr
	}
	return fuzz.New(entry, f.timeout, display)
}

// tuneForPrograms leaves as much of the processor as it can to the solver.
func tuneForPrograms(jobs int) {
	// Each case is garbage once it is answered. At its default pace the collector would cost more than making the cases.
	debug.SetGCPercent(1000)
	// On further cores, Go's scheduler would only look for work.
	runtime.GOMAXPROCS(min(jobs, runtime.GOMAXPROCS(0)))
}

// concludeFuzzing writes the report, with text if it is for people, and returns its exit code.
func (a *app) concludeFuzzing(r fuzz.Report, format fuzzFormat, text func(io.Writer) error) error {
	write := text
	switch format {
	case fuzzJSON:
		write = r.JSON
	case fuzzJUnit:
		write = r.JUnit
	}
	code := exitInconclusive
	switch {
	case r.Verdict == run.Agree:
		code = exitOK
	case r.Verdict.Fault():
		code = exitFault
	case r.Verdict == run.Setup:
		code = exitUsage
	}
	return conclude(code, write(a.stdout))
}

// A fuzzDisplay prints faults and replays as they come. It drops the errors of
// writing, because the exit code has the verdict in any case.
type fuzzDisplay struct {
	app    *app
	out    io.Writer
	faults int
}

func (d *fuzzDisplay) Stage(ctx context.Context, label string, work func(context.Context) error) error {
	return d.app.withProgress(ctx, label, work)
}

func (d *fuzzDisplay) Note(text string) { d.app.note(text) }

func (d *fuzzDisplay) Found(found fuzz.Found) {
	if d.faults > 0 {
		fmt.Fprintln(d.out)
	}
	d.faults++
	_ = found.Text(d.out)
}

func (d *fuzzDisplay) Replayed(r fuzz.Replayed) {
	if r.Verdict == run.Setup {
		fmt.Fprintln(d.app.stderr, "queens:", printable.Line(r.Detail))
		return
	}
	fmt.Fprintln(d.out, r.Line())
}
