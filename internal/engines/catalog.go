// Package engines knows the engines by name, and builds them.
//
// Start in catalog.go, which has the built-in ones. user.go has the kinds that users
// supply.
package engines

import (
	"context"
	"fmt"
	"strings"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/backends/gophersat"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/engine"
	"queens.test/queens.git/internal/sat/program"
	"queens.test/queens.git/internal/text/phrase"
	"queens.test/queens.git/native"
)

// Reference names the engine that the others are held against.
const Reference = "native"

// A Kind says where an engine's search takes place.
type Kind string

// The kinds.
const (
	Backtracker Kind = "backtracker"
	InProcess   Kind = "in-process"
	External    Kind = "external"
)

// Options shape one engine.
type Options struct {
	Encoding encode.Encoding
	Stored   *engine.Stored // takes the place of the encoding, unless it is nil
	Threads  int
	Kernel   native.Kernel
	Memory   int64
	Proofs   bool // have a solver write proofs, to measure their size
}

func (o Options) source() engine.Source {
	if o.Stored != nil {
		return o.Stored
	}
	return engine.Encoded{Encoding: o.Encoding, Memory: o.Memory}
}

// An Entry is an engine that can be asked for.
type Entry struct {
	Name    string
	Kind    Kind
	User    *results.UserEngine // nil unless it is the user's own
	Method  string              // how it finds all solutions
	Missing error               // why it cannot run here

	Files proc.Files // on which its answers may depend

	Version   func(context.Context) string
	New       func(Options) compare.Engine
	NewSolver func() backends.Solver // nil unless it solves formulas
	Prover    sat.Prover             // nil unless it writes proofs
	Counter   sat.Counter            // nil unless it is a model counter

	// Program is nil unless each call starts one.
	Program *program.Program

	args []string // nil unless it is a program
}

// Flags returns the arguments that choose the engine.
func (e Entry) Flags() []string {
	if e.User == nil {
		return []string{"--engine", e.Name}
	}
	return []string{"--" + e.User.Flag, string(e.User.Value)}
}

// Encodes reports whether the engine uses an encoding.
func (e Entry) Encodes() bool { return e.Kind != Backtracker }

// A Catalog lists engines. Entries are made on demand, because that searches the PATH.
type Catalog []Listing

// A Listing is a name and the way to its Entry.
type Listing struct {
	Name  string
	Entry func() Entry
}

// Fixed returns the listing of an entry that needs no looking for.
func Fixed(e Entry) Listing { return Listing{e.Name, func() Entry { return e }} }

const blocking = "blocking clauses"

// Builtin returns the engines that queens knows.
func Builtin() Catalog {
	own := func(context.Context) string { return results.OwnVersion() }
	module := func(path string) func(context.Context) string {
		return func(context.Context) string { return results.ModuleVersion(path) }
	}
	gophersatVersion := module("github.com/crillab/gophersat")
	catalog := Catalog{
		Fixed(Entry{Name: Reference, Kind: Backtracker, Method: "bitboard search", Version: own,
			New: func(o Options) compare.Engine { return native.Engine{Threads: o.Threads, Kernel: o.Kernel} }}),
		Fixed(Entry{Name: "naive", Kind: Backtracker, Method: "textbook search", Version: own,
			New: func(Options) compare.Engine { return native.Naive{} }}),
		Fixed(withSolver(Entry{Name: "gini", Kind: InProcess, Method: blocking, Version: module("github.com/irifrance/gini")}, gini.New)),
		Fixed(withSolver(Entry{Name: "gophersat", Kind: InProcess, Method: blocking, Version: gophersatVersion, Prover: gophersat.New().(sat.Prover)}, gophersat.New)),
		Fixed(withCounter(Entry{Name: "gophersat-count", Kind: InProcess, Version: gophersatVersion},
			func(int64) sat.Counter { return gophersat.New().(sat.Counter) })),
	}
	for _, name := range program.Presets() {
		catalog = append(catalog, Listing{name, func() Entry {
			p, err := program.Preset(name)
			e := programEntry(p)
			e.Name, e.Missing = name, err
			return e
		}})
	}
	return catalog
}

func withSolver(e Entry, newSolver func() backends.Solver) Entry {
	e.NewSolver = newSolver
	e.New = func(o Options) compare.Engine {
		if o.Proofs && e.Prover != nil {
			return solving(func() backends.Solver { return sat.MeasuringProofs(e.Prover) }, o)
		}
		return solving(newSolver, o)
	}
	return e
}

func solving(newSolver func() backends.Solver, o Options) compare.Engine {
	return engine.Solving{Source: o.source(), NewSolver: func() sat.Solver { return newSolver() }, Threads: o.Threads}
}

func withCounter(e Entry, within func(memory int64) sat.Counter) Entry {
	e.Counter, e.Method = within(0), "own counter only"
	e.New = func(o Options) compare.Engine { return engine.Counting{Source: o.source(), Counter: within(o.Memory)} }
	return e
}

// describe returns what any program's entry says about the program itself.
func describe(p program.Program) Entry {
	e := Entry{Kind: External, Version: p.Version, args: p.Args()}
	if len(e.args) > 0 {
		e.Files = proc.FilesOf(e.args)
	}
	return e
}

func programEntry(p program.Program) Entry { return withProgram(describe(p), p) }

// With returns the same program with other choices for its {pick:…} and {seed}.
func (e Entry) With(choices program.Choices) (Entry, error) {
	p, err := e.Program.With(choices)
	if e.Counter != nil {
		return withCountingProgram(e, p), err
	}
	return withProgram(e, p), err
}

func withCountingProgram(e Entry, p program.Program) Entry {
	e.Program = &p
	return withCounter(e, func(memory int64) sat.Counter { return p.WithMemory(memory) })
}

func withProgram(e Entry, p program.Program) Entry {
	e.Program, e.Method = &p, blocking
	e.NewSolver = func() backends.Solver { return p.New() }
	e.New = func(o Options) compare.Engine {
		limited := p.WithMemory(o.Memory)
		if o.Proofs {
			limited = limited.Proving()
		}
		return solving(func() backends.Solver { return limited.New() }, o)
	}
	if p.Lists() {
		e.Method = "own listing mode"
	}
	if p.Proves() {
		e.Prover = p
	}
	return e
}

// Names returns the name of every engine, installed or not.
func (c Catalog) Names() []string {
	names := make([]string, len(c))
	for i, l := range c {
		names[i] = l.Name
	}
	return names
}

// Find returns the engine of that name, if it can run here.
func (c Catalog) Find(name string) (Entry, error) {
	for _, l := range c {
		if l.Name == strings.ToLower(strings.TrimSpace(name)) {
			e := l.Entry()
			return e, e.Missing
		}
	}
	return Entry{}, fmt.Errorf("%w; --solver takes any other program", phrase.Unknown("engine", name, c.Names()))
}
