package files

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ledgerName is the file that lists what queens has written into a folder, in
// the format of sha256sum. A file is ours only while its sum is the listed one.
const ledgerName = ".queens.sha256"

// An Output is one file of a set.
type Output struct {
	Name  string
	Write func(io.Writer) error
}

// Bytes returns the Output of a file whose content is made in one piece.
func Bytes(name string, content func() ([]byte, error)) Output {
	return Output{name, func(w io.Writer) error {
		data, err := content()
		if err != nil {
			return err
		}
		_, err = w.Write(data)
		return err
	}}
}

// Sum returns the SHA-256 sum of the files, one after the other, in hexadecimal.
func Sum(paths ...string) (string, error) {
	hash := sha256.New()
	for _, path := range paths {
		f, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, f)
		if err := cmp.Or(err, f.Close()); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// A ledger has the sum of each file that queens has written into a folder.
type ledger map[string]string

func readLedger(dir string) ledger {
	text, _ := os.ReadFile(filepath.Join(dir, ledgerName)) // Without a ledger, no file counts as ours.
	sums := make(ledger)
	for line := range strings.Lines(string(text)) {
		if sum, name, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "  "); ok {
			sums[name] = sum
		}
	}
	return sums
}

func (l ledger) write(w io.Writer) error {
	for _, name := range slices.Sorted(maps.Keys(l)) {
		if _, err := fmt.Fprintf(w, "%s  %s\n", l[name], name); err != nil {
			return err
		}
	}
	return nil
}

// holds reports whether dir has a writable file of that name with that sum.
func holds(dir, name, sum string) bool {
	path := filepath.Join(dir, name)
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Mode().Perm()&0o222 == 0 {
		return false
	}
	actual, err := Sum(path)
	return err == nil && actual == sum
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// NotOurs returns the error for a file of the user's that is in the way.
func NotOurs(path string) error {
	return fmt.Errorf("%s is in the way, and is not as queens wrote it; move it away, or choose another folder", path)
}

// CheckSet returns the error that [WriteSet] would give for files of these
// names, so that a command can refuse before it does its work.
func CheckSet(dir string, names ...string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	written := readLedger(dir)
	for _, name := range names {
		if exists(dir, name) && !holds(dir, name, written[name]) {
			return NotOurs(filepath.Join(dir, name))
		}
	}
	return nil
}

// WriteSet writes files that belong together into dir, all of them or none. It
// replaces only files that it wrote itself and that nobody has changed since,
// and on the same terms it removes the obsolete ones.
func WriteSet(ctx context.Context, dir string, outputs []Output, obsolete ...string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	aside, err := os.MkdirTemp(dir, ".queens-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(aside)
	keepAside := context.AfterFunc(ctx, func() { os.RemoveAll(aside) }) // An interrupted program may exit before the deferred calls run.
	defer keepAside()

	// Everything is written aside first. Then all old files leave before a new
	// one comes, so that not even a kill leaves a mix of the two.
	var leave, enter []move
	retire := func(name string) {
		leave = append(leave, move{filepath.Join(dir, name), filepath.Join(aside, "old-"+name)})
	}
	written := readLedger(dir)
	for _, name := range obsolete {
		isOutput := slices.ContainsFunc(outputs, func(o Output) bool { return o.Name == name })
		if !isOutput && holds(dir, name, written[name]) {
			retire(name)
			delete(written, name)
		}
	}
	for _, o := range append(slices.Clip(outputs), Output{ledgerName, written.write}) {
		draft, path := filepath.Join(aside, o.Name), filepath.Join(dir, o.Name)
		if err := Write(draft, o.Write); err != nil {
			return withPath(err, draft, path)
		}
		sum, err := Sum(draft)
		if err != nil {
			return err
		}
		switch {
		case !exists(dir, o.Name):
		case o.Name == ledgerName, holds(dir, o.Name, written[o.Name]), holds(dir, o.Name, sum):
			retire(o.Name)
		default:
			return NotOurs(path)
		}
		written[o.Name] = sum
		enter = append(enter, move{draft, path})
	}
	if !keepAside() {
		return ctx.Err()
	}
	slices.Reverse(enter) // the ledger comes first, so that whatever is there after a kill is known to be ours
	return moveAll(append(leave, enter...))
}

// withPath makes an error about a draft name the file that the user knows.
func withPath(err error, draft, path string) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == draft {
		return &fs.PathError{Op: e.Op, Path: path, Err: e.Err}
	}
	return err
}

type move struct{ from, to string }

// moveAll makes all moves, or takes back those that it made.
func moveAll(moves []move) error {
	for i, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				err = errors.Join(err, os.Rename(made.to, made.from))
			}
			return err
		}
	}
	return nil
}
