package solveroutput

import (
	"io"
	"math"
	"regexp"
	"strings"

	"queens.test/queens.git/internal/files"
)

// maxLiterals bounds one model, and so the memory that endless output can take.
const maxLiterals = 1 << 27

// Read parses a solver's output, which may be compressed or UTF-16, and calls
// model with each model as soon as its closing 0 is read. The slice is reused.
// An error from model stops the reading and is returned as it is; model may be nil.
//
// Faulty output gives a [*SyntaxError], or wraps [ErrCutShort] or [ErrCount].
// Beside an error the summary describes what was read, and never says Exhausted.
func Read(r io.Reader, model func(lits []int32) error) (Summary, error) {
	return ReadWhole(r, math.MaxInt32, model)
}

// ReadWhole is [Read] that also takes models without the closing 0, as z3 and
// pseudo-Boolean solvers print them. Only its length tells such a model from
// one that is cut short, so it must name every variable from 1 to variables.
func ReadWhole(r io.Reader, variables int, model func(lits []int32) error) (Summary, error) {
	p := parser{deliver: model, variables: variables, limit: maxLiterals}
	return p.read(r)
}

type parser struct {
	lines     *lineReader
	deliver   func([]int32) error
	stopped   bool // by deliver
	variables int
	limit     int

	lits       []int32 // of the model that is being read
	style      style
	inLiterals bool // the current line holds literals
	firstText  *SyntaxError
	claims
}

// A style is how an output writes its lines of literals.
type style uint8

const (
	undecided style = iota
	withV
	bare
)

func (p *parser) read(r io.Reader) (s Summary, err error) {
	if p.lines, err = newLineReader(r); err != nil {
		return s, err
	}
	for err == nil && p.lines.Scan() {
		err = p.line()
	}
	if p.lines.Err() != nil && !p.stopped {
		err = p.lines.Err()
	}
	if err == nil {
		err = p.finish()
	}
	return p.summary(err == nil), err
}

func (p *parser) line() error {
	if p.lines.continued {
		if p.inLiterals {
			return p.literals(p.lines.Bytes())
		}
		return nil
	}
	word, rest := cutWord(p.lines.Bytes())
	p.inLiterals = false
	if string(word) == "v" {
		return p.literalLine(withV, rest)
	}
	text := p.lines.head()
	switch {
	case text == "":
		return nil
	case p.isBareModel(text):
		return p.literalLine(bare, p.lines.Bytes())
	case string(word) != "c" && strings.Contains(text, "\x00"):
		return p.lines.fault(files.ErrZeroBytes.Error())
	case len(p.lits) > 0 && onlyLiterals(strings.TrimPrefix(text, "v")):
		// Skipping it as noise would leave a hole in the model.
		return p.lines.fault("a line of literals lacks its \"v \"")
	}
	if p.firstText == nil {
		p.firstText = p.lines.fault("the output has no status line and no model")
	}
	return p.claim(text)
}

func onlyLiterals(text string) bool {
	return strings.Trim(text, "-x0123456789 \t") == "" && strings.ContainsAny(text, "0123456789")
}

var countsUp = regexp.MustCompile(`^-?x?1\s+-?x?2\s+-?x?3\s+-?x?4\s+-?x?5\s+-?x?6\s+-?x?7\s+-?x?8\s+-?x?9\s`)

// isBareModel tells literals without a v from other lines of numbers, such as
// a proof's. They follow a status that promises them, or else name the
// variables in order, with some false.
func (p *parser) isBareModel(text string) bool {
	first, _ := cutWord(p.lines.Bytes())
	if _, ok := parseLiteral(first); !ok || p.style == withV || p.counts.expectsNumber {
		return false
	}
	announced := p.style == bare || p.mostPromised() > 0
	inOrder := strings.Contains(text, "-") && countsUp.MatchString(text)
	return len(p.lits) > 0 || onlyLiterals(text) && (announced || inOrder)
}
