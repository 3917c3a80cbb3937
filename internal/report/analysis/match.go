package analysis

import (
	"slices"

	"queens.test/queens.git/internal/results"
)

// A match is the indices of the same thing in two studies.
type match struct{ before, after int }

// matchProblems goes by the boards: a file may have moved, or been rewritten under its name.
func matchProblems(before, after *Analysis) []match {
	key := func(p Problem) string {
		text, _ := p.Board.MarshalJSON() // numbers only, so it cannot fail
		return string(text)
	}
	waiting := make(map[string][]int)
	for i, p := range before.Problems {
		waiting[key(p)] = append(waiting[key(p)], i)
	}
	var matches []match
	for j, p := range after.Problems {
		if same := waiting[key(p)]; len(same) > 0 {
			matches, waiting[key(p)] = append(matches, match{same[0], j}), same[1:]
		}
	}
	return matches
}

// matchContenders goes by the names of the engine and the encoding, whatever their versions.
func matchContenders(before, after *Analysis) []match {
	old, current := before.Plan.Contenders, after.Plan.Contenders
	formerEngine, formerEncoding := formerName(Engine, old, current), formerName(Encoding, old, current)
	var matches []match
	for j, c := range current {
		if i := slices.IndexFunc(old, func(o results.Contender) bool {
			return o.Engine == formerEngine(c.Engine) && o.Encoding == formerEncoding(c.Encoding)
		}); i >= 0 {
			matches = append(matches, match{i, j})
		}
	}
	return matches
}

// formerName takes it for a renaming if just one name has gone and just one has come.
func formerName(d Dimension, old, current []results.Contender) func(string) string {
	only := func(in, notIn []results.Contender) []string {
		others := namesIn(d, notIn)
		return slices.DeleteFunc(namesIn(d, in), func(name string) bool { return slices.Contains(others, name) })
	}
	gone, come := only(old, current), only(current, old)
	return func(name string) string {
		if len(gone) == 1 && len(come) == 1 && name == come[0] {
			return gone[0]
		}
		return name
	}
}
