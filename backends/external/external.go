// Package external adapts any SAT solver that is a program: it reads DIMACS
// and answers as in the SAT Competition, or as MiniSat does.
//
// Each Solve starts the program afresh, in a process group that is killed when
// the context ends. Its temporary files are always removed.
package external

import (
	"context"
	"fmt"
	"io"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/program"
)

// A Program is a solver that is installed. Get one from [Preset] or [Parse].
type Program struct{ program program.Program }

// Parse returns the program of a command line, which is split into words and
// run without a shell. In it {cnf} stands for the formula's file; without that
// the formula arrives on standard input. {out} stands for a file that the
// solver writes its answer to, and {proof} for one that it writes a proof to.
func Parse(command string) (Program, error) {
	p, err := program.Parse(command)
	if err != nil {
		return Program{}, fmt.Errorf("solver %q: %w", command, err)
	}
	return Program{p}, nil
}

// Presets returns the names that [Preset] knows. Those that end in "-all" use
// the solver's own listing mode.
func Presets() []string { return program.Presets() }

// Preset finds a well-known solver on the PATH. If it is not there, the error
// says how to get it.
func Preset(name string) (Program, error) {
	p, err := program.Preset(name)
	return Program{p}, err
}

// New returns an empty solver. Pass the method as backends.Engine.NewSolver.
func (p Program) New() backends.Solver { return p.program.New() }

// Version returns what a preset says of its version. For other programs no
// option is safe to guess, so it is made of SHA-256 sums: of the program, and
// of the scripts and programs that its arguments name.
func (p Program) Version(ctx context.Context) string { return p.program.Version(ctx) }

// Proves reports whether the program can write a proof.
func (p Program) Proves() bool { return p.program.Proves() }

// Refute solves f and copies the program's proof, which is whole if f is
// unsatisfiable. If the program writes none, the error wraps errors.ErrUnsupported.
func (p Program) Refute(ctx context.Context, f *cnf.Formula, proof io.Writer) (m cnf.Model, satisfiable bool, err error) {
	return p.program.Refute(ctx, f, proof)
}
