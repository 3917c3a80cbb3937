package solveroutput

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var statuses = map[string]Status{
	"SATISFIABLE": Satisfiable, "SAT": Satisfiable,
	"UNSATISFIABLE": Unsatisfiable, "UNSAT": Unsatisfiable,
	"UNKNOWN": Unknown, "INDETERMINATE": Unknown, "INDET": Unknown,
}

func isStatus(word string) bool {
	_, ok := statuses[word]
	return ok
}

// claims are what the output has said so far.
type claims struct {
	models int64

	// promised counts the lines that say "satisfiable", by spelling: MiniSat's
	// log and its result file each say it once, of the same model.
	promised map[string]int64

	closedBy      string // the status line after which no model may come
	unsatisfiable bool
	unknown       bool
	unknownRemark bool // CaDiCaL says it in a comment only

	totals               [2]total // PicoSAT's and clasp's
	conflicts, decisions int64
}

// A total is a stated number of models.
type total struct {
	count    int64
	complete bool
	line     *SyntaxError // nil if none was stated
}

const picosatTotal, claspTotal = 0, 1

func (c *claims) mostPromised() (most int64) {
	for _, count := range c.promised {
		most = max(most, count)
	}
	return most
}

// statusLine takes the words after an "s".
func (p *parser) statusLine(words []string) error {
	text := strings.ToUpper(strings.Join(words, " "))
	number, isTotal := strings.CutPrefix(text, "SOLUTIONS ")
	count, err := strconv.ParseUint(number, 10, 63)
	switch {
	case p.lines.long:
	case isStatus(text):
		return p.status(text, "s "+text)
	case isTotal && err == nil && (p.unknown || p.totals[picosatTotal].line != nil):
		return p.contradiction()
	case isTotal && err == nil:
		p.totals[picosatTotal] = total{int64(count), true, p.lines.fault("")}
		p.closedBy = "s " + text
		return nil
	case p.lines.cutOff() && beginsStatus(text):
		return fmt.Errorf("%w: it ends inside a status line", ErrCutShort)
	}
	return p.lines.fault("the status is none of SATISFIABLE, UNSATISFIABLE and UNKNOWN")
}

func beginsStatus(text string) bool {
	for word := range statuses {
		if strings.HasPrefix(word, text) {
			return true
		}
	}
	return strings.HasPrefix("SOLUTIONS", text)
}

func (p *parser) contradiction() error {
	return p.lines.fault(fmt.Sprintf("this status contradicts %q", p.closedBy))
}

func (p *parser) status(word, spelling string) error {
	switch statuses[word] {
	case Satisfiable:
		if p.closedBy != "" {
			return p.contradiction()
		}
		if p.promised == nil {
			p.promised = make(map[string]int64)
		}
		p.promised[spelling]++
		return nil
	case Unsatisfiable:
		if p.unknown {
			return p.contradiction()
		}
		// CryptoMiniSat ends a listing so, having announced each model.
		if len(p.lits) > 0 || p.mostPromised() != p.models {
			return p.lines.fault("this status contradicts the model or the status before it")
		}
		p.unsatisfiable = true
	case Unknown:
		if p.closedBy != "" && !p.unknown {
			return p.contradiction()
		}
		p.unknown = true
	}
	p.closedBy = spelling
	return nil
}

var (
	nameThenNumber = regexp.MustCompile(`^(?:c\s+)?([Cc]onflicts|decisions|Choices|Models)\s*:\s*([0-9]+)(\+?)(?:\s|$)`)
	numberThenName = regexp.MustCompile(`^c ([0-9]+) (conflicts|decisions)$`)
	unknownRemark  = regexp.MustCompile(`^c\s+UNKNOWN$`)
)

// remark takes from a comment or a log line what it may say.
func (p *parser) remark(text string) {
	var name, number, plus string
	if match := nameThenNumber.FindStringSubmatch(text); match != nil {
		name, number, plus = match[1], match[2], match[3]
	} else if match := numberThenName.FindStringSubmatch(text); match != nil {
		number, name = match[1], match[2]
	} else if unknownRemark.MatchString(text) {
		p.unknownRemark = true
	}
	count, _ := strconv.ParseInt(number, 10, 64)
	switch name {
	case "conflicts", "Conflicts":
		p.conflicts = count
	case "decisions", "Choices":
		p.decisions = count
	case "Models":
		// A line that is cut off may have lost its plus sign.
		if !p.lines.cutOff() {
			p.totals[claspTotal] = total{count, plus == "", p.lines.fault("")}
		}
	}
}

func (c *claims) stated() bool { return c.closedBy != "" || len(c.promised) > 0 || c.unknownRemark }

// finish holds the claims against each other once the output has ended.
func (p *parser) finish() error {
	switch {
	case len(p.lits) > 0:
		return errOpenModel
	case p.models == 0 && p.mostPromised() > 0:
		return fmt.Errorf("%w: it says satisfiable but gives no model (pass minisat's result file, not its log; run clasp without -q)", ErrCutShort)
	case p.models < p.mostPromised():
		return fmt.Errorf("%w: it announces %d models but gives %d", ErrCutShort, p.mostPromised(), p.models)
	case p.models == 0 && !p.stated() && p.firstText == nil:
		return fmt.Errorf("%w: it is empty", ErrCutShort)
	case p.models == 0 && !p.stated():
		return p.firstText
	}
	for _, t := range p.totals {
		if t.line != nil && t.count != p.models {
			t.line.Cause = fmt.Sprintf("%d solutions are stated, but %d are printed", t.count, p.models)
			return t.line
		}
	}
	return nil
}

func (c *claims) summary(sound bool) Summary {
	s := Summary{Stated: c.stated(), Models: c.models, Conflicts: c.conflicts, Decisions: c.decisions}
	gaveUp := c.unknown || c.unknownRemark && c.closedBy == ""
	s.Exhausted = sound && !gaveUp && s.Stated && (c.unsatisfiable || c.totals[picosatTotal].complete || c.totals[claspTotal].complete)
	if c.models > 0 {
		s.Status, s.Interrupted, s.EndsInUnsat = Satisfiable, gaveUp, c.unsatisfiable
	} else if s.Exhausted {
		s.Status = Unsatisfiable
	}
	return s
}
