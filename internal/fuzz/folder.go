package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/problems/boardfile"
)

// The files of a bundle. docs/checking.md describes them.
const (
	bundleFile       = "bundle.json"
	smallFile        = "small.cnf"
	outputFile       = "output.txt"
	expectedFile     = "expected.txt"
	proofFile        = "proof"
	originalFile     = "original.cnf"
	originalTextFile = "original.txt" // a board, or a trace
	traceFile        = "trace.txt"
	programFile      = "replay.c"
	compiledFile     = "replay" // the command that a report gives for compiling writes it
)

var allBundleFiles = []string{bundleFile, smallFile, outputFile, expectedFile, proofFile, originalFile, originalTextFile, traceFile, programFile, compiledFile}

// bundleFiles holds the content of files by their names.
type bundleFiles map[string]string

// A folder is where a bundle is kept.
type folder struct {
	dir           string
	parent        string // the bundle that is shrunk further, if there is one
	engineVersion string
	err           error // why it cannot be written
}

// newFolder makes the folder dir, or queens-failure-N if dir is empty. It never
// takes one that has a bundle's files. The new folder then gets a number.
func (f *Fuzzer) newFolder(ctx context.Context, dir string) folder {
	made := folder{engineVersion: f.judge.Engine.Version(ctx)}
	for n := 1; ; n++ {
		made.dir = numbered(dir, n)
		if _, err := os.Lstat(made.dir); err == nil && dir == "" {
			continue
		}
		made.err = claim(made.dir)
		if !errors.Is(made.err, errTaken) {
			return made
		}
	}
}

// numbered returns the n-th name to try for a bundle that should go to dir.
func numbered(dir string, n int) string {
	hasNoName := slices.Contains([]string{".", "..", string(filepath.Separator)}, filepath.Base(dir))
	switch {
	case dir == "":
		return fmt.Sprint("queens-failure-", n)
	case n == 1:
		return dir
	case hasNoName:
		return filepath.Join(dir, fmt.Sprint("queens-failure-", n-1))
	}
	return fmt.Sprint(filepath.Clean(dir), "-", n)
}

var errTaken = errors.New("the folder has a bundle")

// claim creates an empty bundle.json, so that no other campaign takes dir.
func claim(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return errTaken
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, name := range allBundleFiles {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return errTaken
		}
	}
	file, err := os.OpenFile(filepath.Join(dir, bundleFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return errTaken
	} else if err != nil {
		return err
	}
	return file.Close()
}

// continuedFolder returns the folder in which the failure of the bundle in dir is
// shrunk further. That is dir itself only if out names no other, and if the same
// build of the same engine has failed in the same way. Anything else would erase a finding.
func (f *Fuzzer) continuedFolder(ctx context.Context, failure *failure, dir, out string) folder {
	out = cmp.Or(out, dir)
	version := f.judge.Engine.Version(ctx)
	b, err := readBundle(dir)
	sameBuild := b.Engine == f.judge.Engine.Name && b.EngineVersion == version
	sameFault := b.Symptom == failure.Symptom || b.Format == 1 && b.Kind == failure.Kind // format 1 has only the kind
	if err == nil && sameBuild && sameFault && filepath.Clean(out) == filepath.Clean(dir) {
		return folder{dir: dir, parent: dir, engineVersion: version}
	}
	made := f.newFolder(ctx, out)
	made.parent = dir
	return made
}

// saveOriginal keeps the input that first failed.
func (f folder) saveOriginal(failure *failure) error {
	switch {
	case f.parent == f.dir:
		return nil
	case f.parent != "":
		return f.copyOriginal()
	}
	original := failure.input.originalFiles()
	if failure.Board != nil {
		var grid strings.Builder
		if err := boardfile.WriteGrid(&grid, failure.Board.Problem); err != nil {
			return err
		}
		original[originalTextFile] = grid.String()
	}
	return f.write(original)
}

func (f folder) copyOriginal() error {
	original := bundleFiles{}
	for _, name := range []string{originalFile, originalTextFile} {
		text, err := os.ReadFile(filepath.Join(f.parent, name))
		if err == nil {
			original[name] = string(text)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return f.write(original)
}

func (f folder) write(contents bundleFiles) error {
	if f.err != nil {
		return f.err
	}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		err := files.Write(filepath.Join(f.dir, name), func(w io.Writer) error {
			_, err := io.WriteString(w, contents[name])
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
