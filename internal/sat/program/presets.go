package program

import (
	"fmt"
	"os/exec"
	"strings"

	"queens.test/queens.git/internal/text/phrase"
)

type preset struct {
	name, program   string
	args, proofArgs string
	source          string // how to get it
	tellsVersion    bool
	lists           bool
}

const (
	fromApt = "on Debian or Ubuntu, run: apt install "
	maxSols = "4000000000" // cryptominisat has no way to say "all"
)

var presets = []preset{
	{name: "cadical", program: "cadical", args: "{cnf}", proofArgs: "{cnf} {proof}", source: fromApt + "cadical", tellsVersion: true},
	{name: "kissat", program: "kissat", args: "{cnf}", proofArgs: "{cnf} {proof}", source: "build it from https://github.com/arminbiere/kissat", tellsVersion: true},
	{name: "minisat", program: "minisat", args: "{cnf} {out}", source: fromApt + "minisat"},
	{name: "picosat", program: "picosat", args: "-v {cnf}", proofArgs: "-R {proof} {cnf}", source: fromApt + "picosat", tellsVersion: true},
	{name: "cryptominisat", program: "cryptominisat5", args: "{cnf}", source: fromApt + "cryptominisat", tellsVersion: true},
	{name: "clasp", program: "clasp", args: "--stats {cnf}", source: fromApt + "clasp", tellsVersion: true},
	{name: "picosat-all", program: "picosat", args: "--all {cnf}", source: fromApt + "picosat", tellsVersion: true, lists: true},
	{name: "cryptominisat-all", program: "cryptominisat5", args: "--verb 0 --maxsol " + maxSols + " {cnf:ind}", source: fromApt + "cryptominisat", tellsVersion: true, lists: true},
	{name: "clasp-all", program: "clasp", args: "--stats -n 0 --parse-ext --project {cnf:project}", source: fromApt + "clasp", tellsVersion: true, lists: true},
}

// Presets returns the names that [Preset] knows. Those that end in "-all" use
// the solver's own listing mode.
func Presets() []string {
	names := make([]string, len(presets))
	for i, p := range presets {
		names[i] = p.name
	}
	return names
}

// Preset finds a well-known solver on the PATH. If it is not there, the error
// says how to get it.
func Preset(name string) (Program, error) {
	for _, p := range presets {
		if p.name != name {
			continue
		}
		path, err := exec.LookPath(p.program)
		if err != nil {
			return Program{lists: p.lists}, fmt.Errorf("%s is not installed: there is no %s on the PATH; %s", name, p.program, p.source)
		}
		program, err := fromArgs(append([]string{path}, strings.Fields(p.args)...))
		program.preset, program.lists = p, p.lists
		if p.proofArgs != "" {
			program.proofArgs = append([]string{path}, strings.Fields(p.proofArgs)...)
		}
		return program, err
	}
	return Program{}, phrase.Unknown("solver", name, Presets())
}
