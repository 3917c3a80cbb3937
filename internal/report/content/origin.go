package content

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/phrase"
	"queens.test/queens.git/internal/text/shellwords"
)

// A Fact is one line of what it takes to repeat an experiment.
type Fact struct{ Name, Value string }

func (s Study) facts() []Fact {
	a := s.Analysis
	var versions, limits []string
	for _, v := range s.Versions() {
		versions = append(versions, v.Name+": "+v.Version)
	}
	if a.Plan.Timeout > 0 {
		limits = append(limits, a.Plan.Timeout.String())
	}
	if a.Plan.Memory > 0 {
		limits = append(limits, table.Bytes(a.Plan.Memory))
	}
	if a.Plan.Threads > 0 {
		limits = append(limits, phrase.Counted(a.Plan.Threads, "thread"))
	}
	return slices.DeleteFunc([]Fact{
		{"Command", shellwords.Join(s.Origin.Command...)},
		{"Goal", string(a.Plan.Goal)},
		{"Limits", strings.Join(limits, ", ")},
		{"Seeds", strings.Join(s.Seeds(), ", ")},
		{"Versions", strings.Join(versions, "; ")},
		{"CPU", s.CPU()},
		{"Date", s.Date()},
	}, func(f Fact) bool { return f.Value == "" })
}

// A Version is that of one program.
type Version struct{ Name, Version string }

// Versions returns the known versions of queens and of each engine and encoder, once each.
func (s Study) Versions() (versions []Version) {
	add := func(name, version string) {
		if v := (Version{name, version}); version != "" && !slices.Contains(versions, v) {
			versions = append(versions, v)
		}
	}
	add("queens", s.Origin.Version)
	for _, c := range s.Plan.Contenders {
		add(c.Engine, c.Version)
		if c.Encoder != nil {
			add(c.Encoding, c.Encoder.Version)
		}
	}
	return versions
}

// CPU names the processors that ran the samples. On a cluster, those are not where the study was started.
func (s Study) CPU() string {
	cpus, _ := machines(s.Analysis)
	return cmp.Or(strings.Join(cpus, "; "), s.Origin.CPU)
}

// Date returns when the study was started, or "" if that is unknown.
func (s Study) Date() string {
	if s.Origin.Date.IsZero() {
		return ""
	}
	return s.Origin.Date.UTC().Format(time.RFC3339)
}

// Seeds returns the shuffle seeds, in decimal.
func (s Study) Seeds() []string {
	seeds := make([]string, len(s.Plan.Seeds))
	for i, seed := range s.Plan.Seeds {
		seeds[i] = strconv.FormatUint(seed, 10)
	}
	return seeds
}
