package fuzz

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/sat/program"
	"queens.test/queens.git/internal/text/shellwords"
)

// bundleFormat is the version of what is written. Every earlier one is read too.
const bundleFormat = 3

// A Bundle describes a failure that is kept in a folder. It is the content of bundle.json.
type Bundle struct {
	Format        int    `json:"format"`
	Queens        string `json:"queens"` // the version
	Engine        string `json:"engine"`
	EngineVersion string `json:"engine_version"`
	// Program is the first word of the solver's command, if it has one.
	Program string `json:"program,omitempty"`
	// Options are the varying words of the solver's command that are not at their first choice.
	Options []program.Option `json:"options,omitempty"`
	// Environment holds the sanitizers' options. No other variable is stored, since it may be a secret.
	Environment map[string]string `json:"environment,omitempty"`
	Origin
	fault.Finding
	Rate *Rate `json:"rate,omitempty"`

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

func (f *Fuzzer) bundle(failure *failure, folder folder) Bundle {
	b := Bundle{
		Format: bundleFormat, Queens: results.OwnVersion(), Engine: f.judge.Engine.Name, EngineVersion: folder.engineVersion,
		Program: f.programName(), Options: f.template.Options(failure.choices), Environment: sanitizerEnvironment(),
		Origin: failure.Origin, Finding: failure.Finding, Rate: failure.rate,
		Replay: f.command("check", failure.choices, "--replay", folder.dir),
	}
	failure.input.describe(f.judge, &b, folder.dir)
	return b
}

// programName returns the first word of the solver's command. It is empty for an engine that is no program.
func (f *Fuzzer) programName() string {
	if !f.judge.IsProgram() {
		return ""
	}
	return f.judge.Engine.Program.Args()[0]
}

func (f *Fuzzer) saveBundle(ctx context.Context, failure *failure, folder folder) error {
	if err := folder.write(failure.input.smallFiles(ctx, f.judge, failure.Finding)); err != nil {
		return err
	}
	return files.Write(filepath.Join(folder.dir, bundleFile), func(w io.Writer) error { return writeJSON(w, f.bundle(failure, folder)) })
}

func readBundle(dir string) (b Bundle, err error) {
	path := filepath.Join(dir, bundleFile)
	file, err := os.Open(path)
	if err != nil {
		return b, err
	}
	defer file.Close()
	text, err := files.Text(file)
	if err == nil {
		err = json.NewDecoder(text).Decode(&b)
	}
	switch {
	case err != nil:
		return b, fmt.Errorf("%s is no bundle: %w", path, err)
	case b.Format < 1 || b.Format > bundleFormat:
		return b, fmt.Errorf("%s is no bundle of format 1 to %d", path, bundleFormat)
	}
	return b, nil
}

// sanitizerEnvironment returns the variables that set the options of sanitizers.
func sanitizerEnvironment() map[string]string {
	set := map[string]string{}
	for _, sanitizer := range []string{"ASAN", "HWASAN", "LSAN", "MSAN", "TSAN", "UBSAN"} {
		name := sanitizer + "_OPTIONS"
		if value := os.Getenv(name); value != "" {
			set[name] = value
		}
	}
	return set
}

// assignments writes variables as a shell takes them before a command.
func assignments(environment map[string]string) (words []string) {
	for _, name := range slices.Sorted(maps.Keys(environment)) {
		words = append(words, name+"="+shellwords.Join(environment[name]))
	}
	return words
}

// command returns the shell's line that runs a command of queens on the engine.
// If there are choices, they take the place of its {pick:…} and {seed}.
func (f *Fuzzer) command(name string, choices program.Choices, args ...string) string {
	engine := f.judge.Engine.Flags()
	if len(choices) > 0 {
		label := strings.TrimSuffix(engine[1], f.template.String()) // the NAME= before the command
		engine[1] = label + f.template.Fill(choices)
	}
	line := shellwords.Join(slices.Concat([]string{"queens", name}, engine, []string{"--timeout", f.judge.Timeout.String()}, args)...)
	return strings.Join(append(assignments(sanitizerEnvironment()), line), " ")
}

func writeJSON(w io.Writer, value any) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(value)
}
