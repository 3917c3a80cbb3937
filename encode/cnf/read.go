package cnf

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Limits on what a reader holds at once.
const (
	maxWord    = 40
	maxClause  = 1 << 24 // literals in one clause
	maxComment = 1 << 28 // bytes in the comments that are kept
)

// A File is what a DIMACS file says besides its clauses.
type File struct {
	Variables  int      // the larger of the header's count and the largest variable used
	Clauses    int      // as counted
	Projection []Lit    // from all "c ind", "c p show" and "c project" lines, sorted
	Comments   []string // those that Read was asked to keep, without "c" and the tag
	Squares    []Square // the "c square" lines, in the file's order
	Warnings   []string // oddities that did not stop the reading
}

// A SyntaxError says why a file is no DIMACS.
type SyntaxError struct {
	Line  int
	Cause string
}

// Error returns the line and the cause.
func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Read streams a DIMACS file into a sink that has no variables yet. It keeps
// the comments whose first word is tag. The header's counts are not trusted:
// variables are declared as clauses use them. The error of a
// [FallibleSink] stops the reading, and a [LineSink] is told each clause's line.
func Read(r io.Reader, s Sink, tag string) (File, error) {
	p := newParser(r, s, tag)
	if err := p.parse(); err != nil {
		return File{}, err
	}
	return p.finish()
}

type parser struct {
	in      *bufio.Reader
	sink    Sink
	failing FallibleSink
	lines   LineSink
	tag     string
	line    int
	// literalLine is the line of the last literal. Inside a clause on that line, "c2" is a slip and no comment.
	literalLine int
	clauseLine  int // of the first literal of the clause in hand
	word        []byte

	file                       File
	clause                     []Lit
	used                       Lit
	kept                       int
	header, counted            bool // there is a header, and it has counts
	oneCount                   bool // the header has one count, which might be either
	headerVariables, headerLen int64
}

func newParser(r io.Reader, s Sink, tag string) *parser {
	p := &parser{in: bufio.NewReaderSize(r, 64<<10), sink: s, tag: tag, line: 1}
	p.failing, _ = s.(FallibleSink)
	p.lines, _ = s.(LineSink)
	return p
}

func (p *parser) sinkError() error {
	if p.failing == nil {
		return nil
	}
	return p.failing.Err()
}

func (p *parser) errorf(format string, args ...any) error {
	return &SyntaxError{p.line, fmt.Sprintf(format, args...)}
}

func (p *parser) parse() error {
	for {
		p.plainClauses()
		if err := p.sinkError(); err != nil {
			return err
		}
		word, err := p.nextWord()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case len(word) == 0:
			p.line++
		case (word[0] == 'c' || word[0] == 'C') && (len(word) == 1 || p.literalLine != p.line || len(p.clause) == 0):
			err = p.comment(len(word) == 1)
		case string(word) == "p" || string(word) == "P":
			err = p.readHeader()
		case string(word) == "%":
			return p.trailer()
		default:
			err = p.literal(word)
		}
		if err != nil {
			return err
		}
	}
}

func (p *parser) readHeader() error {
	if p.header {
		return p.errorf("a second header; are two files joined here?")
	}
	if p.file.Clauses > 0 || len(p.clause) > 0 {
		return p.errorf("the header comes after a clause")
	}
	line := p.line
	var words []string
	err := p.restOfLine(func(word []byte) error {
		if len(words) < 4 {
			words = append(words, string(word))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(words) > 0 && !strings.EqualFold(words[0], "cnf") {
		return &SyntaxError{line, fmt.Sprintf("the format is %q, and only \"cnf\" can be read", words[0])}
	}
	if len(words) == 1 {
		p.header = true
	} else if len(words) == 2 {
		_, err := strconv.ParseUint(words[1], 10, 63)
		p.header, p.oneCount = err == nil, true
	} else if len(words) == 3 || len(words) == 4 && words[3][0] == 'c' {
		variables, err1 := strconv.ParseUint(words[1], 10, 63)
		clauses, err2 := strconv.ParseUint(words[2], 10, 63)
		p.counted, p.headerVariables, p.headerLen = cmp.Or(err1, err2) == nil, int64(variables), int64(clauses)
		p.header = p.counted
	}
	if !p.header {
		return &SyntaxError{line, `the header should be "p cnf VARIABLES CLAUSES", on a line of its own`}
	}
	return nil
}

func (p *parser) literal(word []byte) error {
	if word[0] == '*' {
		return p.errorf("%q is no literal; if this is an OPB file, give the DIMACS file of the same problem", word)
	}
	digits := word
	if word[0] == '-' || word[0] == '+' {
		digits = word[1:]
	}
	var v int64
	for _, b := range digits {
		if b < '0' || b > '9' {
			return p.errorf("%q is no literal", word)
		}
		v = min(v*10+int64(b-'0'), MaxVar+1)
	}
	if len(p.clause) == 0 {
		p.clauseLine = p.line
	}
	switch {
	case len(digits) == 0 || len(word) == maxWord:
		return p.errorf("%q is no literal", word)
	case v == 0 && word[0] == '-':
		return p.errorf("%q is no literal: 0 ends a clause, so variables count from 1", word)
	case v > MaxVar:
		return p.errorf("literal %s is past the largest variable, %d", word, MaxVar)
	case v == 0:
		p.endClause()
		return nil
	case len(p.clause) == maxClause:
		return p.errorf("a clause has more than %d literals; is its closing 0 missing?", maxClause)
	case word[0] == '-':
		v = -v
	}
	p.clause, p.literalLine = append(p.clause, Lit(v)), p.line
	return nil
}

func (p *parser) endClause() {
	for _, l := range p.clause {
		for ; p.used < l.Var(); p.used++ {
			p.sink.NewVar()
		}
	}
	if p.lines != nil {
		p.lines.StartClause(p.clauseLine)
	}
	p.sink.AddClause(p.clause...)
	p.clause = p.clause[:0]
	p.file.Clauses++
}

// trailer reads what follows "%". SATLIB's files have a lone 0 there, which is no clause.
func (p *parser) trailer() error {
	for {
		word, err := p.nextWord()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(word) == 0:
			p.line++
		case word[0] == 'c':
			if err := p.comment(false); err != nil {
				return err
			}
		case string(word) != "0":
			return p.errorf("%q follows the %% that ends the formula; comments start with c", word)
		}
	}
}

func (p *parser) finish() (File, error) {
	unclosed := len(p.clause) > 0 // the last 0 is often left out
	if unclosed {
		p.endClause()
	}
	if err := p.sinkError(); err != nil {
		return File{}, err
	}
	f := p.file
	warn := func(format string, args ...any) { f.Warnings = append(f.Warnings, fmt.Sprintf(format, args...)) }
	switch {
	case !p.header && f.Clauses == 0:
		return File{}, p.errorf(`the file has neither a "p cnf" header nor a clause`)
	case !p.header:
		warn(`the file has no "p cnf" header`)
	case p.oneCount:
		warn(`the "p cnf" header has only one of its two counts`)
	case !p.counted:
		warn(`the "p cnf" header has no counts`)
	case p.headerVariables > MaxVar:
		warn("the header declares %d variables, which is past the limit of %d; the clauses use %d", p.headerVariables, MaxVar, p.used)
		p.headerVariables = 0
	case p.headerVariables < int64(p.used):
		warn("the header declares %d variables, but the clauses use %d", p.headerVariables, p.used)
	}
	if unclosed && f.Clauses == 1 {
		warn("no clause has its closing 0, so the whole file is read as one")
	} else if unclosed {
		warn("the last clause has no closing 0, so the file may be cut short")
	}
	if p.counted && p.headerLen != int64(f.Clauses) {
		warn("the header declares %d clauses, but the file has %d", p.headerLen, f.Clauses)
	}
	f.Variables = max(int(p.used), int(p.headerVariables))
	slices.Sort(f.Projection)
	f.Projection = slices.Compact(f.Projection)
	return f, nil
}
