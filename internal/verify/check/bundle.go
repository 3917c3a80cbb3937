package check

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/harness/machine"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/cnffile"
	"queens.test/queens.git/internal/text/shellwords"
	"queens.test/queens.git/native"
)

const (
	bundleFormat = 1
	bundleFile   = "bundle.json"
	// SmallFile is the shrunk formula of a bundle.
	SmallFile = "small.cnf"
)

// A Bundle describes a failure that is kept in a folder. docs/solvers.md lists the files.
type Bundle struct {
	Format        int    `json:"format"`
	Queens        string `json:"queens"` // the version
	Engine        string `json:"engine"`
	EngineVersion string `json:"engine_version"`
	Seed          uint64 `json:"seed,string"`
	CaseNumber    int    `json:"case_number"`
	Fault         Fault  `json:"fault"`
	Detail        string `json:"detail"`
	Original      Case   `json:"original"`
	Small         Case   `json:"small"`
	// Alone reports that one call on the small formula shows the fault.
	Alone     bool   `json:"alone"`
	Variables int    `json:"variables"` // of the small formula
	Clauses   int    `json:"clauses"`
	Replay    string `json:"replay"`
}

// Save writes a failure and its shrunk form into dir.
func (c Campaign) Save(ctx context.Context, dir string, original, small Failure) (Bundle, error) {
	flag := "--engine"
	if c.Engine.Command {
		flag = "--solver"
	}
	b := Bundle{
		Format: bundleFormat, Queens: machine.Version(), Engine: c.Engine.Name, EngineVersion: c.Engine.Version(ctx),
		Seed: c.Seed, CaseNumber: original.Number, Fault: small.Fault, Detail: small.Detail, Original: original.Case, Small: small.Case,
		Alone: small.alone, Variables: small.formula.Variables(), Clauses: small.formula.Len(),
		Replay: shellwords.Join("queens", "check", flag, c.Engine.Name, "--timeout", c.Timeout.String(), "--replay", dir),
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return b, err
	}
	write := func(name string, content func(io.Writer) error) error {
		return files.Write(filepath.Join(dir, name), content)
	}
	text := func(content string) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, content)
			return err
		}
	}
	return b, cmp.Or(
		write(SmallFile, small.writeFormula),
		write("original.cnf", original.writeFormula),
		write("original.txt", func(w io.Writer) error { return boardfile.WriteGrid(w, original.Case.Problem) }),
		write("output.txt", text(small.output())),
		write("expected.txt", text(c.expected(ctx, small))),
		write(bundleFile, func(w io.Writer) error {
			out := json.NewEncoder(w)
			out.SetIndent("", "  ")
			out.SetEscapeHTML(false)
			return out.Encode(b)
		}),
	)
}

func (f Failure) writeFormula(w io.Writer) error {
	if f.alone { // it is no board any more
		return cnf.Write(w, f.formula)
	}
	encoding, err := f.Case.encoding()
	if err != nil {
		return err
	}
	layout, err := encoding.Layout(f.Case.Problem)
	if err != nil {
		return err
	}
	return cnffile.WriteFormula(w, f.formula, encoding, layout)
}

// output returns what a program printed, or an in-process solver's answer in the same form.
func (f Failure) output() string {
	switch {
	case f.reply.transcript != "":
		return f.reply.transcript
	case f.reply.err == nil && (f.Fault == FalseModel || f.Fault == FalseUnsat):
		return f.reply.text()
	}
	return "c " + f.Detail + "\n"
}

func (r reply) text() string {
	if !r.satisfiable {
		return "s UNSATISFIABLE\n"
	}
	var text strings.Builder
	text.WriteString("s SATISFIABLE\nv")
	for i, value := range r.model {
		if value {
			fmt.Fprint(&text, " ", i+1)
		} else {
			fmt.Fprint(&text, " ", -i-1)
		}
	}
	return text.String() + " 0\n"
}

// expected returns the right answer to the small formula, in a solver's form.
func (c Campaign) expected(ctx context.Context, small Failure) string {
	var text strings.Builder
	if encoding, err := small.Case.encoding(); small.Fault == WrongSet && err == nil {
		if layout, err := encoding.Layout(small.Case.Problem); err == nil {
			count := 0
			for s, err := range run.Limit((run.Task{Problem: layout.Problem(), Goal: run.All}).Boards(ctx, native.Engine{}), maxListed) {
				if count++; err == nil {
					fmt.Fprintf(&text, "c solution %d by the native core, as columns: %v\n", count, s)
				}
			}
		}
	}
	name, _ := c.secondSolver()
	switch truth, known := c.truth(ctx, small.formula, c.Timeout); {
	case !known:
		fmt.Fprintf(&text, "c %s found no answer in time\ns UNKNOWN\n", name)
	case truth.satisfiable:
		fmt.Fprintf(&text, "c the witness is from %s, and was checked against every clause\n%s", name, truth.text())
	default:
		fmt.Fprintf(&text, "c the answer is from %s\n%s", name, truth.text())
	}
	return text.String()
}

// Replay runs the engine where the bundle in dir failed, and returns what goes
// wrong now, or nil if its answer is right.
func (c Campaign) Replay(ctx context.Context, dir string) (*Failure, error) {
	path := filepath.Join(dir, bundleFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var b Bundle
	if err := json.Unmarshal(text, &b); err != nil || b.Format != bundleFormat {
		return nil, fmt.Errorf("%s is no bundle of format %d", path, bundleFormat)
	}
	if !b.Alone || c.Engine.NewSolver == nil {
		result, failure, err := c.try(ctx, b.Small, c.Timeout, time.Time{})
		if err == nil && failure == nil && result.Verdict != compare.Agree {
			err = run.Errorf(run.GaveUp, "no conclusion: %s", result.Detail)
		}
		return failure, err
	}
	small, err := os.Open(filepath.Join(dir, SmallFile))
	if err != nil {
		return nil, err
	}
	defer small.Close()
	formula, file, err := cnffile.Load(ctx, small.Name(), small)
	if err != nil {
		return nil, err
	}
	for formula.Variables() < file.Variables { // the fault may need variables that no clause has
		formula.NewVar()
	}
	return c.failureOn(ctx, formula, c.Timeout)
}
