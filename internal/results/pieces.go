package results

import (
	"fmt"
	"path/filepath"
	"time"

	"queens.test/queens.git/compare"
)

// Get reads a piece, and reports whether it was there. A nil Folder has none.
func Get[T any](f *Folder, name string, piece *T) (bool, error) {
	if f == nil {
		return false, nil
	}
	path := f.path(filepath.Join("pieces", name))
	r, found, err := readRecord(path, name, piece)
	if found && r.Experiment != f.fingerprint {
		return false, fmt.Errorf("%s belongs to a different experiment; delete it to have its work redone", path)
	}
	return found, err
}

// Put saves a piece. A nil Folder drops it.
func Put[T any](f *Folder, name string, piece T) error {
	if f == nil {
		return nil
	}
	text, err := encodeRecord(f.fingerprint, name, piece)
	if err != nil {
		return err
	}
	return writeFile(f.path(filepath.Join("pieces", name)), text)
}

// A SampleStore holds the samples of one plan in a folder, which may hold more.
type SampleStore struct {
	folder               *Folder
	plan                 Plan
	problems, contenders []int // the folder's number for each of the plan's
}

// SampleStore returns the store of a plan that f was opened for. A nil Folder keeps nothing.
func (f *Folder) SampleStore(p Plan) SampleStore {
	var problems, contenders slots
	if f != nil {
		problems, contenders = f.problems, f.contenders
	}
	return SampleStore{f, p, problems.of(p.problemKeys()), contenders.of(p.contenderKeys())}
}

// A storedSample has the verdict from before settling, which is redone at each reading.
type storedSample struct {
	Result compare.Result `json:"result"`
	CPU    string         `json:"cpu"`
	Jobs   int            `json:"jobs"`

	Audit       Audit         `json:"audit,omitempty"`
	EncoderTime time.Duration `json:"encoder_ns,omitempty"`
	Formula     string        `json:"formula_sha256,omitempty"`
	Warnings    []string      `json:"warnings,omitempty"`
	Inputs      []Input       `json:"input_files,omitempty"`

	// Of names the run, so that a lost manifest cannot hand its pieces to other runs.
	Of string `json:"of,omitempty"`
}

// pieceName names a sample by its problem, contender and repeat.
const pieceName = "p%d-c%d-r%d"

func (st SampleStore) name(s Sample) string {
	return fmt.Sprintf(pieceName, st.problems[s.Problem], st.contenders[s.Contender], s.Repeat)
}

func (st SampleStore) run(s Sample) string {
	return st.plan.Problems[s.Problem].Name + ": " + st.plan.Contenders[s.Contender].String()
}

// Save stores a finished sample.
func (st SampleStore) Save(s Sample) error {
	return Put(st.folder, st.name(s), storedSample{
		Result: s.Result, CPU: s.CPU, Jobs: s.Jobs, Of: st.run(s),
		Audit: s.Audit, EncoderTime: s.EncoderTime, Formula: s.Formula, Warnings: s.Warnings, Inputs: s.Inputs,
	})
}

// Load returns all samples of a problem in the order to run them in, which
// interleaves the contenders. Those not yet stored have no verdict.
func (st SampleStore) Load(problem int) ([]Sample, error) {
	samples := make([]Sample, 0, st.plan.Repeat*len(st.plan.Contenders))
	for repeat := range st.plan.Repeat {
		for contender := range st.plan.Contenders {
			s := Sample{Problem: problem, Contender: contender, Repeat: repeat}
			var stored storedSample
			if _, err := Get(st.folder, st.name(s), &stored); err != nil {
				return nil, err
			}
			if stored.Of != "" && stored.Of != st.run(s) {
				return nil, fmt.Errorf("the piece %s in %s is of another run (%s); delete it to have its work redone", st.name(s), st.folder.dir, stored.Of)
			}
			s.Result, s.CPU, s.Jobs = stored.Result, stored.CPU, stored.Jobs
			s.Audit, s.EncoderTime, s.Formula, s.Inputs = stored.Audit, stored.EncoderTime, stored.Formula, stored.Inputs
			s.Warnings = stored.Warnings
			samples = append(samples, s)
		}
	}
	return samples, nil
}
