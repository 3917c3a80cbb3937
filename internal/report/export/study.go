package export

import (
	"bytes"
	"slices"
	"strconv"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/results"
)

// StudyCSV writes the runs, the summary or the pivot tables, as the view says.
func StudyCSV(out *bytes.Buffer, s content.Study) error {
	switch s.Options.View {
	case content.Summary:
		return writeCSV(out, standingRecords(s))
	case content.Pivot:
		return pivotTable(s).CSV(out)
	}
	return writeCSV(out, runRecords(s))
}

// StudyJSON writes all that is known of a study. Counts and seeds are strings,
// because many readers round numbers above 2^53.
func StudyJSON(out *bytes.Buffer, s content.Study) error {
	conclusion, _ := content.Conclusion(s.Analysis)
	limits := record{inJSON("timeout_ns", s.Plan.Timeout), inJSON("memory_bytes", s.Plan.Memory), inJSON("threads", s.Plan.Threads)}
	versions := each(s.Versions(), func(v content.Version) record { return record{text("name", v.Name), text("version", v.Version)} })
	report := record{
		inJSON("format", jsonFormat), text("conclusion", conclusion), inJSON("warnings", userTexts(s.Warnings())),
		text("goal", s.Plan.Goal), inJSON("limits", limits), inJSON("repeat", s.Plan.Repeat), inJSON("seeds", s.Seeds()),
		inJSON("command", userTexts(s.Origin.Command)), inJSON("versions", versions), text("cpu", s.CPU()), text("date", s.Date()),
		inJSON("summary", standingRecords(s)),
		inJSON("satisfiable", append([]analysis.Share{}, s.Shares...)),
		text("metric", s.Options.Metric),
		inJSON("rankings", each(s.Rankings(s.Options.Metric, s.Options.Baselines), rankingRecord)),
	}
	switch s.Options.View {
	case content.Summary:
	case content.Pivot:
		report = append(report, inJSON("pivot", pivotRecord(s)))
	default:
		report = append(report, inJSON("runs", runRecords(s)))
	}
	return writeJSON(out, report)
}

func contenderRecord(c results.Contender) record {
	return record{text("engine", c.Engine), text("encoding", c.Encoding), text("version", c.Version)}
}

func runRecords(s content.Study) []record {
	records := []record{}
	for _, p := range s.Problems {
		for _, r := range p.Runs {
			records = append(records, runRecord(s, p, r))
		}
	}
	return records
}

func runRecord(s content.Study, p analysis.Problem, r analysis.Run) record {
	boards := func(name string, b compare.Boards) field { return inBoth(name, b, strconv.FormatInt(b.Count, 10)) }
	remaining := analysis.Metrics()
	median := func(name string, m analysis.Metric) field {
		remaining = slices.DeleteFunc(remaining, func(other analysis.Metric) bool { return other == m })
		value, known := r.Median(m)
		return figure(name, m.Definition().Unit, value, known)
	}
	worst := r.Worst
	run := slices.Concat(record{text("problem", p.Name), integer("size", p.Board.Size())}, contenderRecord(r.Contender), record{
		text("verdict", r.Verdict), countField(worst), inJSON("valid", strconv.FormatInt(worst.Valid.Count, 10)), boolean("unique", worst.Unique),
		boards("missing", worst.Missing), boards("extra", worst.Extra), boards("duplicate", worst.Duplicate), boards("invalid", worst.Invalid),
		median("variables", analysis.Variables), median("clauses", analysis.Clauses), figure("parts", analysis.Number, float64(r.Parts), r.Parts > 0),
		median("conflicts", analysis.Conflicts), median("decisions", analysis.Decisions), inCSV("repeats", strconv.Itoa(len(r.Samples))),
		duration("encode", r.EncodeTime), duration("split", r.SplitTime), duration("solve", r.SolveTime), decimal("solve_spread", r.Spread, 4),
		median("total", analysis.Time), median("cpu", analysis.CPU), figure("peak", analysis.Bytes, float64(r.PeakMemory), r.PeakMemory > 0),
		decimal("relative", r.Relative, 3), optionalText("detail", worst.Detail),
	})
	if s.SolveOnly {
		run = append(run, optionalText("audit", worst.Audit), duration("encoder", worst.EncoderTime))
	}
	// The other metrics come last, so that a new one moves no column. Memory is there as its peak.
	for _, m := range slices.Clone(remaining) {
		if m != analysis.Memory {
			run = append(run, median(string(m), m))
		}
	}
	return append(run, inJSON("samples", each(r.Samples, func(sample *results.Sample) jsonSample { return newJSONSample(sample, s.Plan.Seeds) })))
}

func countField(s *results.Sample) field {
	if s.Count == nil {
		return unknown("count")
	}
	return text("count", s.Count.String())
}

type jsonSample struct {
	Repeat  int             `json:"repeat"`
	Seed    *uint64         `json:"seed,string"`
	Verdict compare.Verdict `json:"verdict"`
	Detail  userText        `json:"detail,omitempty"`
	Count   *string         `json:"count"`
	Valid   int64           `json:"valid,string"`
	compare.Stats
	Formula string `json:"formula_sha256,omitempty"`
	CPU     string `json:"cpu"`
	Jobs    int    `json:"jobs"`
}

func newJSONSample(s *results.Sample, seeds []uint64) jsonSample {
	sample := jsonSample{Repeat: s.Repeat, Verdict: s.Verdict, Detail: userText(s.Detail), Valid: s.Valid.Count, Stats: s.Stats, Formula: s.Formula, CPU: s.CPU, Jobs: s.Jobs}
	if len(seeds) > 0 {
		sample.Seed = &seeds[s.Repeat]
	}
	if s.Count != nil {
		sample.Count = new(s.Count.String())
	}
	return sample
}

func standingRecords(study content.Study) []record {
	return each(study.BestFirst(), func(s analysis.Standing) record {
		return append(contenderRecord(s.Contender),
			integer("problems", len(study.Problems)), integer("solved", s.Solved), integer("unchecked", s.Verdicts[compare.Unchecked]),
			integer("timeouts", s.Verdicts[compare.Timeout]), integer("out_of_memory", s.Verdicts[compare.OutOfMemory]),
			integer("unsupported", s.Verdicts[compare.Unsupported]), integer("faults", s.Faults()), inJSON("bad_formulas", s.FormulaFaults()),
			boolean("disqualified", s.Disqualified), duration("par2", s.PAR2))
	})
}

func rankingRecord(r analysis.Ranking) record {
	entries := each(r.Shown(), func(e analysis.Entry) record {
		if r.Dimension == analysis.Encoding && r.Within == "" { // A formula's size is the same on every engine.
			e.Contender.Engine, e.Contender.Version = "", ""
		}
		return slices.Concat(contenderRecord(e.Contender),
			record{figure("place", analysis.Number, float64(e.Place), e.Place > 0), decimal("mean", e.Mean, 0), boolean("baseline", e.Base)},
			ratioRecord(e.Ratio),
			record{inJSON("ties", append([]int{}, e.Ties...)), integer("unsolved", e.Censored), boolean("disqualified", e.Disqualified)})
	})
	return record{text("of", r.Dimension), text("within", r.Within), inJSON("entries", entries)}
}

func ratioRecord(r analysis.Ratio) record {
	p, bound := unknown("p"), ""
	if r.Tested {
		p = inBoth("p", r.P, strconv.FormatFloat(r.P, 'g', 4, 64))
	} else {
		r.Low, r.High = 0, 0
	}
	switch {
	case r.AtLeast && r.AtMost:
		bound = "neither"
	case r.AtLeast:
		bound = "lower"
	case r.AtMost:
		bound = "upper"
	}
	return record{decimal("ratio", r.Value, 4), decimal("low", r.Low, 4), decimal("high", r.High, 4), p, optionalText("bound", bound)}
}
