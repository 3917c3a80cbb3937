package report

import (
	"strconv"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
)

// jsonFormat changes only when a field is removed or changes its meaning.
const jsonFormat = 1

// Counts and seeds are strings, because many readers round numbers above 2^53.
type jsonReport struct {
	Format      int              `json:"format"`
	Conclusion  string           `json:"conclusion"`
	Warnings    []jsonText       `json:"warnings"`
	Goal        compare.Goal     `json:"goal"`
	Limits      jsonLimits       `json:"limits"`
	Repeat      int              `json:"repeat"`
	Seeds       []string         `json:"seeds"`
	Command     []jsonText       `json:"command"`
	Versions    []version        `json:"versions"`
	CPU         string           `json:"cpu"`
	Date        string           `json:"date"`
	Summary     []jsonStanding   `json:"summary"`
	Satisfiable []analysis.Share `json:"satisfiable"`
	Metric      analysis.Metric  `json:"metric"`
	Rankings    []jsonRanking    `json:"rankings"`
	Pivot       *jsonPivot       `json:"pivot,omitempty"`
	Runs        []jsonRun        `json:"runs,omitzero"`
}

type jsonLimits struct {
	Timeout time.Duration `json:"timeout_ns"`
	Memory  int64         `json:"memory_bytes"`
	Threads int           `json:"threads"`
}

type jsonContender struct {
	Engine   jsonText `json:"engine"`
	Encoding jsonText `json:"encoding"`
	Version  string   `json:"version"`
}

type jsonStanding struct {
	jsonContender
	Problems     int            `json:"problems"`
	Solved       int            `json:"solved"`
	Unchecked    int            `json:"unchecked"`
	Timeouts     int            `json:"timeouts"`
	OutOfMemory  int            `json:"out_of_memory"`
	Unsupported  int            `json:"unsupported"`
	Faults       int            `json:"faults"`
	BadFormulas  int            `json:"bad_formulas,omitempty"`
	Disqualified bool           `json:"disqualified"`
	PAR2         *time.Duration `json:"par2_ns"`
	Rank         *int           `json:"rank"`
	Beats        int            `json:"beats"`
}

type jsonRun struct {
	Problem jsonText `json:"problem"`
	Size    int      `json:"size"`
	jsonContender
	jsonAnswer
	Unique    bool           `json:"unique"`
	Missing   compare.Boards `json:"missing"`
	Extra     compare.Boards `json:"extra"`
	Duplicate compare.Boards `json:"duplicate"`
	Invalid   compare.Boards `json:"invalid"`

	Variables  *int64         `json:"variables"`
	Clauses    *int64         `json:"clauses"`
	Parts      *int64         `json:"parts"`
	Conflicts  *int64         `json:"conflicts"`
	Decisions  *int64         `json:"decisions"`
	EncodeTime *time.Duration `json:"encode_ns"`
	SplitTime  *time.Duration `json:"split_ns"`
	SolveTime  *time.Duration `json:"solve_ns"`
	Spread     *float64       `json:"solve_spread"`
	TotalTime  *time.Duration `json:"total_ns"`
	CPUTime    *time.Duration `json:"cpu_ns"`
	PeakMemory *int64         `json:"peak_bytes"`
	Relative   *float64       `json:"relative"`
	Rank       *int           `json:"rank"`

	Audit       results.Audit `json:"audit,omitempty"`
	EncoderTime time.Duration `json:"encoder_ns,omitempty"`

	Samples []jsonSample `json:"samples"`
}

type jsonAnswer struct {
	Verdict compare.Verdict `json:"verdict"`
	Detail  jsonText        `json:"detail,omitempty"`
	Count   *string         `json:"count"`
	Valid   int64           `json:"valid,string"`
}

type jsonSample struct {
	Repeat int     `json:"repeat"`
	Seed   *string `json:"seed"`
	jsonAnswer
	compare.Stats
	CPU  string `json:"cpu"`
	Jobs int    `json:"jobs"`
}

func (s study) json() ([]byte, error) {
	a, origin, view := s.Analysis, s.origin, s.opts.View
	report := jsonReport{
		Format:      jsonFormat,
		Warnings:    jsonTexts(warnings(a)),
		Goal:        a.Plan.Goal,
		Limits:      jsonLimits{a.Plan.Timeout, a.Plan.Memory, a.Plan.Threads},
		Repeat:      a.Plan.Repeat,
		Seeds:       seedsOf(a.Plan),
		Command:     jsonTexts(origin.Command),
		Versions:    versionsOf(a.Plan, origin),
		CPU:         cpuOf(a, origin),
		Date:        dateOf(origin),
		Summary:     []jsonStanding{},
		Satisfiable: orEmpty(a.Shares),
		Metric:      s.opts.Metric,
		Rankings:    newJSONRankings(a.Rankings(s.opts.Metric, s.opts.Baselines)),
	}
	report.Conclusion, _ = conclusion(a)
	for _, s := range bestFirst(a.Standings) {
		report.Summary = append(report.Summary, newJSONStanding(s, len(a.Problems)))
	}
	if view == Pivot {
		report.Pivot = newJSONPivot(a, s.opts)
	} else if view != Summary {
		report.Runs = make([]jsonRun, 0, len(a.Problems)*len(a.Plan.Contenders))
		for _, p := range a.Problems {
			for _, r := range p.Runs {
				report.Runs = append(report.Runs, newJSONRun(p, r, a.Plan.Seeds))
			}
		}
	}
	return marshal(report)
}

func newJSONStanding(s analysis.Standing, problems int) jsonStanding {
	return jsonStanding{
		jsonContender: newJSONContender(s.Contender),
		Problems:      problems,
		Solved:        s.Solved,
		Unchecked:     s.Verdicts[compare.Unchecked],
		Timeouts:      s.Verdicts[compare.Timeout],
		OutOfMemory:   s.Verdicts[compare.OutOfMemory],
		Unsupported:   s.Verdicts[compare.Unsupported],
		Faults:        s.Faults(),
		BadFormulas:   s.FormulaFaults(),
		Disqualified:  s.Disqualified,
		PAR2:          orNull(s.PAR2),
		Rank:          orNull(s.Rank.Place),
		Beats:         s.Beats,
	}
}

func newJSONRun(p analysis.Problem, r analysis.Run, seeds []uint64) jsonRun {
	run := jsonRun{
		Problem:       jsonText(p.Name),
		Size:          p.Board.Size(),
		jsonContender: newJSONContender(r.Contender),
		jsonAnswer:    newJSONAnswer(r.Worst),
		Unique:        r.Worst.Unique,
		Missing:       r.Worst.Missing,
		Extra:         r.Worst.Extra,
		Duplicate:     r.Worst.Duplicate,
		Invalid:       r.Worst.Invalid,
		Variables:     orNull(r.Stats.Variables),
		Clauses:       orNull(r.Stats.Clauses),
		Parts:         orNull(r.Stats.Parts),
		Conflicts:     orNull(r.Stats.Conflicts),
		Decisions:     orNull(r.Stats.Decisions),
		EncodeTime:    orNull(r.Stats.EncodeTime),
		SplitTime:     orNull(r.Stats.SplitTime),
		SolveTime:     orNull(r.Stats.SolveTime),
		Spread:        orNull(r.Spread),
		TotalTime:     orNull(r.Time),
		CPUTime:       orNull(r.Stats.CPUTime),
		PeakMemory:    orNull(r.Stats.PeakMemory),
		Relative:      orNull(r.Relative),
		Rank:          orNull(r.Rank.Place),
		Audit:         r.Worst.Audit,
		EncoderTime:   r.Worst.EncoderTime,
	}
	for _, s := range r.Samples {
		sample := jsonSample{Repeat: s.Repeat, jsonAnswer: newJSONAnswer(s), Stats: s.Stats, CPU: s.CPU, Jobs: s.Jobs}
		if len(seeds) > 0 {
			sample.Seed = new(strconv.FormatUint(seeds[s.Repeat], 10))
		}
		run.Samples = append(run.Samples, sample)
	}
	return run
}

func newJSONContender(c results.Contender) jsonContender {
	return jsonContender{jsonText(c.Engine), jsonText(c.Encoding), c.Version}
}

func newJSONAnswer(s *results.Sample) jsonAnswer {
	answer := jsonAnswer{Verdict: s.Verdict, Detail: jsonText(s.Detail), Valid: s.Valid.Count}
	if s.Count != nil {
		answer.Count = new(s.Count.String())
	}
	return answer
}

// orNull turns "not measured" into null, so that it cannot enter a mean as 0.
func orNull[T int | int64 | float64 | time.Duration](value T) *T {
	if value == 0 {
		return nil
	}
	return &value
}

func orEmpty[T int | string | analysis.Share](items []T) []T { return append([]T{}, items...) }
