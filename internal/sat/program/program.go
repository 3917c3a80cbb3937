// Package program runs a solver, a counter or a lister that is a program, once
// for each call.
//
// Start reading at [Parse], and then at call.go, which writes the formula and
// starts the program. search.go reads a solver's answer, and judge.go holds it
// against the exit code.
package program

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run/proc"
)

// What stands for a file in a command line.
const (
	formulaFile = "{cnf}"
	resultFile  = "{out}"
	proofFile   = "{proof}"
)

// projectedFile stands for a formula's file that names its projection in that spelling.
func projectedFile(spelling cnf.Projection) string { return "{cnf:" + string(spelling) + "}" }

var anyProjectedFile = regexp.MustCompile(`\{cnf:[^}]*\}`)

// A Program is a command line that answers formulas.
type Program struct {
	template   Template // empty for a preset
	args       []string
	proofArgs  []string       // nil if it writes no proof
	projection cnf.Projection // empty if it does not project
	lists      bool
	preset     preset
	memory     int64

	hasAnswered *atomic.Bool // shared by all copies; set once any call has given an answer
}

// Parse returns the program of a command line, which is split into words and
// run without a shell. Each {pick:…} takes its first choice.
func Parse(command string) (Program, error) {
	template, err := ParseTemplate(command)
	if err != nil {
		return Program{}, err
	}
	return Program{template: template}.With(template.First())
}

// Template returns the command line that p was parsed from.
func (p Program) Template() Template { return p.template }

// With returns p with other choices for the varying words of its template.
func (p Program) With(choices Choices) (Program, error) {
	args, err := proc.Find(p.template.Fill(choices))
	if err != nil {
		return Program{}, err
	}
	filled, err := fromArgs(args)
	filled.template, filled.lists, filled.memory = p.template, p.lists, p.memory
	if proc.Mentions(args, proofFile) {
		filled.proofArgs = filled.args
	}
	return filled, err
}

func fromArgs(args []string) (Program, error) {
	p := Program{args: slices.Clone(args), hasAnswered: new(atomic.Bool)}
	for i, arg := range args {
		for _, file := range anyProjectedFile.FindAllString(arg, -1) {
			known := []cnf.Projection{cnf.Show, cnf.Ind, cnf.Project}
			at := slices.IndexFunc(known, func(s cnf.Projection) bool { return projectedFile(s) == file })
			if at < 0 {
				return Program{}, fmt.Errorf("%s names no projection: write {cnf:show}, {cnf:ind} or {cnf:project}", file)
			}
			p.projection, p.args[i] = known[at], strings.ReplaceAll(p.args[i], file, formulaFile)
		}
	}
	return p, nil
}

// WithMemory returns p with a limit on the bytes that a call may hold, its
// children included. Zero is no limit.
func (p Program) WithMemory(limit int64) Program {
	p.memory = limit
	return p
}

// Listing returns p as a program that prints all models itself.
func (p Program) Listing() Program {
	p.lists = true
	return p
}

// Lists reports whether the program prints all models itself.
func (p Program) Lists() bool { return p.lists }

// Projects reports whether the program counts or lists on a projection.
func (p Program) Projects() bool { return p.projection != "" }

// Proving returns p as a program that writes a proof in every call, if it can write one.
func (p Program) Proving() Program {
	if p.Proves() {
		p.args = p.proofArgs
	}
	return p
}

// Proves reports whether the program can write a proof.
func (p Program) Proves() bool { return p.proofArgs != nil }

// Args returns the words of the command line, with their placeholders.
func (p Program) Args() []string { return slices.Clone(p.args) }

// Version returns what a preset says of its version, or else the program's fingerprint.
func (p Program) Version(ctx context.Context) string {
	if len(p.args) == 0 {
		return ""
	}
	var said []byte
	if p.preset.tellsVersion {
		ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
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
	return proc.Fingerprint(p.args)
}
