package proc

import (
	"cmp"
	"os"
	"path/filepath"

	"queens.test/queens.git/internal/run"
)

// A Scratch is a temporary folder that does not outlive this process, however
// that ends. Neither does a program that runs with it; one may at a time.
type Scratch struct {
	Dir   string
	guard *guard
}

// NewScratch makes an empty folder. The caller must Remove it.
func NewScratch() (*Scratch, error) {
	dir, err := os.MkdirTemp("", "queens-")
	if err != nil {
		return nil, NoRoom(err)
	}
	return &Scratch{Dir: dir, guard: startGuard(dir)}, nil
}

// Path returns the path of a file in the folder.
func (s *Scratch) Path(name string) string { return filepath.Join(s.Dir, name) }

// Remove removes the folder with all that is in it.
func (s *Scratch) Remove() {
	_ = os.RemoveAll(s.Dir) // there is nothing else to try
	s.guard.dismiss()
}

// CheckRoom returns an error if a file in the folder cannot grow, as on a full
// disk or under ulimit -f. It spoils the files, so it comes after their use.
func (s *Scratch) CheckRoom() error {
	entries, _ := os.ReadDir(s.Dir)
	for _, entry := range entries {
		f, err := os.OpenFile(s.Path(entry.Name()), os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			continue // it is no file of ours
		}
		_, err = f.Write(make([]byte, 16<<10))
		if err := cmp.Or(err, f.Close()); err != nil {
			return NoRoom(err)
		}
	}
	return nil
}

// NoRoom returns the error of temporary files that cannot be written.
func NoRoom(err error) error {
	return run.Errorf(run.Setup, "cannot keep temporary files: %v; TMPDIR says where they go", err)
}
