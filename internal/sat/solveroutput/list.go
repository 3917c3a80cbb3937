package solveroutput

import (
	"bytes"
	"regexp"
)

// PySAT's users print a model as a Python list, often after the True that solve returned.
var (
	listStart = regexp.MustCompile(`^(True,?\s*)?\[[-\[\]0-9,\s]*$`)
	listRest  = regexp.MustCompile(`^[-\[\]0-9,\s]+$`)
)

// isListedModel reports whether the line starts a Python list of literals, or goes on with one.
func (p *parser) isListedModel(text string) bool {
	if p.style == bracketed && listRest.MatchString(text) {
		return true
	}
	return p.style != withV && p.style != bare && listStart.MatchString(text)
}

func (p *parser) listLine() error {
	p.style, p.inLiterals = bracketed, true
	line, announced := bytes.CutPrefix(bytes.TrimSpace(p.lines.Bytes()), []byte("True"))
	if announced {
		if err := p.status(Satisfiable, "True"); err != nil {
			return err
		}
	}
	return p.listLiterals(line)
}

// listLiterals reads a piece of a list, or of a list of lists. A closing bracket ends a model.
func (p *parser) listLiterals(text []byte) error {
	text = bytes.ReplaceAll(text, []byte("["), []byte(" "))
	text = bytes.ReplaceAll(text, []byte(","), []byte(" "))
	for {
		lits, rest, closed := bytes.Cut(text, []byte("]"))
		err := p.literals(lits)
		if err != nil || !closed {
			return err
		}
		// An empty list is a model only where one was promised. Otherwise it is a list of no models.
		if len(p.lits) > 0 || p.mostPromised() > p.models {
			if err := p.closeModel(); err != nil {
				return err
			}
		}
		text = rest
	}
}
