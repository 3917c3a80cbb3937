package fuzz

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/text/suggest"
)

// A Family is a kind of case.
type Family struct {
	Name, About string

	suits func(*judge.Judge) bool
	// Either each case is one call on a formula, or a function makes a series of calls.
	formulas cases.Family
	series   func(context.Context, Trial, slot) (outcome, error)

	opening int   // its cases before the first round
	share   int   // its cases in each round
	levels  []int // how often each level is drawn; harder ones cost more
	pace    int   // cases until the next level opens
}

// Families returns the catalogue.
func Families() []Family {
	return []Family{
		{Name: "edge", About: "what DIMACS allows and readers get wrong",
			suits: takesFormulas, formulas: cases.Edge, opening: cases.Edges},
		{Name: "random", About: "random clauses on a few variables",
			suits: takesFormulas, formulas: cases.Random, share: 2, levels: []int{60, 40, 20, 10, 8, 4, 2, 1}, pace: 4},
		{Name: "boards", About: "N-Queens problems in every encoding",
			suits: takesFormulas, formulas: cases.Boards, opening: cases.Levels, share: 4, levels: []int{10, 15, 30, 60, 60, 20, 4, 2}, pace: 1},
		{Name: "arithmetic", About: "small, hard formulas that counting refutes",
			suits: solves, formulas: cases.Arithmetic, share: 4, levels: []int{5, 15, 60, 100, 80, 25, 4, 2}, pace: 6},
		{Name: "circuits", About: "two circuits that may differ on a few inputs",
			suits: takesFormulas, formulas: cases.Circuit, share: 1, levels: []int{6, 10, 15, 30, 30, 20, 5, 2}, pace: 3},
		{Name: "codes", About: "blocked boards in wide clauses",
			suits: solves, formulas: cases.Codes, share: 1, levels: []int{8, 12, 40, 40, 30, 12, 4, 1}, pace: 3},
		{Name: "hidden", About: "random clauses around a hidden model",
			suits: solves, formulas: cases.Hidden, share: 1, levels: []int{6, 10, 20, 50, 30, 10, 4, 1}, pace: 3},
		{Name: "disguised", About: "other cases, rewritten to give simplifiers work",
			suits: solves, formulas: cases.Disguised, share: 4, levels: []int{6, 10, 20, 60, 80, 50, 16, 3}, pace: 6},
		{Name: "untidy", About: "other cases, with repeated literals or tautologies",
			suits: takesFormulas, formulas: cases.Untidy, share: 2, levels: []int{10, 10, 10, 20, 20, 5}, pace: 4},
		{Name: "parts", About: "independent parts and free variables, for counters and listers",
			suits: (*judge.Judge).Counts, formulas: cases.Parts, share: 3, levels: []int{20, 20, 10, 4, 2, 1, 1, 1}, pace: 6},
		{Name: "listing", About: "all boards of a problem, from an engine that stays alive",
			suits: staysAlive, series: tryListing, share: 1, levels: []int{4, 8, 8, 4}, pace: 1},
		{Name: traceFamily, About: "assumptions, and clauses added between calls",
			suits: takesAssumptions, series: tryTrace, share: 4},
	}
}

func (f Family) try(ctx context.Context, t Trial, s slot) (outcome, error) {
	if f.formulas == nil {
		return f.series(ctx, t, s)
	}
	c, err := f.formulas(ctx, t.draw(s))
	if err != nil {
		return outcome{}, err
	}
	return t.ask(ctx, c)
}

// FamilyNames returns the names in the catalogue.
func FamilyNames() (names []string) {
	for _, f := range Families() {
		names = append(names, f.Name)
	}
	return names
}

func takesFormulas(j *judge.Judge) bool { return j.Role != judge.Backtracker }

func solves(j *judge.Judge) bool { return j.Role == judge.Solver }

// To a program, a listing is only so many separate formulas.
func staysAlive(j *judge.Judge) bool { return !j.Restarts && !j.Counts() }

// Choose returns the families of those names, or all that suit the engine if
// there are no names, but for those to skip.
func (t Trial) Choose(names, skip []string) (chosen []Family, err error) {
	for _, name := range slices.Concat(names, skip) {
		if !slices.Contains(FamilyNames(), name) {
			return nil, suggest.Unknown("family", name, FamilyNames())
		}
	}
	var suited []string
	for _, f := range Families() {
		if !f.suits(t.Judge) {
			continue
		}
		suited = append(suited, f.Name)
		if (len(names) == 0 || slices.Contains(names, f.Name)) && !slices.Contains(skip, f.Name) {
			chosen = append(chosen, f)
		}
	}
	for _, name := range names {
		if !slices.Contains(suited, name) {
			return nil, fmt.Errorf("the family %s is not for %s, which takes: %s", name, t.Engine.Name, strings.Join(suited, ", "))
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no family is left; %s takes: %s", t.Engine.Name, strings.Join(suited, ", "))
	}
	return chosen, nil
}
