package solveroutput

import (
	"io"
	"regexp"
	"strings"

	"queens.test/queens.git/internal/files"
)

// maxLiterals bounds one model, and so the memory that endless output can take.
const maxLiterals = 1 << 27

// Options say what is known of an output before it is read.
type Options struct {
	// Whole reports whether literals that have no closing 0 are a whole model, as
	// z3 and pseudo-Boolean solvers print it, and not one that is cut short. If
	// Whole is nil, every model needs its 0.
	Whole func(lits []int32) bool
	// Bare says that a line of numbers is a model even if nothing announces it, as
	// in a result file. Elsewhere it could be a line of a proof.
	Bare bool
}

// Read parses a solver's output, which may be compressed or UTF-16, and calls
// model with each model as soon as its end is read. The slice is reused.
// An error from model stops the reading and is returned as it is; model may be nil.
//
// Faulty output gives a [*SyntaxError], or wraps [ErrCutShort] or [ErrCount].
// Beside an error the summary describes what was read, and never says Exhausted.
func Read(r io.Reader, opts Options, model func(lits []int32) error) (Summary, error) {
	p := parser{Options: opts, deliver: model, limit: maxLiterals}
	return p.read(r)
}

// HasAnswer reports whether output holds a status other than "unknown", a model
// or a count, however badly it goes on.
func HasAnswer(output string) bool {
	p := parser{limit: maxLiterals}
	_, _ = p.read(strings.NewReader(output))
	return p.models > 0 || len(p.lits) > 0 || p.mostPromised() > 0 || p.unsatisfiable || p.counts.exact != nil
}

type parser struct {
	Options
	lines   *lineReader
	deliver func([]int32) error
	stopped bool // deliver has returned an error
	limit   int  // of the literals in a model

	lits       []int32 // of the model that is being read
	style      style
	inLiterals bool         // the current line holds literals
	texts      int          // the lines that are no model and no comment
	firstText  *SyntaxError // the first of them
	claims
}

// A style is how an output writes its lines of literals.
type style uint8

const (
	undecided style = iota
	withV           // v 1 -2 3 0
	bare            // 1 -2 3 0
	bracketed       // [1, -2, 3], as Python prints a list
)

func (p *parser) read(r io.Reader) (s Summary, err error) {
	p.lines, err = newLineReader(r)
	if err != nil {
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
		switch {
		case !p.inLiterals:
			return nil
		case p.style == bracketed:
			return p.listLiterals(p.lines.Bytes())
		}
		return p.literals(p.lines.Bytes())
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
	case p.isListedModel(text):
		return p.listLine()
	case p.isBareModel(text):
		return p.literalLine(bare, p.lines.Bytes())
	case string(word) != "c" && strings.Contains(text, "\x00"):
		return p.lines.fault(files.ErrZeroBytes.Error())
	case len(p.lits) > 0 && onlyLiterals(strings.TrimPrefix(text, "v")):
		// Skipping it as noise would leave a hole in the model.
		return p.lines.fault("a line of literals lacks its \"v \"")
	}
	if string(word) != "c" {
		p.texts++
		if p.firstText == nil {
			p.firstText = p.lines.fault("the output has no status line and no model")
		}
	}
	return p.claim(text)
}

func onlyLiterals(text string) bool {
	return strings.Trim(text, "-x0123456789 \t") == "" && strings.ContainsAny(text, "0123456789")
}

var countsUp = regexp.MustCompile(`^-?x?1\s+-?x?2\s+-?x?3\s+-?x?4\s+-?x?5\s+-?x?6\s+-?x?7\s+-?x?8\s+-?x?9\s`)

// isBareModel tells literals without a v from other lines of numbers, such as
// a proof's. They are expected, or follow a status that promises them, or else
// name the variables in order, with some false.
func (p *parser) isBareModel(text string) bool {
	first, _ := cutWord(p.lines.Bytes())
	if _, ok := parseLiteral(first); !ok || p.style == withV || p.counts.expectsNumber {
		return false
	}
	expected := p.Bare && (text == "0" || strings.ContainsAny(text, " \t")) // a lone number may be a count
	announced := expected || p.style == bare || p.mostPromised() > 0
	inOrder := strings.Contains(text, "-") && countsUp.MatchString(text)
	return len(p.lits) > 0 || onlyLiterals(text) && (announced || inOrder)
}
