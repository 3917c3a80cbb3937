package boardfile

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
)

var (
	numeric       = regexp.MustCompile(`^[-+−]?[0-9]([-+0-9.,:_ xX×eE–…]*[0-9.])?$`)
	rangeOfDigits = regexp.MustCompile(`^([0-9]+)(?:\.\.([0-9]+)(?::([0-9]+))?)?$`)
)

// looksNumeric reports whether text is a size or range, or a mistyped one.
func looksNumeric(text string) bool { return len(text) < 100 && numeric.MatchString(text) }

// A span is the numbers from first to last, both included, in steps.
type span struct{ first, last, step int }

// parseSpan reads "5", "4..12" or "20..100:20", within least and most. Errors speak of a noun.
func parseSpan(text, noun string, least, most int) (span, error) {
	match := rangeOfDigits.FindStringSubmatch(text)
	if match == nil {
		return span{}, fmt.Errorf("%q is not a %s: write a whole number from %d up, such as 8, or a range such as 4..12 or 20..100:20", text, noun, least)
	}
	if match[2] == "" {
		match[2] = match[1]
	}
	var ends [2]int
	for i, written := range match[1:3] {
		end, err := strconv.Atoi(written)
		if err != nil || end < least || end > most {
			return span{}, fmt.Errorf("%s %s is not between %d and %d", noun, written, least, most)
		}
		ends[i] = end
	}
	step, err := strconv.Atoi(cmp.Or(match[3], "1"))
	if err != nil || step < 1 || step > most {
		return span{}, fmt.Errorf("the step of the range %s is not between 1 and %d", text, most)
	}
	s := span{ends[0], ends[1], step}
	if s.first > s.last {
		return span{}, fmt.Errorf("the range %s runs backwards: write %d..%d", text, s.last, s.first)
	}
	s.last -= (s.last - s.first) % step
	if (s.last-s.first)/step >= maxRange {
		return span{}, fmt.Errorf("the range %s is longer than the limit of %d numbers", text, maxRange)
	}
	return s, nil
}

func parseSizes(text string) (span, error) { return parseSpan(text, "board size", 1, board.MaxSize) }

// Sizes returns the board sizes of "8", "4..12" or "20..100:20".
func Sizes(text string) (sizes []int, err error) {
	s, err := parseSizes(text)
	for n := s.first; err == nil && n <= s.last; n += s.step {
		sizes = append(sizes, n)
	}
	return sizes, err
}

func parseSize(text string) (int, error) {
	if !isDigits(text) {
		return 0, fmt.Errorf("%q is not a board size: write one whole number from 1 up, such as 8", text)
	}
	sizes, err := parseSizes(text)
	return sizes.first, err
}

func isDigits(text string) bool { return text != "" && strings.TrimLeft(text, digits) == "" }

// atoi is for digits that a pattern has matched.
func atoi(text string) int {
	number, _ := strconv.Atoi(text)
	return number
}

const digits = "0123456789"
