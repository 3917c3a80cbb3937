// Package external adapts any SAT solver that is a program: it reads DIMACS
// and answers as in the SAT Competition, or as MiniSat does.
//
// Each Solve starts the program afresh, in a process group that is killed when
// the context ends. Its temporary files are always removed.
package external

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/text/shellwords"
)

// What stands for a file in a command line.
const (
	formulaFile = "{cnf}"
	resultFile  = "{out}"
	proofFile   = "{proof}"
)

// A Program is a solver that is installed. Get one from [Preset] or [Parse].
type Program struct {
	args      []string
	proofArgs []string // nil if it writes no proof
	preset    preset
	memory    int64
}

// WithMemory returns p with a limit on the bytes that a call may hold, its
// children included. Zero is no limit.
func (p Program) WithMemory(limit int64) Program {
	p.memory = limit
	return p
}

// Parse returns the program of a command line, which is split into words and
// run without a shell. In it {cnf} stands for the formula's file; without that
// the formula arrives on standard input. {out} stands for a file that the
// solver writes its answer to, and {proof} for one that it writes a DRAT proof to.
func Parse(command string) (Program, error) {
	args, err := shellwords.Split(command)
	if err == nil && len(args) == 0 {
		err = errors.New("the command is empty")
	}
	if err == nil {
		args[0], err = exec.LookPath(args[0])
	}
	if err != nil {
		return Program{}, fmt.Errorf("solver %q: %w", command, err)
	}
	p := Program{args: args}
	if mentions(args, proofFile) {
		p.proofArgs = args
	}
	return p, nil
}

func mentions(args []string, file string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, file) })
}

// New returns an empty solver. Pass the method as backends.Engine.NewSolver.
func (p Program) New() backends.Solver {
	if p.preset.lists {
		return &lister{solver{program: p}}
	}
	return &solver{program: p}
}

// Version returns what a preset says of its version. For other programs no
// option is safe to guess, so it is the start of a SHA-256 sum: of the program,
// followed by its first argument that names a file, such as a script.
func (p Program) Version(ctx context.Context) string {
	if len(p.args) == 0 {
		return ""
	}
	var said []byte
	if p.preset.tellsVersion {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		_, _ = proc.Run(ctx, proc.Command{Args: []string{p.args[0], "--version"}}, func(r io.Reader) (err error) {
			said, err = io.ReadAll(io.LimitReader(r, 4096))
			return err
		})
	}
	for line := range strings.Lines(string(said)) {
		if words := strings.Fields(line); len(words) == 1 || slices.Contains(words, "version") {
			return words[len(words)-1]
		}
	}
	return digest(p.ownFiles())
}

// ownFiles returns the program, and the first argument that is a file: behind
// an interpreter or a wrapper, that is the solver.
func (p Program) ownFiles() []string {
	for _, arg := range p.args[1:] {
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
			return []string{p.args[0], arg}
		}
	}
	return p.args[:1]
}

func digest(paths []string) string {
	sum := sha256.New()
	for _, path := range paths {
		f, err := os.Open(path)
		if err != nil {
			return "unknown"
		}
		_, err = io.Copy(sum, f)
		if f.Close(); err != nil {
			return "unknown"
		}
	}
	return fmt.Sprintf("sha256:%.6x", sum.Sum(nil))
}
