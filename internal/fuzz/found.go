package fuzz

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/text/printable"
)

// Found is a fault as it is handed back.
type Found struct {
	Bundle
	Dir        string `json:"bundle,omitempty"` // empty if it could not be saved
	Unfinished bool   `json:"unfinished"`       // more shrinking may gain

	goOn string // the command for that
}

// Unshrunk returns the failure of the bundle in dir as it stands.
func (t Trial) Unshrunk(f *Failure, dir string) Found {
	return Found{Bundle: t.bundle(f, Folder{Dir: dir}), Dir: dir}
}

// Headline returns the line that announces f.
func (t Trial) Headline(f *Failure) string {
	where := "on " + f.Case
	if f.Family != "" {
		where = fmt.Sprintf("in case %d of seed %d (%s: %s)", f.Number, f.Seed, f.Family, f.Case)
	} else if f.Board != nil { // a bundle of format 1
		where = fmt.Sprintf("in case %d of seed %d (%v)", f.Number, f.Seed, f.Board)
	}
	return printable.Line(fmt.Sprintf("Fault in %s: %s, %s.", t.Engine.Name, f.Fault, where))
}

// Text writes what follows the headline.
func (f Found) Text(w io.Writer) error {
	var text strings.Builder
	line := func(applies bool, label, format string, args ...any) {
		if applies {
			fmt.Fprintf(&text, "  %-16s  %s\n", label, printable.Line(fmt.Sprintf(format, args...)))
		}
	}
	saved, isTrace := f.Dir != "", f.Calls > 0
	file := func(name string) string {
		if !saved {
			return "not saved"
		}
		return filepath.Join(f.Dir, name)
	}
	if f.Quirk.IsLayout() {
		line(true, "where", "in its reader: it fails with %s, and is right without", f.Quirk)
	} else {
		line(f.Quirk != "", "when", "it fails with %s, and is right without", f.Quirk)
	}
	line(f.Small != nil, "smallest problem", "%v", f.Small)
	line(isTrace, "shortest trace", "%s (calls: %d)", file(incremental.TraceFile), f.Calls)
	line(!isTrace, "smallest formula", "%s (variables: %d, clauses: %d)", file(smallFile), f.Variables, f.Clauses)
	line(f.shown != "", "", "%s", f.shown)
	line(true, "what happens", "%s", f.Detail)
	if f.Rate != nil {
		line(true, "how often", "only sometimes: in %d of %d runs (%d%%)", f.Rate.Shown, f.Rate.Runs, 100*f.Rate.Shown/f.Rate.Runs)
	}
	line(saved && !isTrace, "its output", "%s", file(outputFile))
	line(saved && !isTrace, "right answer", "%s", file(expectedFile))
	line(saved, "replay", "%s", f.Replay)
	line(saved && f.Compile != "", "without queens", "%s", f.Compile)
	line(saved && f.Unfinished, "shrink further", "%s", f.goOn)
	_, err := fmt.Fprint(w, "\n", text.String())
	return err
}
