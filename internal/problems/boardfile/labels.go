package boardfile

import (
	"regexp"
	"strings"
	"unicode"
)

// labels says where the rows of a grid have their numbers or letters.
type labels uint8

const (
	unlabelled labels = iota
	labelledLeft
	labelledBothSides
)

const noLabel = -1

var leftLabel = regexp.MustCompile(`^[|\s]*["*]*([0-9]{1,4}|[A-Za-z])["*]*(?:[.)] | *[,;:|\t]| |\[)`)

// cut returns the label of a row, where a letter counts as its place in the
// alphabet, and the text of its squares.
func (at labels) cut(text string) (label int, rest string) {
	if at == unlabelled {
		return noLabel, text
	}
	match := leftLabel.FindStringSubmatch(text)
	if match == nil {
		return noLabel, text
	}
	rest = text[len(match[0]):]
	if at == labelledBothSides {
		var found bool
		if rest, found = strings.CutSuffix(strings.TrimRight(rest, padding+"|"), match[1]); !found {
			return noLabel, text
		}
		rest = withoutLastSeparator(rest)
	} else if strings.HasSuffix(match[0], "|") {
		rest = withoutLastSeparator(rest) // the border on the right
	}
	return labelNumber(match[1]), rest
}

func withoutLastSeparator(text string) string {
	text = strings.TrimRight(text, ` "`)
	if text != "" && strings.ContainsAny(text[len(text)-1:], separators) {
		return text[:len(text)-1]
	}
	return text
}

func labelNumber(label string) int {
	if isDigits(label) {
		return atoi(label)
	}
	return int(unicode.ToLower(rune(label[0])) - 'a')
}

// tensIndent is the room that the first ten columns take in a line of tens.
var tensIndent = strings.Repeat(" ", 20)

// isColumnLabels reports whether text numbers or letters the columns. Above
// ten of them, the tens may have a line of their own.
func isColumnLabels(text string) bool {
	if strings.HasPrefix(text, tensIndent) && strings.Trim(text, " 123456789") == "" {
		return true
	}
	if strings.ContainsAny(text, ".-_") {
		return false
	}
	fields := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(fields) == 1 {
		fields = strings.Split(fields[0], "")
	}
	numbers := make([]int, len(fields))
	for i, field := range fields {
		if len(field) > 1 && !isDigits(field) {
			return false
		}
		if numbers[i] = labelNumber(field); i > 0 && numbers[i-1] >= 9 && numbers[i] == (numbers[i-1]+1)%10 {
			numbers[i] = numbers[i-1] + 1
		}
	}
	return isRun(numbers)
}

// checkLabels makes sure that no row is missing or out of its place.
func checkLabels(rows []row) error {
	for i := 1; i < len(rows) && rows[0].label != noLabel; i++ {
		if step := rows[1].label - rows[0].label; step*step != 1 || rows[i].label != rows[i-1].label+step {
			return errorAt(rows[i].line, "the label of this row does not follow that of the row above")
		}
	}
	return nil
}
