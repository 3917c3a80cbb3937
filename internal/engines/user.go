package engines

import (
	"cmp"
	"fmt"

	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/program"
)

// A UserKind is a kind of engine that users can supply, with the flag that names one.
type UserKind struct {
	Flag  string
	Usage string // its first word in back quotes is what the flag takes

	open   opener
	reopen opener // for a worker process, after its parent has called open
}

type opener func(value string) (Entry, error)

// UserKinds lists what users can supply. The solver comes first.
func UserKinds() []UserKind {
	return []UserKind{
		{"solver", "your own solver, as `[NAME=]COMMAND`, where {cnf} stands for the formula's file", openSolver, openSolver},
		{"lister", "a solver that prints all models, as `[NAME=]COMMAND`; if it projects, write {cnf:show}, {cnf:ind} or {cnf:project} for {cnf}", openLister, openLister},
		{"counter", "a model counter, as `[NAME=]COMMAND`; if it projects, write {cnf:show} for {cnf}", openCounter, openCounter},
		{"ipasir", "a solver that is a static or shared IPASIR library, as `[NAME=]LIBRARY`", openLibrary, reopenLibrary},
	}
}

// Open returns the engine that the flag's value stands for.
func (k UserKind) Open(value string) (Entry, error) { return k.openWith(k.open, value) }

func (k UserKind) openWith(open opener, value string) (Entry, error) {
	name, rest := proc.CutName(value)
	e, err := open(rest)
	if err != nil {
		return Entry{}, fmt.Errorf("%s %q: %w", k.Flag, value, proc.HintEnv(value, err))
	}
	e.Name, e.User = cmp.Or(name, rest), &results.UserEngine{Flag: k.Flag, Value: results.Raw(value)}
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
	return withCountingProgram(describe(p), p), err
}
