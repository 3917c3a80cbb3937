package engines

import (
	"cmp"
	"fmt"

	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/program"
)

// A Sort is a sort of engine that users bring, with the flag that takes it.
type Sort struct {
	Flag  string
	Usage string // its first word in back quotes is what the flag takes
	open  func(value string) (Entry, error)
}

// Sorts lists what users can bring, the solver first.
func Sorts() []Sort {
	return []Sort{
		{"solver", "any other solver, as `[NAME=]COMMAND`: {cnf} is the formula's file, which else is standard input", openSolver},
		{"lister", "a solver that prints all models, as `[NAME=]COMMAND`; if it projects, write {cnf:show}, {cnf:ind} or {cnf:project}", openLister},
		{"counter", "a model counter, as `[NAME=]COMMAND`; if it projects, write {cnf:show}", openCounter},
		{"ipasir", "a solver that is a static or shared IPASIR library, as `[NAME=]LIBRARY`; $CC links it", openLibrary},
	}
}

// Open returns the engine that the flag's value stands for.
func (s Sort) Open(value string) (Entry, error) {
	name, rest := proc.CutName(value)
	e, err := s.open(rest)
	if err != nil {
		return Entry{}, fmt.Errorf("%s %q: %w", s.Flag, value, proc.HintEnv(value, err))
	}
	e.Name, e.Brought = cmp.Or(name, rest), &results.Brought{Flag: s.Flag, Value: results.Raw(value)}
	return e, nil
}

func openSolver(command string) (Entry, error) {
	p, err := program.Parse(command)
	return programEntry(p), err
}

func openLister(command string) (Entry, error) {
	p, err := program.Parse(command)
	return programEntry(p.Listing()), err
}

func openCounter(command string) (Entry, error) {
	p, err := program.Parse(command)
	return withCounter(Entry{Kind: External, Version: p.Version}, func(memory int64) sat.Counter { return p.WithMemory(memory) }), err
}
