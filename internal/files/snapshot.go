package files

import (
	"io/fs"
	"os"
)

// A Snapshot remembers what files looked like, so that a change shows without reading them.
type Snapshot []stamp

type stamp struct {
	path string
	info fs.FileInfo // nil if there was no such file
}

// TakeSnapshot looks at the files now.
func TakeSnapshot(paths ...string) Snapshot {
	snapshot := make(Snapshot, len(paths))
	for i, path := range paths {
		info, _ := os.Stat(path) // Absence is a state like any other.
		snapshot[i] = stamp{path, info}
	}
	return snapshot
}

// Changed returns the files that have been written, replaced or removed since the snapshot.
func (s Snapshot) Changed() (paths []string) {
	for _, was := range s {
		is, _ := os.Stat(was.path)
		if !sameState(was.info, is) {
			paths = append(paths, was.path)
		}
	}
	return paths
}

func sameState(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
