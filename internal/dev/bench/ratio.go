//go:build unix

package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"queens.test/queens.git/internal/table"
)

// A row is the ratio of the times of two sides.
type row struct {
	work, against side
	wall          bool   // wall time in place of CPU time
	speedUp       bool   // shown as against over work, and not the other way round
	lacks         string // what keeps it from being measured here, if anything
}

// A side is some jobs, whose times add up. Each takes the time of the quickest of its commands.
type side struct {
	label string
	jobs  [][]command
}

func (s side) commands() []command { return slices.Concat(s.jobs...) }

func (s side) named(label string) side { return side{label, s.jobs} }

// total returns the time of a side, and the most memory that a job took.
func (r row) total(s side, figures map[string]figure) (sum time.Duration, memory int64) {
	timeOf := func(c command) time.Duration {
		if r.wall {
			return figures[c.line].wall
		}
		return figures[c.line].cpu
	}
	for _, job := range s.jobs {
		quickest := slices.MinFunc(job, func(a, b command) int { return cmp.Compare(timeOf(a), timeOf(b)) })
		sum, memory = sum+timeOf(quickest), max(memory, figures[quickest.line].memory)
	}
	return sum, memory
}

func ratioTable(rows []row, figures map[string]figure) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Work"}, {Title: "Time", Right: true}, {Title: "Peak memory", Right: true},
		{Title: "Against"}, {Title: "Its time", Right: true}, {Title: "Its memory", Right: true}, {Title: "Ratio"},
	}}
	for _, r := range rows {
		own, ownMemory := r.total(r.work, figures)
		other, otherMemory := r.total(r.against, figures)
		ratio := fmt.Sprintf("%.2f of it", own.Seconds()/other.Seconds())
		if r.speedUp {
			ratio = fmt.Sprintf("%.3g× as fast", other.Seconds()/own.Seconds())
		}
		t.Rows = append(t.Rows, []string{
			r.work.label, table.Duration(own), table.Bytes(ownMemory),
			r.against.label, table.Duration(other), table.Bytes(otherMemory), ratio,
		})
	}
	return t
}
