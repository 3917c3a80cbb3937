package results

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/text/shellwords"
)

const (
	manifestName = "experiment"
	shardsName   = "shards"
)

// A Manifest says which experiment a folder holds: a comparison or a count.
type Manifest struct {
	Origin  Origin     `json:"origin"`
	Compare *Plan      `json:"compare,omitempty"`
	Count   *CountPlan `json:"count,omitempty"`
}

func (m Manifest) fingerprint() (string, error) {
	plan, err := json.Marshal(m.Compare)
	if m.Count != nil {
		plan, err = json.Marshal(m.Count)
	}
	return digest(plan), err
}

// A Folder keeps the pieces of an experiment, one file each, so that a kill or
// a full disk loses only the piece in hand. Writers share nothing but the
// folder. docs/formats.md describes the format.
//
// A comparison grows by a further manifest. None is ever rewritten, so a piece
// keeps its name.
type Folder struct {
	Manifest             // the latest
	dir, fingerprint     string
	manifests            int
	problems, contenders slots
}

// ErrEmpty is the error of opening a folder that holds no experiment.
var ErrEmpty = errors.New("holds no results")

// Open opens a folder that holds an experiment.
func Open(dir string) (*Folder, error) {
	f := &Folder{dir: dir, problems: make(slots), contenders: make(slots)}
	for {
		var m Manifest
		r, found, err := readRecord(f.path(f.nextManifest()), f.nextManifest(), &m)
		switch {
		case err != nil:
			return f, err
		case f.manifests == 0 && (!found || (m.Compare == nil) == (m.Count == nil)):
			return f, fmt.Errorf("%s %w: %s.json is missing or cut short", dir, ErrEmpty, manifestName)
		case !found:
			return f, nil
		case f.manifests == 0:
			f.fingerprint = r.Experiment
		case r.Experiment != f.fingerprint || m.Compare == nil:
			return f, fmt.Errorf("%s belongs to a different experiment", f.path(f.nextManifest()))
		}
		if m.Compare != nil && len(m.Compare.Contenders) == 0 {
			return f, fmt.Errorf("%s is corrupt: it names no engine", f.path(f.nextManifest()))
		}
		f.take(m)
	}
}

func (f *Folder) nextManifest() string {
	if f.manifests == 0 {
		return manifestName
	}
	return fmt.Sprintf("%s-%d", manifestName, f.manifests+1)
}

func (f *Folder) take(m Manifest) {
	f.Manifest = m
	f.manifests++
	if m.Compare != nil {
		f.problems.add(m.Compare.problemKeys())
		f.contenders.add(m.Compare.contenderKeys())
	}
}

// Create opens the folder of an experiment. It makes the folder or lets it
// grow, if need be, and refuses one whose samples do not belong with m's.
func Create(dir string, m Manifest) (*Folder, error) {
	if err := os.MkdirAll(filepath.Join(dir, "pieces"), 0o777); err != nil {
		return nil, err
	}
	for { // another writer may come first, so what is written is read back
		f, next, err := plan(dir, m)
		if next == nil || err != nil {
			return f, err
		}
		if err := f.claim(*next); err != nil {
			return nil, err
		}
	}
}

// Resume returns the folder as Create would leave it, and changes nothing.
func Resume(dir string, m Manifest) (*Folder, error) {
	f, next, err := plan(dir, m)
	if next != nil {
		f.take(*next)
	}
	return f, err
}

// plan opens a folder, and returns the manifest that it lacks for m, if any.
func plan(dir string, m Manifest) (f *Folder, next *Manifest, err error) {
	f, err = Open(dir)
	grew := false
	switch {
	case errors.Is(err, ErrEmpty):
		f.fingerprint, err = m.fingerprint()
		return f, &m, err
	case err != nil:
		return nil, nil, err
	case (f.Count == nil) != (m.Count == nil):
		err = errors.New("one is a count and the other a comparison")
	case m.Count != nil:
		err = sameCount(*f.Count, *m.Count)
	default:
		asked := *m.Compare
		m.Compare = new(Plan)
		*m.Compare, grew, err = grow(*f.Compare, asked)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s holds a different experiment (%v), started by: %s\nuse that command, or another folder",
			dir, err, shellwords.Join(f.Origin.Command...))
	}
	if grew {
		return f, &m, nil
	}
	return f, nil, nil
}

// Withdraw takes the user's programs that have no stored sample out of a comparison,
// so that a mistaken command neither blocks the right one nor leaves the results incomplete.
func (f *Folder) Withdraw() error {
	pieces, err := os.ReadDir(filepath.Join(f.dir, "pieces"))
	if err != nil {
		return err
	}
	ran := make(map[int]bool)
	for _, piece := range pieces {
		var problem, contender, repeat int
		if _, err := fmt.Sscanf(piece.Name(), pieceName, &problem, &contender, &repeat); err == nil {
			ran[contender] = true
		}
	}
	kept := *f.Compare
	kept.Contenders = nil
	for i, slot := range f.contenders.of(f.Compare.contenderKeys()) {
		c := f.Compare.Contenders[i]
		if ran[slot] || !c.Command && c.Encoder == nil {
			kept.Contenders = append(kept.Contenders, c)
		}
	}
	if len(kept.Contenders) == len(f.Compare.Contenders) {
		return nil
	}
	return f.claim(Manifest{Origin: f.Origin, Compare: &kept})
}

// claim writes the next manifest, unless another writer has.
func (f *Folder) claim(m Manifest) error {
	name := f.nextManifest()
	path := f.path(name)
	_, absent := os.Stat(path)
	switch _, found, err := readRecord(path, name, &Manifest{}); {
	case err != nil:
		return err
	case found:
		_, err := Open(f.dir)
		return err
	}
	text, err := encodeRecord(f.fingerprint, name, m)
	if err != nil {
		return err
	}
	if absent == nil { // The file is there but was cut short, so it is replaced.
		return writeFile(path, text)
	}
	// Unlike a rename, a link fails if another writer came first.
	draft := filepath.Join(f.dir, "."+name+"."+rand.Text()+".tmp")
	defer os.Remove(draft)
	if err := writeFile(draft, text); err != nil {
		return err
	}
	if err := os.Link(draft, path); err != nil && !errors.Is(err, fs.ErrExist) {
		return os.Rename(draft, path) // Some file systems have no hard links.
	}
	return nil
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name+".json") }

// SetShards notes into how many shards the work was last divided. Pieces do not
// depend on it; it serves to name the shards that are missing.
func (f *Folder) SetShards(count int) error {
	if f.Shards() == count {
		return nil
	}
	return writeFile(filepath.Join(f.dir, shardsName), fmt.Appendln(nil, count))
}

// Shards returns what SetShards noted, or 1.
func (f *Folder) Shards() int {
	text, _ := os.ReadFile(filepath.Join(f.dir, shardsName))
	count, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	return max(1, count)
}
