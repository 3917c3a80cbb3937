package content

import (
	"fmt"
	"slices"
	"strconv"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/phrase"
)

// auditedRuns returns one run on p for each formula that another program made.
func auditedRuns(p analysis.Problem) []analysis.Run {
	var runs []analysis.Run
	for _, r := range p.Runs {
		seen := slices.ContainsFunc(runs, func(other analysis.Run) bool { return other.Contender.Encoding == r.Contender.Encoding })
		if !seen && r.Worst.Audit != "" {
			runs = append(runs, r)
		}
	}
	return runs
}

func (s Study) encoderTimes() scale {
	return s.scaleOfRuns(analysis.Nanoseconds, func(r analysis.Run) []float64 { return []float64{float64(r.Worst.EncoderTime)} })
}

var auditTones = map[results.Audit]Tone{results.Proved: Calm, results.Unproved: Doubt, results.Faulty: Failure}

// formulasSection has a row for each formula that another program made.
func (s Study) formulasSection() Section {
	times := s.encoderTimes()
	section := Section{Title: "Encoder programs", Keys: 2, Grouped: true, Prefix: "Problem "}
	section.Columns = columns([]string{"problem", "encoding", "audit"}, times.heading("encoder time"))
	for _, p := range s.Problems {
		for _, r := range auditedRuns(p) {
			section.add(auditTones[r.Worst.Audit], p.Name, r.Contender.Encoding, string(r.Worst.Audit), times.measured(float64(r.Worst.EncoderTime)))
		}
	}
	return section
}

// An encoderRecord sums up the formulas of one encoder.
type encoderRecord struct {
	name   string
	audits map[results.Audit]int
	times  []float64
}

func (s Study) encoderRecords() (records []encoderRecord) {
	for _, g := range s.Encodings() {
		record := encoderRecord{name: g.Name, audits: make(map[results.Audit]int)}
		for _, p := range s.Problems {
			if made := p.Runs[g.Contenders[0]].Worst; made.Audit != "" {
				record.audits[made.Audit]++
				record.times = append(record.times, float64(made.EncoderTime))
			}
		}
		if len(record.times) > 0 {
			records = append(records, record)
		}
	}
	return records
}

// encodersSection has a row for each encoder.
func (s Study) encodersSection() Section {
	times := s.encoderTimes()
	section := Section{Title: "Encoder programs", Keys: 1}
	section.Columns = columns([]string{"encoding"}, "proved", "unproved", "faulty", times.heading("median encoder time"))
	for _, e := range s.encoderRecords() {
		count := func(audit results.Audit) string { return strconv.Itoa(e.audits[audit]) }
		section.add(Calm, e.name, count(results.Proved), count(results.Unproved), count(results.Faulty), times.measured(analysis.Median(e.times)))
	}
	section.dropIdle("unproved", "faulty")
	return section
}

// encoderNotes tell what other programs' formulas mean for the figures.
func (s Study) encoderNotes() []string {
	if !s.SolveOnly {
		return nil
	}
	var notes []string
	if s.Options.Metric == analysis.Time {
		notes = append(notes, "With encoder programs, all contenders are compared by solve time alone.")
	}
	for _, e := range s.encoderRecords() {
		if unproved := e.audits[results.Unproved]; unproved > 0 {
			notes = append(notes, fmt.Sprintf("The formula of %s is not proved right on %s.", e.name, phrase.Counted(unproved, "problem")))
		}
	}
	return notes
}
