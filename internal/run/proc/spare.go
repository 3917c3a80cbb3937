package proc

import (
	"os"
	"sync"
)

// spare holds the folders that calls have handed on.
var spare struct {
	sync.Mutex
	enabled bool
	folders []*Scratch
}

// KeepSpareFolders lets a call hand its Scratch on to the next, until removeAll
// is called. To make a folder, a file and a guard takes as long as a short call
// of a solver. Only a command can ask for this, since a library does not know when its process ends.
func KeepSpareFolders() (removeAll func()) {
	spare.Lock()
	defer spare.Unlock()
	spare.enabled = true
	return func() {
		spare.Lock()
		defer spare.Unlock()
		for _, s := range spare.folders {
			s.Remove()
		}
		spare.enabled, spare.folders = false, nil
	}
}

// ReuseScratch returns a spare folder, or a new one. A spare one still holds the
// file that was kept in it. The caller must Remove it or make it Spare.
func ReuseScratch() (*Scratch, error) {
	spare.Lock()
	last := len(spare.folders) - 1
	if last < 0 {
		spare.Unlock()
		return NewScratch()
	}
	defer spare.Unlock()
	s := spare.folders[last]
	spare.folders = spare.folders[:last]
	return s, nil
}

// Spare empties the folder for the next call, or removes it if none are kept. It
// keeps the file of that name, because to overwrite a file is far quicker than to make one.
func (s *Scratch) Spare(keep string) {
	err := s.emptyBut(keep)
	spare.Lock()
	kept := err == nil && spare.enabled
	if kept {
		spare.folders = append(spare.folders, s)
	}
	spare.Unlock()
	if !kept {
		s.Remove()
	}
}

func (s *Scratch) emptyBut(keep string) error {
	entries, err := os.ReadDir(s.Dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name() == keep && mayOverwrite(entry) {
			continue
		}
		if err := os.RemoveAll(s.Path(entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// mayOverwrite is false if the program has made the file a link to one of the user's, or read-only.
func mayOverwrite(entry os.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o600 == 0o600 && hasOneName(info)
}
