// Package encoder runs the programs that make formulas, encoders and
// preprocessors, and answers for what they make: a formula is audited before a
// solver is judged on it.
package encoder

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run/proc"
)

// What stands for the problem and the files in a command line.
const (
	sizeWord    = "{n}"
	problemFile = "{problem}"
	formulaFile = "{cnf}"
	resultFile  = "{out}"
)

// Encodings returns the built-in encodings, the encoders, and then each of
// those behind each preprocessor. A program is written [NAME=]COMMAND.
func Encodings(builtin []encode.Encoding, encoders, preprocessors []string) ([]results.Encoding, error) {
	var all []results.Encoding
	for _, e := range builtin {
		all = append(all, results.Encoding{Name: e.String()})
	}
	for _, value := range encoders {
		p, err := parse("encoder", value)
		if err == nil && !proc.Mentions(p.args, sizeWord) && !proc.Mentions(p.args, problemFile) {
			err = fmt.Errorf("encoder %q: the command needs %s for the board's size, or %s for a CSPLib file", value, sizeWord, problemFile)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, results.Encoding{Name: p.name, Encoder: &results.Encoder{Base: p.name, Command: p.command, Version: p.version()}})
	}
	bases := slices.Clone(all)
	for _, value := range preprocessors {
		p, err := parse("preprocessor", value)
		if err != nil {
			return nil, err
		}
		for _, base := range bases {
			all = append(all, p.behind(base))
		}
	}
	return distinct(all)
}

// CodeFiles returns the programs and scripts that the commands of e name.
func CodeFiles(e *results.Encoder) (paths []string) {
	for _, command := range []results.Raw{e.Command, e.Preprocess} {
		if args, err := proc.Find(string(command)); err == nil {
			paths = append(paths, proc.FilesOf(args).Code...)
		}
	}
	return paths
}

// A program is an encoder or a preprocessor.
type program struct {
	role, name string
	command    results.Raw
	args       []string
	missing    error // why it cannot be started
}

func parse(role, value string) (program, error) {
	name, command := proc.CutName(value)
	p := open(role, results.Name(cmp.Or(name, command)), results.Raw(command))
	if p.missing != nil {
		return p, fmt.Errorf("%s %q: %w", role, value, proc.HintEnv(value, p.missing))
	}
	return p, nil
}

func open(role, name string, command results.Raw) program {
	args, err := proc.Find(string(command))
	return program{role, name, command, args, err}
}

func (p program) String() string { return "the " + p.role + " " + p.name }

func (p program) version() string { return proc.Fingerprint(p.args) }

func (p program) behind(base results.Encoding) results.Encoding {
	e := results.Encoder{Base: base.Name, Preprocess: p.command, Version: p.version()}
	if base.Encoder != nil {
		e.Command, e.Version = base.Encoder.Command, base.Encoder.Version+", "+e.Version
	}
	return results.Encoding{Name: base.Name + "+" + p.name, Encoder: &e}
}

func distinct(all []results.Encoding) (kept []results.Encoding, err error) {
	for _, e := range all {
		switch i := slices.IndexFunc(kept, func(k results.Encoding) bool { return k.Name == e.Name }); {
		case i < 0:
			kept = append(kept, e)
		case !reflect.DeepEqual(kept[i], e):
			return nil, fmt.Errorf("two encodings are called %q; give each a name of its own, as in NAME=COMMAND", e.Name)
		}
	}
	return kept, nil
}
