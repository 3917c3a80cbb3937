package incremental

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/files"
)

// A function is one of IPASIR's, without its prefix.
type function string

const (
	add    function = "add"
	assume function = "assume"
	solve  function = "solve"
	val    function = "val"
	failed function = "failed"
)

// A call is one solve, one clause, or one other function for each of some literals.
type call struct {
	function function
	lits     []cnf.Lit
	answers  []int32 // none if the call did not return
}

// arguments returns the last argument of each call in C.
func (c call) arguments() []cnf.Lit {
	if c.function == add {
		return append(slices.Clip(c.lits), 0)
	}
	return c.lits
}

// A Trace is what one solver is asked between init and release.
type Trace []call

// Calls returns the number of calls in C.
func (t Trace) Calls() int {
	count := 2 // init and release
	for _, c := range t {
		count += max(1, len(c.arguments()))
	}
	return count
}

// String writes a call a line, as in "add 1 -2 0" or "val 1 -1 = 1 1".
func (t Trace) String() string {
	var text strings.Builder
	for _, c := range t {
		text.WriteString(strings.TrimSpace(string(c.function) + " " + words(c.arguments())))
		if len(c.answers) > 0 {
			text.WriteString(" = " + words(c.answers))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// File returns the text of the trace's file, which starts with a comment.
func (t Trace) File(comment string) string {
	return fmt.Sprintf("c %s\n%s\n%v", oneLine(comment), traceHeader, t)
}

func oneLine(text string) string { return strings.NewReplacer("\n", " ", "\r", " ").Replace(text) }

func words[T ~int32](numbers []T) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

const (
	traceHeader = "p trace 1" // the number is the format's version
	// A trace may be edited by hand, and a solver allocates up to the largest variable.
	maxVariable = 1 << 20
	maxLine     = 16 << 20
)

// ReadTrace reads what [Trace.File] has written. It drops the answers, which a replay gets anew.
func ReadTrace(r io.Reader) (calls Trace, err error) {
	text, err := files.Text(r)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxLine)
	started := false
	for number := 1; lines.Scan(); number++ {
		question, _, _ := strings.Cut(lines.Text(), "=")
		switch fields := strings.Fields(question); {
		case strings.Contains(strings.TrimSpace(lines.Text()), "\r"):
			return nil, fmt.Errorf("line %d: lines end in a bare carriage return; save the file with LF or CRLF", number)
		case len(fields) == 0 || fields[0] == "c":
		case started:
			c, err := parseCall(fields)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
			calls = append(calls, c)
		case strings.Join(fields, " ") == traceHeader:
			started = true
		default:
			return nil, fmt.Errorf("line %d: a trace starts with %q, not %.40q", number, traceHeader, lines.Text())
		}
	}
	if lines.Err() == nil && !slices.ContainsFunc(calls, func(c call) bool { return c.function == solve }) {
		return nil, errors.New("the trace has no solve")
	}
	return calls, lines.Err()
}

func parseCall(fields []string) (call, error) {
	c, numbers := call{function: function(fields[0])}, fields[1:]
	switch c.function {
	case assume, val, failed:
	case add:
		if fields[len(fields)-1] != "0" {
			return c, errors.New("the clause does not end with 0")
		}
		numbers = numbers[:len(numbers)-1]
	case solve:
		if len(numbers) > 0 {
			return c, errors.New("solve takes no literals")
		}
	default:
		return c, fmt.Errorf("%.40q is none of add, assume, solve, val and failed", fields[0])
	}
	for _, word := range numbers {
		l, err := strconv.Atoi(word)
		if err != nil || l == 0 || l > maxVariable || l < -maxVariable {
			return c, fmt.Errorf("%.40q is no literal of a variable from 1 to %d", word, maxVariable)
		}
		c.lits = append(c.lits, cnf.Lit(l))
	}
	return c, nil
}
