package bridge

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A solver's code may lie in other files than the library that the user names.
// Only the linker and the loader know which, so they are asked.

// traceFlag makes the linkers of GNU, LLVM and Apple print each file that they read.
const traceFlag = "-Wl,-t"

var (
	// archiveMember is how a linker's trace names one member of an archive, in either order.
	archiveMember = regexp.MustCompile(`^\((.+)\)[^()]+$|^(.+)\([^()]+\)$`)
	// loadedLibrary is a line of ldd, with the path that was found.
	loadedLibrary = regexp.MustCompile(`(?m)^\s*(?:\S+ => )?(.*/.+) \(0x[0-9a-f]+\)$`)
	// toolchainFile names what belongs to the compiler or the system, and differs between machines that run one solver.
	toolchainFile = regexp.MustCompile(`^(\w*crt\w*\.o|ld-.*|lib(c|c_nonshared|m|m-[\d.]+|mvec|dl|pthread|gcc\w*|stdc\+\+|c\+\+\w*|System)\..*)$`)
)

// linkedFiles returns the user's files in a linker's trace.
func linkedFiles(trace string) []string {
	var paths []string
	for line := range strings.Lines(trace) {
		line = strings.TrimSpace(line)
		paths = append(paths, line, archiveMember.ReplaceAllString(line, "$1$2"))
	}
	return usersFiles(paths)
}

// loadedFiles returns the user's shared libraries that a program or a library
// loads. It finds none on a system without ldd.
func loadedFiles(ctx context.Context, path string) ([]string, error) {
	list, _, err := output(ctx, "ldd", path)
	var paths []string
	for _, match := range loadedLibrary.FindAllStringSubmatch(list, -1) {
		paths = append(paths, match[1])
	}
	return usersFiles(paths), err
}

// usersFiles keeps those paths that exist and are not the toolchain's, and makes them absolute.
func usersFiles(paths []string) (kept []string) {
	for _, path := range paths {
		info, errStat := os.Stat(path)
		path, errAbs := filepath.Abs(path)
		if errStat == nil && errAbs == nil && info.Mode().IsRegular() && !toolchainFile.MatchString(filepath.Base(path)) {
			kept = append(kept, path)
		}
	}
	return kept
}

// codeFiles returns each file of the solver's code once, the library first.
func (b build) codeFiles(ctx context.Context, linked []string) ([]string, error) {
	loaders := []string{b.program}
	if !b.static {
		loaders = append(loaders, b.path)
	}
	found := linked
	for _, loader := range loaders {
		loaded, err := loadedFiles(ctx, loader)
		if err != nil {
			return nil, err
		}
		found = append(found, loaded...)
	}
	paths := []string{b.path}
	for _, path := range found {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths, nil
}
