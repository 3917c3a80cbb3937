package report

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/shellwords"
)

// A fact is one line of what it takes to repeat an experiment.
type fact struct{ Name, Value string }

func facts(a *analysis.Analysis, origin results.Origin) []fact {
	var versions, limits []string
	for _, v := range versionsOf(a.Plan, origin) {
		versions = append(versions, string(v.Name)+": "+v.Version)
	}
	if a.Plan.Timeout > 0 {
		limits = append(limits, a.Plan.Timeout.String())
	}
	if a.Plan.Memory > 0 {
		limits = append(limits, table.Bytes(a.Plan.Memory))
	}
	if a.Plan.Threads > 0 {
		limits = append(limits, counted(a.Plan.Threads, "thread"))
	}
	return slices.DeleteFunc([]fact{
		{"Command", shellwords.Join(origin.Command...)},
		{"Goal", string(a.Plan.Goal)},
		{"Limits", strings.Join(limits, ", ")},
		{"Seeds", strings.Join(seedsOf(a.Plan), ", ")},
		{"Versions", strings.Join(versions, "; ")},
		{"CPU", cpuOf(a, origin)},
		{"Date", dateOf(origin)},
	}, func(f fact) bool { return f.Value == "" })
}

type version struct {
	Name    jsonText `json:"name"`
	Version string   `json:"version"`
}

// versionsOf returns the known versions of queens and of each engine and encoder, once each.
func versionsOf(plan results.Plan, origin results.Origin) []version {
	versions := []version{{"queens", origin.Version}}
	add := func(v version) {
		if !slices.Contains(versions, v) {
			versions = append(versions, v)
		}
	}
	for _, c := range plan.Contenders {
		add(version{jsonText(c.Engine), c.Version})
		if c.Encoder != nil {
			add(version{jsonText(c.Encoding), c.Encoder.Version})
		}
	}
	return slices.DeleteFunc(versions, func(v version) bool { return v.Version == "" })
}

// cpuOf prefers the CPUs that ran the samples: on a cluster, the experiment starts on another.
func cpuOf(a *analysis.Analysis, origin results.Origin) string {
	if cpus, _ := machines(a); len(cpus) > 0 {
		return strings.Join(cpus, "; ")
	}
	return origin.CPU
}

func dateOf(origin results.Origin) string {
	if origin.Date.IsZero() {
		return ""
	}
	return origin.Date.UTC().Format(time.RFC3339)
}

func seedsOf(plan results.Plan) []string {
	seeds := make([]string, len(plan.Seeds))
	for i, seed := range plan.Seeds {
		seeds[i] = strconv.FormatUint(seed, 10)
	}
	return seeds
}
