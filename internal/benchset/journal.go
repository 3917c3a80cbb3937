package benchset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"queens.test/queens.git/internal/files"
)

// journalName is the file in which a set notes each formula before that gets
// its name. It tells what is done after an interruption, and which files are ours.
const journalName = ".queens-set.jsonl"

// An entry is one line of the journal.
type entry struct {
	Row
	Recipe   string        // a digest of all that decides the file's content
	Patience time.Duration // how long the reference had for its answer
}

// A journal is safe for concurrent use.
type journal struct {
	dir     string
	earlier map[string][]entry // by file, as they were when the journal was opened

	mu sync.Mutex
}

func openJournal(dir string) (*journal, error) {
	j := &journal{dir: dir, earlier: make(map[string][]entry)}
	text, err := os.ReadFile(filepath.Join(dir, journalName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(text) {
		var e entry
		// A line that was cut short belongs to a file that never got its name.
		if json.Unmarshal(line, &e) == nil && filepath.IsLocal(e.File) {
			j.earlier[e.File] = append(j.earlier[e.File], e)
		}
	}
	return j, nil
}

// describe returns the latest entry of a file, if the file is still as it was written.
func (j *journal) describe(file string) (entry, bool) {
	if len(j.earlier[file]) == 0 {
		return entry{}, false
	}
	sum, _ := files.Sum(filepath.Join(j.dir, file)) // What cannot be read matches no entry.
	for _, e := range slices.Backward(j.earlier[file]) {
		if e.SHA256 == sum {
			return e, true
		}
	}
	return entry{}, false
}

func (j *journal) add(e entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	f, err := os.OpenFile(filepath.Join(j.dir, journalName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(append([]byte{'\n'}, line...)) // The break comes first, in case the last line was cut short.
	return cmp.Or(err, f.Close())
}
