package program_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/sat/program"
)

func template(t *testing.T, command string) program.Template {
	t.Helper()
	parsed, err := program.ParseTemplate(command)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestATemplateGivesEachOfItsCommands(t *testing.T) {
	for command, want := range map[string][]string{ // the first choice stands first
		"s {cnf}":                          {"s {cnf}"},
		"s -m={pick:0|1} {pick:|-x} {cnf}": {"s -m=0 {cnf}", "s -m=0 -x {cnf}", "s -m=1 {cnf}", "s -m=1 -x {cnf}"},
		"s --restart={pick:|2}":            {"s", "s --restart=2"},
		"s {pick:-a 1|-b 2}":               {"s -a 1", "s -b 2"},
		"s '{pick:|-x}' {cnf}":             {"s {cnf}", "s '-x' {cnf}"},
		"sh -c 's {pick:|-x}|cat'":         {"sh -c 's |cat'", "sh -c 's -x|cat'"},
		"s {pick:a|b},{pick:c|d}":          {"s a,c", "s a,d", "s b,c", "s b,d"},
		"s {cnf} {pick:|{proof}}":          {"s {cnf}", "s {cnf} {proof}"},
		"sh -c \"awk '{print}' ${A:-b}\"":  {"sh -c \"awk '{print}' ${A:-b}\""},
	} {
		parsed, rng, seen := template(t, command), rand.New(rand.NewPCG(1, 1)), map[string]bool{}
		for range 100 {
			choices := parsed.Draw(rng)
			seen[parsed.Fill(choices)] = true
			if restored, missing := parsed.Restore(parsed.Options(choices)); !slices.Equal(restored, choices) || missing != nil {
				t.Fatalf("%s: %q is restored as %q", command, choices, restored)
			}
		}
		got := slices.Sorted(maps.Keys(seen))
		if first := parsed.Fill(parsed.First()); first != want[0] || !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: the first is %q, and all are %q", command, first, got)
		}
	}
}

func TestASeedIsANumber(t *testing.T) {
	parsed := template(t, "s --seed={seed} {pick:-r{seed}}")
	choices := parsed.Draw(rand.New(rand.NewPCG(1, 1)))
	seed := strings.TrimPrefix(choices[0], "--seed=")
	if first := parsed.Fill(parsed.First()); first != "s --seed=1 -r1" || len(seed) < 2 || choices[1] != "-r"+seed {
		t.Errorf("got %q and %q", first, choices)
	}
}

func TestAnUnknownPlaceholderIsAnError(t *testing.T) {
	for command, want := range map[string]string{
		"s {pik:a|b}":             "unknown placeholder {pik:a|b}",
		"sh -c 's {any:a|b}'":     "unknown placeholder {any:a|b}",
		"s --seed={sed}":          "unknown placeholder {sed}",
		"s {pick}":                "unknown placeholder {pick}",
		"s {pick:|{prof}}":        "unknown placeholder {prof}",
		"s {pick:a|b {cnf}":       "closing",
		"s {pick:a|{pick:b|c}} x": "inside another",
	} {
		if _, err := program.ParseTemplate(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestOptionsCarryOverToAnotherCommand(t *testing.T) {
	options := []program.Option{{Word: "-m={pick:0|1}", Chosen: "-m=1"}}
	for command, want := range map[string]struct {
		filled  string
		missing bool
	}{
		"s {pick:|-x} -m={pick:2|1|0}": {"s -m=1", false},
		"s -m=1":                       {"s -m=1", false},
		"s -m=12":                      {"s -m=12", true},
		"s -m={pick:0|2}":              {"s -m=0", true},
	} {
		parsed := template(t, command)
		if choices, missing := parsed.Restore(options); parsed.Fill(choices) != want.filled || (missing != nil) != want.missing {
			t.Errorf("%s: got %q, without %v", command, parsed.Fill(choices), missing)
		}
	}
	parsed := template(t, "s -m={pick:0|1}")
	if choices, _ := parsed.Restore([]program.Option{{Word: "-m={pick:0|1}", Chosen: "-m=1 --other"}}); parsed.Fill(choices) != "s -m=0" {
		t.Errorf("a bundle has put a word of its own into %q", parsed.Fill(choices))
	}
}
