package experiment

import (
	"fmt"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/harness/results"
)

// A storedSample has the verdict from before settling, which is redone at each reading.
type storedSample struct {
	Result compare.Result `json:"result"`
	CPU    string         `json:"cpu"`
	Jobs   int            `json:"jobs"`

	Audit       results.Audit `json:"audit,omitempty"`
	EncoderTime time.Duration `json:"encoder_ns,omitempty"`
}

func pieceName(s results.Sample) string {
	return fmt.Sprintf("p%d-c%d-r%d", s.Problem, s.Contender, s.Repeat)
}

func saveSample(f *results.Folder, s results.Sample) error {
	return results.Put(f, pieceName(s), storedSample{s.Result, s.CPU, s.Jobs, s.Audit, s.EncoderTime})
}

// loadSamples returns all samples of a problem in the order to run them in,
// which interleaves the contenders. Those not yet stored have no verdict.
func loadSamples(f *results.Folder, plan results.Plan, problem int) ([]results.Sample, error) {
	samples := make([]results.Sample, 0, plan.Repeat*len(plan.Contenders))
	for repeat := range plan.Repeat {
		for contender := range plan.Contenders {
			s := results.Sample{Problem: problem, Contender: contender, Repeat: repeat}
			var stored storedSample
			if _, err := results.Get(f, pieceName(s), &stored); err != nil {
				return nil, err
			}
			s.Result, s.CPU, s.Jobs = stored.Result, stored.CPU, stored.Jobs
			s.Audit, s.EncoderTime = stored.Audit, stored.EncoderTime
			samples = append(samples, s)
		}
	}
	return samples, nil
}

func pending(s results.Sample) bool { return s.Verdict == "" }

// settle gives the samples of one problem their final verdicts.
func settle(samples []results.Sample) {
	judged := make([]compare.Result, len(samples))
	for i, s := range samples {
		judged[i] = s.Result
	}
	compare.Settle(judged)
	for i := range samples {
		samples[i].Result = judged[i]
	}
}
