package fuzz

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"queens.test/queens.git/internal/benchset"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/sat/formula"
)

// A stored is an input on disk: a bundle, or a formula that may be a member of a benchmark set.
type stored struct {
	path     string
	isBundle bool
	row      *benchset.Row // nil unless it is in a set
	err      error         // why it cannot be used
}

// formulaName matches the files of a folder that are taken for formulas.
var formulaName = regexp.MustCompile(`(?i)\.(cnf|dimacs)(\.gz|\.bz2|\.xz)?$`)

// findStored returns the inputs under the paths, in order. A path without any is
// an input that cannot be used, since a replay of nothing would pass.
func findStored(paths []string) (all []stored) {
	for _, path := range paths {
		if name := filepath.Base(path); name == bundleFile || name == benchset.ManifestFile {
			path = filepath.Dir(path)
		}
		found := []stored{{path: path}}
		if isFolder(path) {
			found = findInFolder(path, nil)
		}
		if len(found) == 0 {
			found = []stored{{path: path, err: fmt.Errorf("%s holds no bundle, no benchmark set and no file named *.cnf", path)}}
		}
		all = append(all, found...)
	}
	return all
}

// findInFolder follows links, but not back into one of the folders above dir.
func findInFolder(dir string, above []string) (found []stored) {
	for _, ancestor := range above {
		if files.Same(ancestor, dir) {
			return nil
		}
	}
	switch {
	case exists(filepath.Join(dir, bundleFile)):
		return []stored{{path: dir, isBundle: true}}
	case exists(filepath.Join(dir, benchset.ManifestFile)):
		return membersOfSet(dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return []stored{{path: dir, err: err}}
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case entry.Name()[0] == '.':
		case isFolder(path):
			found = append(found, findInFolder(path, append(above, dir))...)
		case formulaName.MatchString(path):
			found = append(found, stored{path: path})
		}
	}
	return found
}

func membersOfSet(dir string) (members []stored) {
	rows, err := benchset.Read(dir)
	if err != nil {
		return []stored{{path: dir, err: err}}
	}
	for _, row := range rows {
		members = append(members, stored{path: filepath.Join(dir, row.File), row: &row})
	}
	return members
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// A storedCase is a stored input that has been read. Its story is its name.
type storedCase struct {
	testCase
	bundle   *Bundle // nil for a formula
	mostRuns int     // in which a fault that shows only sometimes is waited for
}

func (f *Fuzzer) load(ctx context.Context, in stored) (storedCase, error) {
	switch {
	case in.err != nil:
		return storedCase{}, in.err
	case in.isBundle:
		return f.loadBundle(ctx, in.path)
	}
	if in.row != nil {
		if err := in.row.CheckSum(in.path); err != nil {
			return storedCase{}, err
		}
	}
	read, err := f.loadFormula(ctx, in.path)
	if err != nil {
		return storedCase{}, err
	}
	if in.row != nil && in.row.Answer != benchset.Unknown && !f.judge.Counts() {
		// The formula may be hard, and the oracle is then only a second opinion.
		read.Expected, read.Patience = &formula.Answer{Satisfiable: in.row.Answer == benchset.Satisfiable}, confirmTime
	}
	c := testCase{input: read, about: inputName(in.path)}
	if oddity, control := cases.OutsideCompetitionFormat(read.Formula); oddity != "" {
		c.oddity, c.control = oddity, formulaInput{Question: judge.Question{Formula: control, Patience: confirmTime}}
	}
	return storedCase{testCase: c, mostRuns: 1}, nil
}

func (f *Fuzzer) loadBundle(ctx context.Context, dir string) (storedCase, error) {
	b, err := readBundle(dir)
	c := storedCase{testCase: testCase{about: dir}, bundle: &b, mostRuns: fewRuns}
	switch {
	case err != nil:
	case b.Family == traceFamily:
		c.input, err = f.loadTrace(dir)
	case b.Small != nil && (!b.Alone || !takesFormulas(f.judge)):
		c.input = listingInput{*b.Small, f.reference}
		_, err = b.Small.Parse()
	default:
		c.input, err = f.loadFormula(ctx, filepath.Join(dir, smallFile))
	}
	return c, err
}

func (f *Fuzzer) loadTrace(dir string) (input, error) {
	if !takesAssumptions(f.judge) {
		return nil, fmt.Errorf("%s holds a trace of calls with assumptions, which %s does not take", dir, f.judge.Engine.Name)
	}
	file, err := os.Open(filepath.Join(dir, traceFile))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	trace, err := incremental.ReadTrace(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return traceInput{trace: trace}, nil
}

// leastPatience is how long the oracle may search for the answer to a stored formula, unless the solver has longer.
const leastPatience = time.Minute

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

func (f *Fuzzer) loadFormula(ctx context.Context, path string) (formulaInput, error) {
	if !takesFormulas(f.judge) {
		return formulaInput{}, fmt.Errorf("%s takes no formulas", f.judge.Engine.Name)
	}
	var r io.Reader = os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return formulaInput{}, err
		}
		defer file.Close()
		r = file
	}
	read, warnings, err := formula.Read(ctx, inputName(path), r)
	for _, warning := range warnings {
		f.display.Note(inputName(path) + ": " + warning + "; the solver gets the clauses as plain DIMACS")
	}
	if !f.judge.Projects {
		read.Onto = nil
	}
	if !f.judge.IsProgram() || len(read.Onto) > 0 { // only a program reads a file, and a projection is spelt its way
		read.Text = nil
	}
	return formulaInput{Question: judge.Question{Formula: read, Patience: max(leastPatience, f.judge.Timeout)}}, err
}
