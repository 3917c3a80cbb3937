package solveroutput

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/files"
)

// The ways in which a counter's output falls short of an exact count.
var (
	ErrEstimate = errors.New("the count is an estimate or is rounded, so it cannot be judged")
	ErrUnknown  = errors.New("the counter stopped before it had the whole count")
)

// ReadCount parses a model counter's output. UNSAT is the count 0.
//
// Its error wraps [ErrEstimate] or [ErrUnknown] where the counter claims no
// exact count, and [ErrCutShort] where it says nothing or only "satisfiable".
// Output that is unreadable or contradicts itself gives a [*SyntaxError].
func ReadCount(r io.Reader) (*big.Int, error) {
	lines, err := newLineReader(r)
	if err != nil {
		return nil, err
	}
	c := counterOutput{lines: lines}
	for err == nil && lines.Scan() {
		if !lines.continued {
			err = c.line(lines.head())
		}
	}
	if lines.Err() != nil {
		return nil, lines.Err()
	}
	if err != nil {
		return nil, err
	}
	return c.result()
}

// A counterOutput is what a counter has said so far.
type counterOutput struct {
	lines *lineReader
	counts
	said [Unsatisfiable + 1]*SyntaxError // the line of each status

	firstText *SyntaxError
	texts     int      // lines that are no comment, status or count
	alone     *big.Int // the first of them, if it is a number
}

func (c *counterOutput) line(text string) error {
	isCount, err := c.read(c.lines)
	if isCount || text == "" {
		return err
	}
	status, _, isStatus := parseStatus(text)
	switch {
	case isStatus || unknownRemark.MatchString(text) || stoppedRemark.MatchString(text):
		c.said[status] = c.lines.fault("this status contradicts the rest of the output")
	case text == "c" || strings.HasPrefix(text, "c "):
	case strings.Contains(text, "\x00"):
		return c.lines.fault(files.ErrZeroBytes.Error())
	case strings.HasPrefix(text, "s "):
		return c.lines.fault("this is neither a status nor a count")
	default:
		c.texts++
		if c.texts == 1 {
			c.firstText = c.lines.fault(`the output has no count, such as "s mc 92"`)
			c.alone, _ = parseCount(string(bytes.TrimSpace(c.lines.Bytes())))
		}
	}
	return nil
}

func (c *counterOutput) result() (*big.Int, error) {
	count, sat, unsat := c.exact, c.said[Satisfiable], c.said[Unsatisfiable]
	if !c.stated && c.texts == 1 {
		count = c.alone
	}
	switch {
	case unsat != nil && (sat != nil || count != nil && count.Sign() > 0):
		return nil, unsat
	case c.said[Unknown] != nil || c.partial:
		return nil, ErrUnknown
	case unsat != nil:
		return new(big.Int), nil
	case c.approximate && !c.declaredExact, count == nil && c.rounded:
		return nil, ErrEstimate
	case count != nil && count.Sign() == 0 && sat != nil:
		return nil, sat
	case count != nil:
		return count, nil
	case sat != nil:
		return nil, fmt.Errorf("%w: it says satisfiable but gives no count", ErrCutShort)
	case c.firstText != nil && !c.stated:
		return nil, c.firstText
	}
	return nil, fmt.Errorf("%w: it has no count", ErrCutShort)
}

var (
	countLine = regexp.MustCompile(`^(?:` +
		`c\s+s\s+exact\s+\S+\s+\S+\s+(\S+)` + // the competition since 2021
		`|s\s+(?:p?mc|SOLUTIONS|MODEL COUNT:?)\s+(\S+)` +
		`|s\s+(-?[0-9]\S*)` +
		`|#?SAT \(full\)\s*:\s*(\S+)` + // dsharp, and Toda's all-solutions solvers
		`|(?:c\s+)?Models\s*:\s*([0-9]\S*)` + // clasp
		`)$`)
	countHeading = regexp.MustCompile(`^(# solutions|s\s+MODEL COUNT:?)$`)
	approxLine   = regexp.MustCompile(`^c\s+(s\s+approx\s|(o\s+)?\[appmc\] Number of solutions)`)
	logLine      = regexp.MustCompile(`^c\s+s\s+((neg)?log10-estimate|exact\s+\S+\s+log10)\s`)
	floatLine    = regexp.MustCompile(`^c\s+s\s+exact\s+(single|double|quadruple)\s`)
	decimal      = regexp.MustCompile(`^([0-9]+)(?:\.([0-9]*))?(?:[eE]\+?([0-9]{1,9}))?$`)
)

// counts are what an output has said of the number of models.
type counts struct {
	stated        bool
	exact         *big.Int
	declaredExact bool // in the competition's words
	approximate   bool // the counter says that it estimates
	rounded       bool
	partial       bool // clasp's "5+"
	expectsNumber bool // on the next line
}

// read takes the current line if it speaks of the count.
func (c *counts) read(lines *lineReader) (isCount bool, err error) {
	text := lines.head()
	switch {
	case text == "":
		return false, nil
	case c.expectsNumber:
		c.expectsNumber = false
		err = c.number(lines, string(bytes.TrimSpace(lines.Bytes())))
	case countHeading.MatchString(text):
		c.expectsNumber = true
	case approxLine.MatchString(text):
		c.approximate = true
	case logLine.MatchString(text):
		c.rounded = true
	case countLine.MatchString(text):
		match := countLine.FindSubmatch(bytes.TrimSpace(lines.Bytes()))
		if match == nil {
			return false, nil
		}
		c.declaredExact = c.declaredExact || match[1] != nil
		// A line of clasp's that is cut off may have lost its plus sign.
		c.partial = c.partial || match[5] != nil && lines.cutOff
		err = c.number(lines, string(bytes.Join(match[1:], nil)))
	default:
		return false, nil
	}
	c.stated = true
	return true, err
}

// significantBits has the precision of the floating-point types that a counter
// may say it works in. It calls a longer count "exact" too, but has rounded it.
var significantBits = map[string]int{"single": 24, "double": 53, "quadruple": 113}

func (c *counts) number(lines *lineReader, text string) error {
	text, partial := strings.CutSuffix(text, "+")
	count, rounded := parseCount(text)
	if float := floatLine.FindStringSubmatch(lines.head()); float != nil && count != nil {
		rounded = count.BitLen() > significantBits[float[1]]
	}
	switch {
	case !lines.ended && !lines.cutOff:
		return lines.fault(fmt.Sprintf("the count is longer than the limit of %d digits", pieceLength))
	case rounded:
		c.rounded = true
	case count == nil:
		return lines.fault("the count is not a whole number from 0 up")
	case partial:
		c.partial = true
	case c.exact != nil && c.exact.Cmp(count) != 0:
		return lines.fault(fmt.Sprintf("this count contradicts the earlier one, %.40s", c.exact.String()))
	default:
		c.exact = count
	}
	return nil
}

// parseCount reads 92, 92.0 or 9.20e+01. A number that leaves out its last
// digits, as 9e+01 does, is rounded. It returns nil for any other text.
func parseCount(text string) (count *big.Int, rounded bool) {
	match := decimal.FindStringSubmatch(text)
	if match == nil {
		return nil, false
	}
	whole, fraction := match[1], match[2]
	exponent, _ := strconv.Atoi(match[3])
	if exponent > len(fraction) || strings.Trim(fraction[exponent:], "0") != "" {
		return nil, true
	}
	count, _ = new(big.Int).SetString(whole+fraction[:exponent], 10)
	return count, false
}
