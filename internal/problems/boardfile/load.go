package boardfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/text/phrase"
)

// Named is a problem with the name by which results refer to it: a size, a
// path, "archive.tar.gz/member" or "stdin", followed by " d=5" if
// [Options.Diagonals] is set.
type Named struct {
	Name    string
	Problem board.Problem
}

// Options apply to every problem that is loaded.
type Options struct {
	// Queens and Blocked add squares, each "ROW,COL" or a chess square such as b4.
	Queens, Blocked []string

	// Diagonals, such as "5", keeps the first diagonals of an excluded-diagonals
	// file. A range such as "1..12" gives one problem for each number.
	Diagonals string

	Stdin io.Reader    // read for the argument "-"
	Warn  func(string) // told of each file that is skipped; may be nil
}

// Load returns the problems that args name. Each is a size, a range such as
// 4..12 or 20..100:20, a file, "-", a folder or a tar archive. Folders and archives are read
// to any depth in natural order, where file2 comes before file10.
func Load(args []string, opts Options) ([]Named, error) {
	l, err := newLoader(opts)
	if err != nil {
		return nil, err
	}
	for _, arg := range args {
		if err := l.argument(arg); err != nil {
			return nil, err
		}
	}
	return l.problems, nil
}

// LoadOne is [Load] for a command that takes one problem. It refuses ranges,
// folders and archives.
func LoadOne(arg string, opts Options) (Named, error) {
	l, err := newLoader(opts)
	if err != nil {
		return Named{}, err
	}
	if strings.Contains(opts.Diagonals, "..") {
		return Named{}, errSeveral("--diagonals "+opts.Diagonals, "a range")
	}
	l.onlyOne = true
	if err := l.argument(arg); err != nil {
		return Named{}, err
	}
	return l.problems[0], nil
}

func errSeveral(arg, what string) error {
	return fmt.Errorf("%s is %s, but this command takes one problem; \"queens compare\" and \"queens encode -o DIR/\" take several", arg, what)
}

// A loader gathers the problems of one call.
type loader struct {
	queens, blocked []flagSquare
	diagonals       *span // nil to keep them all
	stdin           io.Reader
	warn            func(string)
	onlyOne         bool

	problems    []Named
	constraints int
}

func newLoader(opts Options) (l *loader, err error) {
	l = &loader{stdin: opts.Stdin, warn: opts.Warn}
	if l.warn == nil {
		l.warn = func(string) {}
	}
	if l.queens, err = parseSquares("--queen", opts.Queens); err != nil {
		return nil, err
	}
	if l.blocked, err = parseSquares("--block", opts.Blocked); err != nil {
		return nil, err
	}
	if opts.Diagonals != "" {
		counts, err := parseSpan(opts.Diagonals, "number of diagonals", 0, maxConstraints)
		if err != nil {
			return nil, fmt.Errorf("--diagonals: %w", err)
		}
		l.diagonals = &counts
	}
	return l, nil
}

func (l *loader) argument(arg string) error {
	switch {
	case arg == "":
		return errors.New("the problem is an empty argument: give a board size or a file")
	case arg == "-":
		return l.standardInput()
	case rangeOfDigits.MatchString(arg):
		return l.sizes(arg)
	}
	info, err := os.Stat(arg)
	switch {
	case err != nil && looksNumeric(arg):
		return l.sizes(arg) // which says what is wrong with it
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: %w, and it is not a board size", arg, errors.Unwrap(err))
	case err != nil:
		return inFile(arg, err)
	case !info.IsDir():
		return l.file(arg)
	case l.onlyOne:
		return errSeveral(arg, "a folder")
	}
	before := len(l.problems)
	if err := l.folder(arg); err != nil || len(l.problems) > before {
		return err
	}
	return fmt.Errorf("%s: the folder holds no board files", arg)
}

func (l *loader) sizes(arg string) error {
	sizes, err := parseSizes(arg)
	if err == nil && l.onlyOne && !isDigits(arg) {
		return errSeveral(arg, "a range")
	}
	for n := sizes.first; err == nil && n <= sizes.last; n += sizes.step {
		err = l.add(strconv.Itoa(n), instance{n: n})
	}
	return err
}

func (l *loader) standardInput() error {
	stdin := l.stdin
	if stdin == nil {
		return errors.New("\"-\" can be given only once, and only where standard input is free")
	}
	l.stdin = nil
	return l.stream("stdin", stdin)
}

func (l *loader) file(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return inFile(path, err)
	}
	defer file.Close()
	return l.stream(path, file)
}

// stream reads a board file or an archive.
func (l *loader) stream(name string, r io.Reader) error {
	content, isArchive, err := sniffArchive(r)
	switch {
	case err != nil:
		return inFile(name, err)
	case !isArchive:
		return l.boardFile(name, content)
	case l.onlyOne:
		return errSeveral(name, "an archive")
	}
	return l.archive(name, content)
}

func (l *loader) boardFile(name string, r io.Reader) error {
	in, err := readInstance(r)
	if err != nil {
		return inFile(name, err)
	}
	if blockedFormSolution(in) {
		l.warn(name + ": x marks a blocked square, yet the blocked squares form a solution: write Q if they are meant as queens")
	}
	return l.add(name, in)
}

func blockedFormSolution(in instance) bool {
	if !in.isDrawn || len(in.Queens) > 0 || len(in.Blocked) != in.n || in.n == 1 {
		return false
	}
	p, _ := board.New(in.n, board.Constraints{Queens: in.Blocked})
	return p.Conflict() == nil
}

// add applies the options to an instance, and keeps the problems that result.
func (l *loader) add(name string, in instance) (err error) {
	if in.Queens, err = place(in.Queens, l.queens, in.n); err != nil {
		return inFile(name, err)
	}
	if in.Blocked, err = place(in.Blocked, l.blocked, in.n); err != nil {
		return inFile(name, err)
	}
	all := in.Excluded
	switch {
	case l.diagonals == nil:
		return l.keep(name, in)
	case !in.listsDiagonals:
		return fmt.Errorf("--diagonals needs an excluded-diagonals file, and %s is none", name)
	case l.diagonals.last > len(all):
		return fmt.Errorf("%s: --diagonals asks for %d, but the file lists %s", name, l.diagonals.last, phrase.Counted(len(all), "diagonal"))
	}
	for d := l.diagonals.first; err == nil && d <= l.diagonals.last; d += l.diagonals.step {
		in.Excluded = all[:d]
		err = l.keep(fmt.Sprintf("%s d=%d", name, d), in)
	}
	return err
}

func (l *loader) keep(name string, in instance) error {
	if len(l.problems) == maxProblems {
		return fmt.Errorf("more than the limit of %d problems", maxProblems)
	}
	l.constraints += in.constraints()
	if l.constraints > maxConstraints {
		return fmt.Errorf("%s: with it the problems have %w", name, errTooManyConstraints)
	}
	p, err := board.New(in.n, in.Constraints)
	if err == nil {
		l.problems = append(l.problems, Named{name, p})
	}
	return inFile(name, err)
}
