// Queens tells whether a SAT solver, with an encoding, finds exactly the right
// N-Queens boards. Run "queens help" for its commands.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/harness/worker"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/budget"
)

// interruptGrace is how long a command has to tidy up after Ctrl-C. A read
// from the terminal, or gophersat, would never notice.
const interruptGrace = 500 * time.Millisecond

func main() { os.Exit(int(process(engines.Builtin()))) }

// process is the whole life of the command, or of one of its children.
func process(catalog engines.Catalog) exitCode {
	removeSpareFolders := proc.KeepSpareFolders()
	defer removeSpareFolders()
	if slices.Equal(os.Args[1:], []string{worker.Argument}) {
		return serve(catalog)
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // so that a closed pipe is an error to handle
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	if os.Getenv("GOMEMLIMIT") == "" { // This soft limit keeps garbage from doubling the memory of a large formula.
		debug.SetMemoryLimit(budget.DefaultMemory / 2)
	}
	a := &app{catalog: catalog, args: os.Args[1:], stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	_, err := run.Await(ctx, interruptGrace, func() (struct{}, error) { return struct{}{}, a.execute(ctx) })
	code := a.exitCode(ctx, err)
	if code == exitInterrupted && isTerminal(a.stderr) {
		fmt.Fprintln(a.stderr) // after the echoed ^C
	}
	return code
}

func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func serve(catalog engines.Catalog) exitCode {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	frames := os.Stdout
	os.Stdout = os.Stderr // an engine that prints must not garble the frames
	if err := worker.Serve(catalog, os.Stdin, frames); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return exitUsage
	}
	return exitOK
}

// An app is one use of the command: its arguments, engines and streams.
type app struct {
	catalog        engines.Catalog
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
}

func (a *app) execute(ctx context.Context) error {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "queens",
		Short: "Did this SAT solver, with this encoding, find exactly the right N-Queens boards?",
		Long: `Did this SAT solver, with this encoding, find exactly the right N-Queens boards?

` + problemHelp + `

Exit codes:
  0    done, and no fault was found
  1    a fault was found
  2    the arguments, the input or the set-up are wrong
  3    inconclusive, as after a timeout
  130  interrupted`,
		Example:           "  queens compare 8\n  queens solve 8\n  queens check --solver './my-solver {cnf}'",
		Version:           results.OwnVersion(),
		PersistentPreRunE: refuseEmptyValues,
		SilenceUsage:      true,
		SilenceErrors:     true,
	}
	root.SetVersionTemplate("queens {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	for _, cmd := range a.commands() {
		acceptPlainFormat(cmd)
		cmd.SetUsageFunc(showUsage)
		root.AddCommand(cmd)
	}
	root.SetArgs(a.args)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	return root.ExecuteContext(ctx)
}

// takes returns a check on the number of arguments, whose error shows the usage.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q; usage: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}
