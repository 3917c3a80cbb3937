package solveroutput

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/files"
)

// maxLiterals bounds one model, and so the memory that endless output can take.
const maxLiterals = 1 << 27

// Read parses a solver's output, which may be compressed or UTF-16, and calls
// model with each model as soon as its closing 0 is read. The slice is reused.
// An error from model stops the reading and is returned as it is; model may be nil.
//
// Faulty output gives a [*SyntaxError] or wraps [ErrCutShort]. Beside an error
// the summary describes what was read, and never says Exhausted.
func Read(r io.Reader, model func(lits []int32) error) (Summary, error) {
	return read(r, model, maxLiterals)
}

func read(r io.Reader, model func([]int32) error, limit int) (Summary, error) {
	text, err := files.Text(r)
	if err != nil {
		return Summary{}, err
	}
	p := parser{lines: lineReader{in: bufio.NewReader(text)}, deliver: model, limit: limit}
	for err == nil && p.lines.nextLine() {
		err = p.line()
	}
	if p.lines.err != nil && p.lines.err != io.EOF && !p.stopped {
		err = p.lines.err
	}
	if err == nil {
		err = p.finish()
	}
	return p.summary(err == nil), err
}

type parser struct {
	lines   lineReader
	deliver func([]int32) error
	stopped bool // by deliver
	limit   int

	lits      []int32 // of the model that is being read
	bareModel bool    // MiniSat's SAT was read, so literals need no v
	firstText *SyntaxError
	claims
}

func (p *parser) line() error {
	word := p.lines.nextWord()
	switch {
	case len(word) == 0:
		return nil
	case string(word) == "v":
		return p.literals(p.lines.nextWord())
	case p.bareModel && isInteger(word):
		return p.literals(word)
	}
	text := p.lines.text()
	if p.firstText == nil {
		p.firstText = p.lines.fault("the output has no status line and no model")
	}
	words := strings.Fields(text)
	switch {
	case len(words) == 0:
	case words[0] != "c" && strings.Contains(text, "\x00"):
		return p.lines.fault(files.ErrZeroBytes.Error())
	case words[0] == "s":
		return p.statusLine(words[1:])
	case len(words) == 1 && isStatus(words[0]) && !p.lines.long:
		p.bareModel = p.bareModel || words[0] == "SAT"
		return p.status(words[0], text)
	case len(p.lits) > 0 && strings.Trim(strings.TrimPrefix(text, "v"), "-0123456789 \t") == "":
		// Skipping it as noise would leave a hole in the model.
		return p.lines.fault("a line of literals lacks its \"v \"")
	default:
		p.remark(text)
	}
	return nil
}

func isInteger(word []byte) bool {
	digits := bytes.TrimPrefix(word, []byte("-"))
	for _, b := range digits {
		if b < '0' || b > '9' {
			return false
		}
	}
	return len(digits) > 0
}

// literals reads the rest of a line of literals, beginning with word.
func (p *parser) literals(word []byte) error {
	for ; len(word) > 0; word = p.lines.nextWord() {
		lit, err := strconv.ParseInt(string(word), 10, 32)
		switch {
		case p.closedBy != "":
			return p.lines.fault(fmt.Sprintf("a model after %q", p.closedBy))
		case string(word) == "-" && p.lines.cutOff():
			return errOpenModel
		case !isInteger(word) || lit == 0 && len(word) > 1:
			return p.lines.fault(fmt.Sprintf("%q is not a literal", word))
		case err != nil || lit == math.MinInt32 || len(word) == wordLength:
			return p.lines.fault(fmt.Sprintf("the literal %s is beyond the limit of ±%d", word, math.MaxInt32))
		case lit == 0:
			if err := p.closeModel(); err != nil {
				return err
			}
		case len(p.lits) == p.limit:
			return p.lines.fault(fmt.Sprintf("a model has more than the limit of %d literals", p.limit))
		default:
			p.lits = append(p.lits, int32(lit))
		}
	}
	return nil
}

var errOpenModel = fmt.Errorf("%w: a model lacks its closing 0", ErrCutShort)

func (p *parser) closeModel() (err error) {
	p.models++
	if p.deliver != nil {
		err = p.deliver(p.lits)
	}
	p.lits, p.stopped = p.lits[:0], err != nil
	return err
}
