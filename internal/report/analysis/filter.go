package analysis

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/results"
)

// A Filter chooses runs. A field without names lets everything through.
type Filter struct {
	Engines, Encodings []string
	// Problems holds names, patterns such as "hard-*", sizes, and ranges such as "20..60".
	Problems []string
}

// Resolve takes apart the lists with commas in f, and checks each name against the plans.
func (f Filter) Resolve(plans ...results.Plan) (Filter, error) {
	var contenders []results.Contender
	var problems []results.Problem
	for _, plan := range plans {
		contenders, problems = append(contenders, plan.Contenders...), append(problems, plan.Problems...)
	}
	var err error
	if f.Engines, err = resolve("engine", f.Engines, namesIn(Engine, contenders)); err != nil {
		return f, err
	}
	if f.Encodings, err = resolve("encoding", f.Encodings, namesIn(Encoding, contenders)); err != nil {
		return f, err
	}
	if len(contenders) > 0 && !slices.ContainsFunc(contenders, f.admits) {
		return f, errors.New("none of these engines ran with one of these encodings")
	}
	var known []string
	for _, p := range problems {
		known = append(known, p.Name)
	}
	f.Problems = split(f.Problems, known)
	for _, pattern := range f.Problems {
		if !slices.ContainsFunc(problems, func(p results.Problem) bool { return matches(pattern, p) }) {
			return f, fmt.Errorf("no problem matches %q; give a name such as %q, a pattern with *, a size or a range A..B", pattern, known[0])
		}
	}
	return f, nil
}

// admits lets an engine that uses no encoding past the encodings only by its name.
func (f Filter) admits(c results.Contender) bool {
	named := slices.Contains(f.Engines, c.Engine)
	if len(f.Engines) > 0 && !named {
		return false
	}
	return len(f.Encodings) == 0 || slices.Contains(f.Encodings, c.Encoding) || c.Encoding == "" && named
}

func matches(pattern string, p results.Problem) bool {
	if pattern == p.Name {
		return true
	}
	from, to, isRange := strings.Cut(pattern, "..")
	if !isRange {
		to = from
	}
	least, errLeast := strconv.Atoi(from)
	most, errMost := strconv.Atoi(to)
	if errLeast == nil && errMost == nil {
		return least <= p.Board.Size() && p.Board.Size() <= most
	}
	whole, _ := path.Match(pattern, p.Name) // a malformed pattern matches nothing
	last, _ := path.Match(pattern, path.Base(p.Name))
	return whole || last
}

// Select returns the analysis of the runs that a resolved filter shows. Hiding a
// contender changes no figure, rank or tie of another. Who is disqualified, and
// which answers are disputed, remains as in the whole study.
func (a *Analysis) Select(f Filter) *Analysis {
	if len(f.Engines)+len(f.Encodings)+len(f.Problems) == 0 {
		return a
	}
	everyone := *a
	everyone.Problems = slices.DeleteFunc(slices.Clone(a.Problems), func(p Problem) bool {
		return len(f.Problems) > 0 && !slices.ContainsFunc(f.Problems, func(pattern string) bool { return matches(pattern, p.Problem) })
	})
	everyone.Shares, everyone.Standings = everyone.shares(), everyone.standings()

	shown, kept := everyone, indices(a.Plan.Contenders, f.admits)
	shown.everyone = &everyone
	shown.Plan.Contenders, shown.Standings = pick(a.Plan.Contenders, kept), pick(everyone.Standings, kept)
	shown.Problems = slices.Clone(everyone.Problems)
	for i, p := range shown.Problems {
		shown.Problems[i].Runs = pick(p.Runs, kept)
	}
	shown.referenceNamed = len(kept) > 0 && kept[0] == 0 && len(f.Engines) > 0
	return &shown
}

// Competes reports whether r belongs in a table of rivals. The reference does
// only if it is alone, or a filter names it.
func (a *Analysis) Competes(r Run) bool {
	return !r.Reference || a.referenceNamed || len(a.Plan.Contenders) == 1
}

func pick[T any](items []T, at []int) []T {
	picked := make([]T, len(at))
	for i, index := range at {
		picked[i] = items[index]
	}
	return picked
}
