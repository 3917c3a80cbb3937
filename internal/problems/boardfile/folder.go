package boardfile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func (l *loader) folder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return inFile(dir, err)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return compareNatural(a.Name(), b.Name()) })
	for _, entry := range entries {
		if err := l.folderEntry(filepath.Join(dir, entry.Name()), entry); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) folderEntry(path string, entry fs.DirEntry) error {
	switch {
	case isHidden(entry.Name()):
		return nil
	case entry.IsDir():
		return l.folder(path)
	case l.skipsByName(path, entry.Name()):
		return nil
	}
	// Links to folders are left out, since they can form a loop.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		l.warnIrregular(path)
		return nil
	}
	return l.file(path)
}

func isHidden(base string) bool { return strings.HasPrefix(base, ".") || base == "__MACOSX" }

var noBoardName = regexp.MustCompile(`(?i)^(readme|licen[cs]e|copying|notice|changelog|authors|makefile)(\.txt)?$|-licen[cs]e\.txt$|^~\$|~$|` +
	`\.(md|rst|tex|pdf|html?|png|jpe?g|gif|svg|json|ya?ml|ini|db|log|bak|swp|tmp|go|py|sh|c|cpp|java|` +
	`cnf|icnf|opb|drat|eprime|essence|mzn|solution)(\.(gz|xz|bz2))?$`)

// skipsByName warns of a file that is plainly no board. Any other file must
// be one, or a damaged board would go unnoticed.
func (l *loader) skipsByName(path, base string) bool {
	skip := noBoardName.MatchString(base)
	if skip {
		l.warn("skipping " + path + ": by its name it is no board file")
	}
	return skip
}

func (l *loader) warnIrregular(path string) { l.warn("skipping " + path + ": it is no regular file") }

// compareNatural orders names with each run of digits taken as a number.
func compareNatural(a, b string) int {
	for x, y := a, b; x != "" && y != ""; {
		var p, q string
		p, x = cutChunk(x)
		q, y = cutChunk(y)
		if isDigits(p) && isDigits(q) {
			p, q = strings.TrimLeft(p, "0"), strings.TrimLeft(q, "0")
			if len(p) != len(q) {
				return cmp.Compare(len(p), len(q))
			}
		}
		if order := cmp.Or(strings.Compare(p, q), cmp.Compare(min(len(x), 1), min(len(y), 1))); order != 0 {
			return order
		}
	}
	return strings.Compare(a, b)
}

// cutChunk splits off a run of digits, or else one byte. A slash becomes the
// smallest byte, so that a folder's files stay together.
func cutChunk(name string) (chunk, rest string) {
	if name[0] == '/' {
		return "\x00", name[1:]
	}
	width := max(1, len(name)-len(strings.TrimLeft(name, digits)))
	return name[:width], name[width:]
}
