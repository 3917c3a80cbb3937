package solveroutput

import (
	"bytes"
	"fmt"
	"math"
	"strings"
)

// literalLine reads a line of literals. Where models have no closing 0, the
// next one shows by starting at the same variable.
func (p *parser) literalLine(s style, text []byte) error {
	p.style, p.inLiterals = s, true
	word, _ := cutWord(text)
	p.opb = p.opb || bytes.Contains(word, []byte("x"))
	if first, ok := parseLiteral(word); ok && len(p.lits) > 0 && abs(first) == abs(int64(p.lits[0])) && p.isWhole() {
		if err := p.closeWithoutZero(); err != nil {
			return err
		}
	}
	return p.literals(text)
}

func (p *parser) literals(text []byte) error {
	for word, rest := cutWord(text); len(word) > 0; word, rest = cutWord(rest) {
		lit, ok := parseLiteral(word)
		switch {
		case p.closedBy != "":
			return p.lines.fault(fmt.Sprintf("a model after %q", p.closedBy))
		case !ok && p.lines.cutOff && len(rest) == 0 && strings.Contains("-x", string(word)):
			return ErrOpenModel
		case !ok:
			return p.lines.fault(fmt.Sprintf("%.24q is not a literal", word))
		case abs(lit) > math.MaxInt32:
			return p.lines.fault(fmt.Sprintf("the literal %.24s is beyond the limit of ±%d", word, math.MaxInt32))
		case lit == 0 && p.unclosed > 0:
			return p.lines.fault("this model has a closing 0, but the one before it has none")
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

// parseLiteral reads 5, -5, 0, or OPB's x5 and -x5. Its result does not
// overflow, but stays above the largest literal.
func parseLiteral(word []byte) (lit int64, ok bool) {
	digits, sign := word, int64(1)
	if len(digits) > 0 && digits[0] == '-' {
		digits, sign = digits[1:], -1
	}
	if len(digits) > 0 && digits[0] == 'x' {
		digits = digits[1:]
	}
	for _, b := range digits {
		if b < '0' || b > '9' {
			return 0, false
		}
		lit = min(10*lit+int64(b-'0'), math.MaxInt32+1)
	}
	return sign * lit, lit != 0 || string(word) == "0"
}

func abs(lit int64) int64 { return max(lit, -lit) }

// isWhole reports whether the open model may end without a 0. It was cut short
// instead if it is a Python list, or if the solver has closed an earlier model
// or printed one of another length.
func (p *parser) isWhole() bool {
	likeTheOthers := p.models == 0 || len(p.lits) == p.unclosed
	return p.Whole != nil && p.style != bracketed && likeTheOthers && p.Whole(p.lits)
}

// closeIfWhole ends the open model, if there is one, where no more can follow.
func (p *parser) closeIfWhole() error {
	if len(p.lits) > 0 && p.isWhole() {
		return p.closeWithoutZero()
	}
	return nil
}

func (p *parser) closeWithoutZero() error {
	p.unclosed = len(p.lits)
	return p.closeModel()
}

func (p *parser) closeModel() (err error) {
	p.models++
	if p.deliver != nil {
		err = p.deliver(p.lits)
	}
	p.lits, p.stopped = p.lits[:0], err != nil
	return err
}
