package boardfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
)

var (
	numeric       = regexp.MustCompile(`^[-+−]?[0-9]([-+0-9.,:_ xX×eE–…]*[0-9.])?$`)
	rangeOfDigits = regexp.MustCompile(`^([0-9]+)(?:\.\.([0-9]+))?$`)
)

// looksNumeric reports whether text is a size or range, or a mistyped one.
func looksNumeric(text string) bool { return len(text) < 100 && numeric.MatchString(text) }

// A span is the numbers from first to last, both included.
type span struct{ first, last int }

// parseSpan reads "5" or "4..12", within least and most. Errors speak of a noun.
func parseSpan(text, noun string, least, most int) (span, error) {
	match := rangeOfDigits.FindStringSubmatch(text)
	if match == nil {
		return span{}, fmt.Errorf("%q is not a %s: write a whole number from %d up, such as 8, or a range such as 4..12", text, noun, least)
	}
	if match[2] == "" {
		match[2] = match[1]
	}
	var ends [2]int
	for i, written := range match[1:] {
		end, err := strconv.Atoi(written)
		if err != nil || end < least || end > most {
			return span{}, fmt.Errorf("%s %s is not between %d and %d", noun, written, least, most)
		}
		ends[i] = end
	}
	s := span{ends[0], ends[1]}
	if s.first > s.last {
		return span{}, fmt.Errorf("the range %s runs backwards: write %d..%d", text, s.last, s.first)
	}
	if s.last-s.first >= maxRange {
		return span{}, fmt.Errorf("the range %s is longer than the limit of %d numbers", text, maxRange)
	}
	return s, nil
}

func parseSizes(text string) (span, error) { return parseSpan(text, "board size", 1, board.MaxSize) }

func parseSize(text string) (int, error) {
	if !isDigits(text) {
		return 0, fmt.Errorf("%q is not a board size: write one whole number from 1 up, such as 8", text)
	}
	sizes, err := parseSizes(text)
	return sizes.first, err
}

func isDigits(text string) bool { return text != "" && strings.TrimLeft(text, digits) == "" }

const digits = "0123456789"

// plural returns, for example, "1 row" or "3 rows".
func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
