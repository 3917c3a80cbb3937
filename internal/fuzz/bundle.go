package fuzz

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/run/machine"
	"queens.test/queens.git/internal/text/shellwords"
)

const bundleFormat = 2

// The files of a bundle. docs/checking.md describes them.
const (
	bundleFile   = "bundle.json"
	smallFile    = "small.cnf"
	outputFile   = "output.txt"
	expectedFile = "expected.txt"
	proofFile    = "proof"
	originalFile = "original.cnf"
	boardFile    = "original.txt"
)

var bundleFiles = []string{
	bundleFile, smallFile, outputFile, expectedFile, proofFile, originalFile, boardFile, incremental.TraceFile, incremental.ProgramFile,
	"replay", // the command that a report gives for compiling writes it
}

// A Bundle describes a failure that is kept in a folder.
type Bundle struct {
	Format        int    `json:"format"`
	Queens        string `json:"queens"` // the version
	Engine        string `json:"engine"`
	EngineVersion string `json:"engine_version"`
	Origin
	Fault  judge.Fault `json:"fault"`
	Detail string      `json:"detail"`
	// Exit and Complaint tell one crash from another.
	Exit      string `json:"exit,omitempty"`
	Complaint string `json:"complaint,omitempty"`
	Rate      *Rate  `json:"rate,omitempty"`

	// Alone reports that one call on the small formula shows the fault. If not,
	// it takes the listing of the Small problem, or a trace of so many Calls.
	Alone     bool         `json:"alone"`
	Small     *cases.Board `json:"small,omitempty"`
	Calls     int          `json:"calls,omitempty"`
	Variables int          `json:"variables"` // of the small formula
	Clauses   int          `json:"clauses"`
	Replay    string       `json:"replay"`
	Compile   string       `json:"compile,omitempty"`

	shown string // the small formula, if it fits a line
}

// A Folder is where a bundle is kept.
type Folder struct {
	Dir     string
	from    string // a bundle whose original it takes over
	version string // of the engine
	err     error  // why it cannot be written
}

// NewFolder makes the folder dir, or queens-failure-N if that is empty. It never
// takes one that has a bundle's files: the new one is then numbered, beside it.
func (t Trial) NewFolder(ctx context.Context, dir string) Folder {
	f := Folder{version: t.Engine.Version(ctx)}
	for n := 1; ; n++ {
		switch {
		case dir == "":
			f.Dir = fmt.Sprint("queens-failure-", n)
		case n == 1:
			f.Dir = dir
		case slices.Contains([]string{".", "..", string(filepath.Separator)}, filepath.Base(dir)):
			f.Dir = filepath.Join(dir, fmt.Sprint("queens-failure-", n-1))
		default:
			f.Dir = fmt.Sprint(filepath.Clean(dir), "-", n)
		}
		if _, err := os.Lstat(f.Dir); err == nil && dir == "" {
			continue
		}
		if f.err = claim(f.Dir); !errors.Is(f.err, errTaken) {
			return f
		}
	}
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
	for _, name := range bundleFiles {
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

// Continue returns the folder in which the failure of the bundle in dir is shrunk
// further. That is dir itself only if out names no other, and if the same build of
// the same engine has failed in the same way: anything else would erase a finding.
func (t Trial) Continue(ctx context.Context, failure *Failure, dir, out string) Folder {
	f := Folder{Dir: dir, version: t.Engine.Version(ctx)}
	b, err := readBundle(filepath.Join(dir, bundleFile))
	sameCrash := b.Exit == "" || b.Exit == failure.Exit && b.Complaint == failure.Complaint
	same := err == nil && b.Engine == t.Engine.Name && b.EngineVersion == f.version && b.Fault == failure.Fault && sameCrash
	if out == "" {
		out = dir
	}
	if !same || filepath.Clean(out) != filepath.Clean(dir) {
		f = t.NewFolder(ctx, out)
	}
	f.from = dir
	return f
}

func (f Folder) saveOriginal(failure *Failure) error {
	switch {
	case f.err != nil || f.from == f.Dir:
		return f.err
	case f.from != "":
		return f.copyOriginal()
	case failure.Board != nil:
		grid := func(w io.Writer) error { return boardfile.WriteGrid(w, failure.Board.Problem) }
		if err := files.Write(filepath.Join(f.Dir, boardFile), grid); err != nil {
			return err
		}
	}
	return failure.evidence.saveOriginal(f.Dir)
}

func (f Folder) copyOriginal() error {
	for _, name := range []string{originalFile, boardFile} {
		text, err := os.ReadFile(filepath.Join(f.from, name))
		if err == nil {
			err = writeFile(f.Dir, name, string(text))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (f Folder) save(ctx context.Context, t Trial, failure *Failure) error {
	if f.err != nil {
		return f.err
	}
	if err := failure.evidence.saveSmall(ctx, t, f.Dir); err != nil {
		return err
	}
	return files.Write(filepath.Join(f.Dir, bundleFile), func(w io.Writer) error { return writeJSON(w, t.bundle(failure, f)) })
}

func (t Trial) bundle(f *Failure, folder Folder) Bundle {
	b := Bundle{
		Format: bundleFormat, Queens: machine.Version(), Engine: t.Engine.Name, EngineVersion: folder.version,
		Origin: f.Origin, Fault: f.Fault, Detail: f.Detail, Exit: f.Exit, Complaint: f.Complaint, Rate: f.rate, Replay: t.command("check", "--replay", folder.Dir),
	}
	f.evidence.describe(&b, folder.Dir)
	return b
}

// command returns the line that runs a command of queens on the engine.
func (t Trial) command(name string, args ...string) string {
	return shellwords.Join(slices.Concat([]string{"queens", name}, t.Engine.Flags(), []string{"--timeout", t.Timeout.String()}, args)...)
}

func writeFile(dir, name, content string) error {
	return files.Write(filepath.Join(dir, name), func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
}

func writeJSON(w io.Writer, value any) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(value)
}
