// Package results keeps the pieces of an experiment in a folder, one file each,
// so that a kill or a full disk loses only the piece in hand. Writers share
// nothing but the folder. docs/experiments.md describes the format.
package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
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

func (m Manifest) plan() ([]byte, error) {
	if m.Count != nil {
		return json.Marshal(m.Count)
	}
	return json.Marshal(m.Compare)
}

// A Folder is an open results folder.
type Folder struct {
	Manifest
	dir, fingerprint string
}

var errEmpty = errors.New("holds no results")

// Open opens a folder that holds an experiment.
func Open(dir string) (*Folder, error) {
	f := &Folder{dir: dir}
	fingerprint, found, err := readRecord(f.path(manifestName), manifestName, &f.Manifest)
	if err == nil && (!found || (f.Compare == nil) == (f.Count == nil)) {
		err = fmt.Errorf("%s %w: %s.json is missing or cut short", dir, errEmpty, manifestName)
	}
	f.fingerprint = fingerprint
	return f, err
}

// Create opens the folder of an experiment, and makes it if need be. A folder
// that holds another experiment is refused.
func Create(dir string, m Manifest) (*Folder, error) {
	plan, err := m.plan()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(dir, "pieces"), 0o777); err != nil {
		return nil, err
	}
	if err := (&Folder{m, dir, digest(plan)}).claim(); err != nil {
		return nil, err
	}
	f, err := Resume(dir, m)
	if f == nil && err == nil {
		err = fmt.Errorf("%s %w", dir, errEmpty)
	}
	return f, err
}

// Resume opens the folder of an experiment without changing it. It returns
// nil if nothing is stored there, and refuses another experiment.
func Resume(dir string, m Manifest) (*Folder, error) {
	plan, err := m.plan()
	if err != nil {
		return nil, err
	}
	f, err := Open(dir)
	if errors.Is(err, errEmpty) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if stored, err := f.plan(); err != nil || string(stored) != string(plan) {
		return nil, fmt.Errorf("%s holds a different experiment (%s), started by: %s\nuse that command, or another folder",
			dir, difference(f.Manifest, m), strings.Join(f.Origin.Command, " "))
	}
	return f, nil
}

// claim writes the manifest, unless there is one.
func (f *Folder) claim() error {
	path := f.path(manifestName)
	_, absent := os.Stat(path)
	if _, found, err := readRecord(path, manifestName, new(json.RawMessage)); found || err != nil {
		return err
	}
	text, err := encodeRecord(f.fingerprint, manifestName, f.Manifest)
	if err != nil {
		return err
	}
	if absent == nil { // it was torn
		return writeFile(path, text)
	}
	// Unlike a rename, a link fails if another writer came first.
	draft, err := os.CreateTemp(f.dir, ".experiment.*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(draft.Close(), os.Remove(draft.Name()), writeFile(draft.Name(), text)); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return os.Rename(draft.Name(), path) // a file system without links
	}
	return nil
}

// difference names the fields in which two plans differ.
func difference(a, b Manifest) string {
	if (a.Count == nil) != (b.Count == nil) {
		return "one is a count and the other a comparison"
	}
	var fields [2]map[string]json.RawMessage
	for i, m := range []Manifest{a, b} {
		plan, _ := m.plan()
		_ = json.Unmarshal(plan, &fields[i]) // it was marshalled just now
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(fields[0])), maps.Keys(fields[1]))
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return string(fields[0][name]) == string(fields[1][name]) })
	return "it differs in: " + strings.NewReplacer("_ns", "", "_bytes", "", "contenders", "engines, their versions or encodings").Replace(strings.Join(names, "; "))
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name+".json") }

// Get reads a piece, and reports whether it was there. A nil Folder has none.
func Get[T any](f *Folder, name string, piece *T) (bool, error) {
	if f == nil {
		return false, nil
	}
	path := f.path(filepath.Join("pieces", name))
	experiment, found, err := readRecord(path, name, piece)
	if found && experiment != f.fingerprint {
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
