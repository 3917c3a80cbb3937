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

// A Shelf holds the samples of one plan in a folder, which may hold more.
type Shelf struct {
	folder               *Folder
	plan                 Plan
	problems, contenders []int // the folder's number for each of the plan's
}

// Shelf returns the place of a plan that f was opened for. A nil Folder keeps nothing.
func (f *Folder) Shelf(p Plan) Shelf {
	var problems, contenders slots
	if f != nil {
		problems, contenders = f.problems, f.contenders
	}
	return Shelf{f, p, problems.of(p.problemKeys()), contenders.of(p.contenderKeys())}
}

// A storedSample has the verdict from before settling, which is redone at each reading.
type storedSample struct {
	Result compare.Result `json:"result"`
	CPU    string         `json:"cpu"`
	Jobs   int            `json:"jobs"`

	Audit       Audit         `json:"audit,omitempty"`
	EncoderTime time.Duration `json:"encoder_ns,omitempty"`
	Inputs      string        `json:"inputs,omitempty"`

	// Of names the run, so that a lost manifest cannot hand its pieces to other runs.
	Of string `json:"of,omitempty"`
}

func (sh Shelf) name(s Sample) string {
	return fmt.Sprintf("p%d-c%d-r%d", sh.problems[s.Problem], sh.contenders[s.Contender], s.Repeat)
}

func (sh Shelf) run(s Sample) string {
	return sh.plan.Problems[s.Problem].Name + ": " + sh.plan.Contenders[s.Contender].String()
}

// Save stores a finished sample.
func (sh Shelf) Save(s Sample) error {
	return Put(sh.folder, sh.name(s), storedSample{s.Result, s.CPU, s.Jobs, s.Audit, s.EncoderTime, s.Inputs, sh.run(s)})
}

// Load returns all samples of a problem in the order to run them in, which
// interleaves the contenders. Those not yet stored have no verdict.
func (sh Shelf) Load(problem int) ([]Sample, error) {
	samples := make([]Sample, 0, sh.plan.Repeat*len(sh.plan.Contenders))
	for repeat := range sh.plan.Repeat {
		for contender := range sh.plan.Contenders {
			s := Sample{Problem: problem, Contender: contender, Repeat: repeat}
			var stored storedSample
			if _, err := Get(sh.folder, sh.name(s), &stored); err != nil {
				return nil, err
			}
			if stored.Of != "" && stored.Of != sh.run(s) {
				return nil, fmt.Errorf("the piece %s in %s is of another run (%s); delete it to have its work redone", sh.name(s), sh.folder.dir, stored.Of)
			}
			s.Result, s.CPU, s.Jobs = stored.Result, stored.CPU, stored.Jobs
			s.Audit, s.EncoderTime, s.Inputs = stored.Audit, stored.EncoderTime, stored.Inputs
			samples = append(samples, s)
		}
	}
	return samples, nil
}
