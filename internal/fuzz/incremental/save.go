package incremental

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/text/shellwords"
)

// The files of a failure.
const (
	TraceFile   = "trace.txt"
	ProgramFile = "replay.c" // only for a library
)

// Save writes the failure's files into dir.
func (f *Failure) Save(dir string) error {
	write := func(name, text string) error {
		return files.Write(filepath.Join(dir, name), func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
	if err := write(TraceFile, fmt.Sprintf("c %s\n%s\n%v", oneLine(f.Error()), traceHeader, f.trace)); err != nil || f.library == nil {
		return err
	}
	return write(ProgramFile, f.program())
}

func oneLine(text string) string { return strings.NewReplacer("\n", " ", "\r", " ").Replace(text) }

// Compile returns a shell's line that builds and runs the C program saved in dir, or "" if there is none.
func (f *Failure) Compile(dir string) string {
	if f.library == nil {
		return ""
	}
	program := filepath.Join(dir, "replay")
	if !filepath.IsAbs(program) {
		program = "./" + program
	}
	return shellwords.Join(f.library.Library().Link(program, program+".c")...) + " && " + shellwords.Join(program)
}

// Replay makes the calls that were saved in dir, and returns what goes wrong now, or nil if all is right.
func (t Trial) Replay(ctx context.Context, dir string) (*Failure, error) {
	f, err := os.Open(filepath.Join(dir, TraceFile))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var calls trace
	text, err := files.Text(f)
	if err == nil {
		calls, err = readTrace(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name(), err)
	}
	return t.Again(ctx, &Failure{trace: calls})
}

// Again is Replay for a failure that has not been saved.
func (t Trial) Again(ctx context.Context, f *Failure) (*Failure, error) {
	again, err := t.play(ctx, f.trace)
	if again == nil {
		return nil, err
	}
	again.Case = f.Case
	return t.excuse(ctx, again)
}
