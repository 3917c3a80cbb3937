package main

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/native"
)

const (
	maxThreads    = 4096
	encodingUsage = "the `NAME` of an encoding, such as commander:4 or product+cols; see \"queens list encodings\""
)

// solverFlags choose one engine.
type solverFlags struct {
	engine string
	user   userEngineFlags
}

// userEngineFlags are the engines of the user's own, in the order given.
type userEngineFlags []func() (engines.Entry, error)

// add adds a flag for each kind of engine but those that the command cannot use, and returns their names.
func (f *userEngineFlags) add(cmd *cobra.Command, advice string, unusable ...string) (names []string) {
	for _, kind := range engines.UserKinds() {
		if slices.Contains(unusable, kind.Flag) {
			continue
		}
		cmd.Flags().Func(kind.Flag, kind.Usage+advice, func(value string) error {
			*f = append(*f, func() (engines.Entry, error) { return kind.Open(value) })
			return nil
		})
		names = append(names, kind.Flag)
	}
	return names
}

func (a *app) addSolverFlags(cmd *cobra.Command, f *solverFlags, unusable ...string) {
	cmd.Flags().StringVar(&f.engine, "engine", f.engine, "a built-in `ENGINE`; see \"queens list engines\"")
	cmd.MarkFlagsMutuallyExclusive(append(f.user.add(cmd, "", unusable...), "engine")...)
	complete(cmd, "engine", completeList(func(string) []string { return a.catalog.Names() }))
}

func (a *app) entry(f solverFlags) (engines.Entry, error) {
	switch {
	case len(f.user) > 0:
		return f.user[len(f.user)-1]()
	case f.engine == "":
		return engines.Entry{}, errors.New("name a solver with --engine or --solver")
	}
	return a.catalog.Find(f.engine)
}

// engineFlags choose one engine and say how it runs.
type engineFlags struct {
	solverFlags
	encoding string
	engines.Options
}

func (a *app) addEngineFlags(cmd *cobra.Command, f *engineFlags, unusable ...string) {
	f.engine = engines.Reference
	a.addSolverFlags(cmd, &f.solverFlags, unusable...)
	encodingFlag(cmd, &f.encoding)
	numberFlag(cmd, &f.Threads, "threads", "threads to use (default all cores)", maxThreads)
	memoryFlag(cmd, &f.Memory, "memory limit for a solver program or a formula (default 3GiB for a formula)")
}

func (a *app) engine(cmd *cobra.Command, f *engineFlags) (engines.Entry, compare.Engine, error) {
	entry, err := a.entry(f.solverFlags)
	if err != nil {
		return entry, nil, err
	}
	if f.Encoding, err = encode.Parse(f.encoding); err != nil {
		return entry, nil, err
	}
	if cmd.Flags().Changed("encoding") && !entry.Encodes() {
		return entry, nil, fmt.Errorf("%s uses no encoding; choose a SAT engine, as with --engine gini", entry.Name)
	}
	if f.Kernel != "" && entry.Name != engines.Reference {
		return entry, nil, fmt.Errorf("--kernel is for the %s engine", engines.Reference)
	}
	tuneRuntime(f.Options)
	return entry, entry.New(f.Options), nil
}

// tuneRuntime fits this process to one search, which makes much garbage and keeps little.
func tuneRuntime(opts engines.Options) {
	// The collector's default pace costs up to a sixth of the time. The memory limit
	// brings it back for a large formula.
	debug.SetGCPercent(400)
	if opts.Memory > 0 {
		debug.SetMemoryLimit(opts.Memory / 2)
	}
	// On cores that the user did not ask for, it would cost another tenth.
	if opts.Threads > 0 && opts.Threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(opts.Threads)
	}
}

func kernelFlag(cmd *cobra.Command, p *native.Kernel) {
	choiceFlag(cmd, p, "kernel", "force a kernel (default the fastest here)", []native.Kernel{native.AVX512, native.AVX2, native.Portable})
}

func encodingFlag(cmd *cobra.Command, p *string) {
	cmd.Flags().StringVar(p, "encoding", encode.Encoding{}.String(), encodingUsage)
	complete(cmd, "encoding", completeList(encodingChoices))
}

// encodingChoices returns the encodings, or after a "+" the modifiers, that may end typed.
func encodingChoices(typed string) (choices []string) {
	if i := strings.LastIndex(typed, "+"); i >= 0 {
		for _, modifier := range []string{"cols", "unique", "prune"} {
			choices = append(choices, typed[:i+1]+modifier)
		}
		return choices
	}
	for _, b := range slices.Concat(encode.Builtins(), encode.Models()) {
		choices = append(choices, b.Name)
	}
	return choices
}

// completeList completes the last item of a list with commas.
func completeList(choices func(typed string) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (found []string, _ cobra.ShellCompDirective) {
		last := strings.LastIndex(typed, ",") + 1
		for _, choice := range choices(typed[last:]) {
			if strings.HasPrefix(choice, typed[last:]) {
				found = append(found, typed[:last]+choice)
			}
		}
		return found, cobra.ShellCompDirectiveNoFileComp
	}
}
