package certify

import (
	"io"
	"os"

	"queens.test/queens.git/internal/run"
)

// A spool keeps a proof in a temporary file. It remembers a failure of the
// disk, so that however a solver reports it, it is not laid at the solver's door.
type spool struct {
	file *os.File
	path string // empty once it is removed
	size int64
	err  error
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "queens-proof-")
	if err != nil {
		return nil, diskError(err)
	}
	if os.Remove(file.Name()) != nil { // On Unix an open file can be removed, and then not even a kill leaves it behind.
		return &spool{file: file, path: file.Name()}, nil
	}
	return &spool{file: file}, nil
}

func diskError(err error) error {
	return run.Errorf(run.Setup, "cannot keep the proof in a temporary file: %v", err)
}

func (s *spool) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	s.size += int64(n)
	if err != nil {
		s.err = diskError(err)
	}
	return n, s.err
}

// isFull reports whether the file could not have been any longer, and then sets err.
func (s *spool) isFull() bool {
	if _, err := s.file.WriteAt([]byte{0}, s.size); err != nil {
		s.err = diskError(err)
	}
	return s.err != nil
}

func (s *spool) reader() io.Reader { return io.NewSectionReader(s.file, 0, s.size) }

func (s *spool) close() {
	s.file.Close()
	if s.path != "" {
		os.Remove(s.path)
	}
}
