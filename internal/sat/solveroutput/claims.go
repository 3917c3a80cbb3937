package solveroutput

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/run"
)

// claims are what the output has said so far.
type claims struct {
	models   int64
	unclosed int // the length of the models, if they have no closing 0
	opb      bool
	counts   counts

	// promised counts the lines that say "satisfiable", by spelling: MiniSat's
	// log and its result file each say it once, of the same model.
	promised map[string]int64

	closedBy      string // the status line after which no model may come
	unsatisfiable bool
	unknown       bool
	unknownRemark bool // CaDiCaL says it in a comment only
	stoppedRemark bool
	cutOffRemark  bool

	totals   [2]total // PicoSAT's and clasp's
	counters run.Stats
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

// claim takes a line that holds no literals.
func (p *parser) claim(text string) error {
	if status, spelling, ok := parseStatus(text); ok {
		return p.status(status, spelling)
	}
	// What is wrong with a count is for ReadCount to say.
	isCount, _ := p.counts.read(p.lines)
	words := strings.Fields(strings.ToUpper(text))
	switch {
	case text[0] != 's' || words[0] != "S":
		p.remark(text)
	case len(words) == 3 && words[1] == "SOLUTIONS":
		return p.solutions(words[2])
	case isCount:
	case p.lines.cutOff && beginsStatus(strings.Join(words[1:], " ")):
		return fmt.Errorf("%w: it ends inside a status line", ErrCutShort)
	default:
		return p.lines.fault("the status is none of SATISFIABLE, UNSATISFIABLE and UNKNOWN")
	}
	return nil
}

// solutions takes the total with which PicoSAT ends a listing.
func (p *parser) solutions(number string) error {
	count, err := strconv.ParseUint(number, 10, 63)
	if err != nil {
		return p.lines.fault("the number of solutions is unreadable")
	}
	if p.unknown || p.totals[picosatTotal].line != nil {
		return p.contradiction()
	}
	p.totals[picosatTotal] = total{int64(count), true, p.lines.fault("")}
	p.closedBy = "s SOLUTIONS " + number
	return nil
}

func (p *parser) contradiction() error {
	return p.lines.fault(fmt.Sprintf("this status contradicts %q", p.closedBy))
}

func (p *parser) status(status Status, spelling string) error {
	switch status {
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
		if err := p.closeIfWhole(); err != nil {
			return err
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
	nameThenNumber = regexp.MustCompile(`^(?:c\s+)?([Cc]onflicts|decisions|propagations|Choices|Models)\s*:\s*([0-9]+)([+KM]?)(?:\s|$)`)
	numberThenName = regexp.MustCompile(`^c ([0-9]+) (conflicts|decisions|propagations)$`)

	// multiples are the suffixes with which CryptoMiniSat shortens a large number.
	multiples = map[string]int64{"": 1, "+": 1, "K": 1e3, "M": 1e6}
)

// cadicalStatistics opens CaDiCaL's statistics, which leave out each counter that is zero.
const cadicalStatistics = "c --- [ statistics ]"

// remark takes from a comment or a log line what it may say.
func (p *parser) remark(text string) {
	var name, number, suffix string
	if match := nameThenNumber.FindStringSubmatch(text); match != nil {
		name, number, suffix = match[1], match[2], match[3]
	} else if match := numberThenName.FindStringSubmatch(text); match != nil {
		number, name = match[1], match[2]
	}
	p.stoppedRemark = p.stoppedRemark || stoppedRemark.MatchString(text)
	p.unknownRemark = p.unknownRemark || p.stoppedRemark || unknownRemark.MatchString(text)
	p.cutOffRemark = p.cutOffRemark || cutOffRemark.MatchString(text)
	count, _ := strconv.ParseInt(number, 10, 64)
	count *= multiples[suffix]
	if strings.HasPrefix(text, cadicalStatistics) {
		p.counters.CountsConflicts = true
	}
	switch name {
	case "conflicts", "Conflicts":
		p.counters.Conflicts, p.counters.CountsConflicts = count, true
	case "decisions", "Choices":
		p.counters.Decisions = count
	case "propagations":
		p.counters.Propagations = count
	case "Models":
		// A line that is cut off may have lost its plus sign.
		if !p.lines.cutOff {
			p.totals[claspTotal] = total{count, suffix == "", p.lines.fault("")}
		}
	}
}

func (c *claims) stated() bool { return c.closedBy != "" || len(c.promised) > 0 || c.unknownRemark }

// finish holds the claims against each other once the output has ended.
func (p *parser) finish() error {
	if err := p.closeIfWhole(); err != nil {
		return err
	}
	if p.isLoneModel() {
		if err := p.literalLine(bare, []byte(p.firstText.Text)); err != nil {
			return err
		}
	}
	switch {
	case len(p.lits) > 0:
		return ErrOpenModel
	case p.models == 0 && p.onlyCounts():
		return ErrCount
	case p.models == 0 && p.mostPromised() > 0:
		return ErrNoModel
	case p.models < p.mostPromised():
		return fmt.Errorf("%w: it announces %d models but gives %d", ErrCutShort, p.mostPromised(), p.models)
	case p.models == 0 && !p.stated() && p.firstText == nil:
		return ErrEmpty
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

// isLoneModel reports whether the whole output is one short line of literals,
// like Glucose's result file for a tiny formula. Only the end of the output
// shows that the line does not start a proof.
func (p *parser) isLoneModel() bool {
	if p.texts != 1 || p.models > 0 || len(p.lits) > 0 || p.stated() {
		return false
	}
	line := p.firstText.Text
	return onlyLiterals(line) && strings.HasSuffix(line, " 0") && len(line) < headLength
}

// onlyCounts reports whether a count stands in the place of the models. A
// status that leaves no model to give is an answer, whatever else is said.
func (c *claims) onlyCounts() bool {
	none := c.counts.exact != nil && c.counts.exact.Sign() == 0 && c.stated()
	return c.counts.stated && !c.counts.partial && !none && !c.unknown && !c.stoppedRemark && !c.unsatisfiable
}

// summary is told whether the output was sound, which is to say read without an error.
func (p *parser) summary(sound bool) Summary {
	c := &p.claims
	s := Summary{Stated: c.stated(), Models: c.models, Counters: c.counters}
	s.Unclosed, s.OPB = c.unclosed > 0, c.opb
	s.Bare, s.Count = p.style == bare || p.style == bracketed, c.counts.exact
	s.More = c.cutOffRemark || c.counts.partial || c.totals[claspTotal].line != nil && !c.totals[claspTotal].complete
	gaveUp := c.unknown || c.unknownRemark && c.closedBy == ""
	s.Exhausted = sound && !gaveUp && s.Stated && (c.unsatisfiable || c.totals[picosatTotal].complete || c.totals[claspTotal].complete)
	if c.models > 0 {
		s.Status, s.Interrupted, s.EndsInUnsat = Satisfiable, gaveUp, c.unsatisfiable
	} else if s.Exhausted {
		s.Status = Unsatisfiable
	}
	return s
}
