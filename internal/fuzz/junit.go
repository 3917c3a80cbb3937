package fuzz

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/text/printable"
)

// These types are the part of JUnit's XML format that CI services read.
type (
	junitSuite struct {
		XMLName  xml.Name    `xml:"testsuite"`
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Errors   int         `xml:"errors,attr"`
		Skipped  int         `xml:"skipped,attr"`
		Cases    []junitCase `xml:"testcase"`
		Output   string      `xml:"system-out,omitempty"`
	}
	junitCase struct {
		Name      string        `xml:"name,attr"`
		ClassName string        `xml:"classname,attr"`
		Failure   *junitMessage `xml:"failure"`
		Error     *junitMessage `xml:"error"`
		Skipped   *junitMessage `xml:"skipped"`
		Output    string        `xml:"system-out,omitempty"`
	}
	junitMessage struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
)

// JUnit writes r for a CI service, with one test case for each family of a campaign, or for each input of a replay.
func (r Report) JUnit(w io.Writer) error {
	suite := junitSuite{Name: printable.Line("queens check " + r.Engine), Output: printable.Lines(strings.Join(r.Unchecked, "\n"))}
	for _, family := range r.Families {
		suite.add(r.familyCase(family))
	}
	for _, replayed := range r.Replays {
		suite.add(replayCase(replayed))
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

func (s *junitSuite) add(c junitCase) {
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}

// familyCase passes only a family that has been tested. Any other is skipped, so that no dashboard shows it green.
func (r Report) familyCase(t Tally) junitCase {
	c := junitCase{Name: t.Family, ClassName: "queens.check", Output: strings.Join(t.summary(), "\n")}
	var details strings.Builder
	for _, found := range r.Faults {
		if found.Family != t.Family {
			continue
		}
		if c.Failure == nil {
			c.Failure = &junitMessage{Message: found.Headline(), Type: string(found.Kind)}
		}
		_ = found.Text(&details) // a Builder takes all
		c.Failure.Text = details.String()
	}
	switch {
	case c.Failure != nil:
	case t.Faulty > 0:
		c.Failure = &junitMessage{Message: plural(t.Faulty, "case") + " failed with a fault that another family has shown first."}
	case t.Cases == 0:
		c.Skipped = &junitMessage{Message: "No case of this family was answered."}
	case r.Verdict == run.Unchecked:
		c.Skipped = &junitMessage{Message: "Too little could be checked."}
	}
	return c
}

func replayCase(r Replayed) junitCase {
	c := junitCase{Name: printable.Line(r.Name), ClassName: "queens.replay"}
	message := &junitMessage{Message: printable.Line(r.Detail)}
	switch {
	case r.Verdict == run.Agree:
		c.Output = message.Message
	case r.Verdict.Fault():
		message.Type, message.Text = string(r.found.Kind), printable.Line(r.found.Replay)
		c.Failure = message
	case r.Verdict == run.Setup:
		c.Error = message
	default:
		c.Skipped = message
	}
	return c
}
