package fuzz

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"queens.test/queens.git/internal/sat/program"
	"queens.test/queens.git/internal/text/printable"
)

// Found is a fault as the user gets it.
type Found struct {
	Bundle
	Dir           string `json:"bundle,omitempty"`         // empty if no bundle was saved
	Unfinished    bool   `json:"unfinished"`               // more shrinking may gain
	ClausesBefore int    `json:"clauses_before,omitempty"` // before shrinking

	shrinkFurther string // the command for that
	advice        string // on how to get past the fault
}

// Headline returns the line that announces the fault.
func (f Found) Headline() string {
	where := "on " + f.Case
	switch {
	case f.Family != "":
		where = fmt.Sprintf("in case %d of seed %s (%s: %s)", f.Number, f.Seed, f.Family, f.Case)
	case f.Board != nil: // a bundle of format 1 has no family
		where = fmt.Sprintf("in case %d of seed %s (%s)", f.Number, f.Seed, f.Board.About())
	}
	return printable.Line(fmt.Sprintf("Fault in %s: %s%s, %s.", f.Engine, f.Kind, f.withOptions(), where))
}

func (b Bundle) withOptions() string {
	if len(b.Options) == 0 {
		return ""
	}
	return " with " + listOptions(b.Options)
}

func listOptions(options []program.Option) string {
	words := make([]string, len(options))
	for i, option := range options {
		words[i] = option.String()
	}
	return strings.Join(words, " ")
}

// Text writes the headline and the details.
func (f Found) Text(w io.Writer) error {
	var text strings.Builder
	fmt.Fprint(&text, f.Headline(), "\n\n")
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-16s  %s\n", label, printable.Line(value))
		}
	}
	line("what happens", f.Detail)
	if f.Oddity.IsLayout() {
		line("where", fmt.Sprintf("in its reader: it fails with %s, and is right without that", f.Oddity))
	} else if f.Oddity != "" {
		line("when", fmt.Sprintf("it fails with %s, and is right without that", f.Oddity))
	}
	if f.Rate != nil {
		line("how often", fmt.Sprintf("only sometimes: in %d of %d runs (%d%%)", f.Rate.Shown, f.Rate.Runs, 100*f.Rate.Shown/f.Rate.Runs))
	}
	if f.Rate.showedOnce() {
		line("", "it never showed again, so look also for state that outlives a call, such as a file or a library's global variable")
	}
	if f.Small != nil {
		line("smallest problem", f.Small.String())
	}
	if f.Calls > 0 {
		line("shortest trace", fmt.Sprintf("%s (calls: %d)", f.file(traceFile), f.Calls))
	} else {
		line("smallest formula", fmt.Sprintf("%s (variables: %d, clauses: %d)", f.file(smallFile), f.Variables, f.Clauses))
		line("", f.shown)
		line("shrinking", f.shrinkage())
	}
	if f.Dir != "" && f.Calls == 0 {
		line("its output", f.file(outputFile))
		line("right answer", f.file(expectedFile))
	}
	if f.Dir != "" {
		line("replay", f.Replay)
		line("without queens", f.Compile)
	}
	if f.Dir != "" && f.Unfinished {
		line("shrink further", f.shrinkFurther)
	}
	line("to get past it", f.advice)
	_, err := io.WriteString(w, text.String())
	return err
}

func (f Found) file(name string) string {
	if f.Dir == "" {
		return "not saved"
	}
	return filepath.Join(f.Dir, name)
}

// shrinkage says how far shrinking got, unless the formula was small from the start.
func (f Found) shrinkage() string {
	switch gained := f.Clauses < f.ClausesBefore; {
	case f.ClausesBefore <= smallEnough:
		return ""
	case gained && f.Unfinished:
		return fmt.Sprintf("from %d clauses, until the time ran out", f.ClausesBefore)
	case gained:
		return fmt.Sprintf("from %d clauses", f.ClausesBefore)
	case f.Unfinished:
		return "could not remove any clause before the time ran out"
	}
	return "could not remove any clause without losing the fault"
}
