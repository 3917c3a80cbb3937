package experiment

import (
	"os"
	"slices"
	"sync"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
)

// A watch notices when the files of a program change during a study. Its
// results would otherwise be stored under the name of a build that did not run.
//
// Beside its code, a command may name files that it reads, such as a
// configuration, and files that it writes, such as a log. The first run tells
// them apart: a file that it leaves alone is an input.
type watch struct {
	mu      sync.Mutex
	watched files.Snapshot // the code, and the inputs once they are known
	inputs  []results.Input

	undecided []string       // the other files, until the first run has ended
	before    files.Snapshot // of the undecided files
}

func newWatch(named proc.Files) *watch {
	// An empty file has nothing to read, so it is a log that awaits its first line.
	data := slices.DeleteFunc(slices.Clone(named.Data), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.Size() == 0
	})
	return &watch{watched: files.TakeSnapshot(named.Code...), undecided: data, before: files.TakeSnapshot(data...)}
}

// afterRun returns the inputs of the run that has just ended, or an error if it
// must not be stored. A nil watch has no files.
func (w *watch) afterRun() ([]results.Input, error) {
	if w == nil {
		return nil, nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	written := w.before.Changed()
	for _, path := range w.undecided {
		if slices.Contains(written, path) {
			continue
		}
		w.watched = append(w.watched, files.TakeSnapshot(path)...)
		if sum, err := files.Sum(path); err == nil { // What cannot be read is no input.
			w.inputs = append(w.inputs, results.Input{Path: results.Raw(path), SHA256: sum})
		}
	}
	w.undecided, w.before = nil, nil
	if changed := w.watched.Changed(); len(changed) > 0 {
		return nil, run.Errorf(run.Setup, "%s changed during the runs, so they were stopped; no result after the change is kept", changed[0])
	}
	return w.inputs, nil
}
