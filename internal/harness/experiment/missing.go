package experiment

import (
	"slices"

	"queens.test/queens.git/internal/harness/results"
)

// Missing returns the shards of an experiment that have work left, or nil if
// there are none. f is nil if nothing has been stored yet.
func Missing(m results.Manifest, f *results.Folder, shards int) (*Incomplete, error) {
	if m.Count != nil {
		_, missing, err := sumPieces(f, *m.Count, Shard{})
		return incomplete(missing, shards), err
	}
	var missing []int
	for problem := range m.Compare.Problems {
		samples, err := loadSamples(f, *m.Compare, problem)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(samples, pending) {
			missing = append(missing, problem)
		}
	}
	return incomplete(missing, shards), nil
}
