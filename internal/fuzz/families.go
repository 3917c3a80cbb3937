package fuzz

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/text/phrase"
)

// A Family is a kind of case.
type Family struct {
	Name, About string

	suits func(*judge.Judge) bool
	draw  func(context.Context, cases.Draw) (testCase, error)

	opening int   // its cases before the first round of the schedule
	share   int   // its cases in each round
	levels  []int // how often each level is drawn; the hard ones cost more, so they are rare
	pace    int   // its cases until the next level opens; at least 1 if there are levels
}

// Families returns all families.
//
// To add one, write its generator in a file of package cases, and give it an
// entry here and a row in docs/checking.md. The tests, the help and --families
// all follow from this list.
func Families() []Family {
	return []Family{{
		Name: "edge", About: "what DIMACS allows and readers get wrong",
		suits: takesFormulas, draw: formulas(cases.Edge), opening: cases.Edges,
	}, {
		Name: "random", About: "random clauses on a few variables",
		suits: takesFormulas, draw: formulas(cases.Random), share: 2, levels: []int{60, 40, 20, 10, 8, 4, 2, 1}, pace: 4,
	}, {
		Name: "boards", About: "N-Queens problems in every encoding",
		suits: takesFormulas, draw: formulas(cases.Boards), opening: cases.Levels, share: 4, levels: []int{10, 15, 30, 60, 60, 20, 4, 2}, pace: 1,
	}, {
		Name: "arithmetic", About: "small, hard formulas that a counting argument refutes",
		suits: solves, draw: formulas(cases.Arithmetic), share: 4, levels: []int{5, 15, 60, 100, 80, 25, 4, 2}, pace: 6,
	}, {
		Name: "circuits", About: "two circuits that may differ on a few inputs",
		suits: takesFormulas, draw: formulas(cases.Circuit), share: 1, levels: []int{6, 10, 15, 30, 30, 20, 5, 2}, pace: 3,
	}, {
		Name: "codes", About: "blocked boards in wide clauses",
		suits: solves, draw: formulas(cases.Codes), share: 1, levels: []int{8, 12, 40, 40, 30, 12, 4, 1}, pace: 3,
	}, {
		Name: "hidden", About: "random clauses around a hidden model",
		suits: solves, draw: formulas(cases.Hidden), share: 1, levels: []int{6, 10, 20, 50, 30, 10, 4, 1}, pace: 3,
	}, {
		Name: "disguised", About: "other cases, rewritten to give simplifiers work",
		suits: solves, draw: formulas(cases.Disguised), share: 4, levels: []int{6, 10, 20, 60, 80, 50, 16, 3}, pace: 6,
	}, {
		Name: "chains", About: "long chains of implications",
		suits: solves, draw: formulas(cases.Chains), share: 1, levels: []int{5, 20, 40, 40, 15, 6, 3, 1}, pace: 1,
	}, {
		Name: "selectors", About: "formulas on which a solver learns very long clauses",
		suits: solves, draw: formulas(cases.Selectors), share: 1, levels: []int{3, 3, 2, 2, 2, 3, 3, 2}, pace: 1,
	}, {
		Name: "large", About: "easy formulas with thousands of decision levels",
		suits: solvesOutside, draw: formulas(cases.Large), share: 1, levels: []int{30, 40, 60, 40, 15, 5, 1, 1}, pace: 1,
	}, {
		Name: "padded", About: "small, hard formulas beside more variables than fit in 16 bits",
		suits: solvesOutside, draw: formulas(cases.Padded), share: 1, levels: []int{20, 10, 6, 1, 2, 2, 2, 2}, pace: 1,
	}, {
		Name: "untidy", About: "other cases, with repeated literals or tautologies",
		suits: takesFormulas, draw: formulas(cases.Untidy), share: 2, levels: []int{10, 10, 10, 20, 20, 5}, pace: 4,
	}, {
		Name: "parts", About: "independent parts and free variables, for counters and listers",
		suits: (*judge.Judge).Counts, draw: formulas(cases.Parts), share: 3, levels: []int{20, 20, 10, 4, 2, 1, 1, 1}, pace: 6,
	}, {
		Name: "products", About: "counts that no floating-point number holds, for counters",
		suits: countsOutside, draw: formulas(cases.Products), share: 1, levels: []int{4, 4, 1, 1, 1, 1, 1, 1}, pace: 1,
	}, {
		Name: "listing", About: "all boards of a problem, from an engine that stays alive",
		suits: staysAlive, draw: drawListing, share: 1, levels: []int{4, 8, 8, 4}, pace: 1,
	}, {
		Name: traceFamily, About: "assumptions, and clauses added between calls",
		suits: takesAssumptions, draw: drawTrace, share: 4,
	}}
}

func takesFormulas(j *judge.Judge) bool { return j.Role != judge.Backtracker }

func solves(j *judge.Judge) bool { return j.Role == judge.Solver }

// isOutside is for cases on which a call may have to be killed, which takes a process of its own.
func isOutside(j *judge.Judge) bool { return j.Engine.Kind == engines.External }

func solvesOutside(j *judge.Judge) bool { return j.Role == judge.Solver && isOutside(j) }

func countsOutside(j *judge.Judge) bool { return j.Role == judge.Counter && isOutside(j) }

// staysAlive leaves out programs, because to them a listing is only so many separate formulas.
func staysAlive(j *judge.Judge) bool { return !j.IsProgram() && !j.Counts() }

// FamilyNames returns the names of all families.
func FamilyNames() []string { return namesOf(Families()) }

// SkipNames returns what [Options.Skip] takes: the names of the families and of the oddities.
func SkipNames() []string { return append(FamilyNames(), cases.OddityNames()...) }

func namesOf(families []Family) (names []string) {
	for _, f := range families {
		names = append(names, f.Name)
	}
	return names
}

// chooseFamilies returns the families that suit the engine, and that the options ask for.
func chooseFamilies(j *judge.Judge, opts Options) ([]Family, error) {
	suited := slices.DeleteFunc(Families(), func(f Family) bool { return !f.suits(j) })
	takes := strings.Join(namesOf(suited), ", ")
	for _, name := range opts.Families {
		if !slices.Contains(FamilyNames(), name) {
			return nil, phrase.Unknown("family", name, FamilyNames())
		}
		if !slices.Contains(namesOf(suited), name) {
			return nil, fmt.Errorf("the family %s is not for %s, which takes: %s", name, j.Engine.Name, takes)
		}
	}
	for _, name := range opts.Skip {
		if !slices.Contains(SkipNames(), name) {
			return nil, phrase.Unknown("family or oddity", name, SkipNames())
		}
	}
	chosen := slices.DeleteFunc(suited, func(f Family) bool {
		asked := len(opts.Families) == 0 || slices.Contains(opts.Families, f.Name)
		return !asked || slices.Contains(opts.Skip, f.Name)
	})
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no family is left; %s takes: %s", j.Engine.Name, takes)
	}
	return chosen, nil
}
