package boardfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var leftLabel = regexp.MustCompile(`^[|\s]*["*]*([0-9]{1,4}|[A-Za-z])["*]*(?:[.)] | *[,;:|\t]| |\[)`)

// cutRowLabel returns the number or letter at the left of a row, and the row
// without it. With bothSides, the row must end in the same label.
func cutRowLabel(r row, bothSides bool) (label int, rest row, ok bool) {
	match := leftLabel.FindStringSubmatch(r.text)
	if match == nil {
		return 0, r, false
	}
	text, ok := r.text[len(match[0]):], true
	if bothSides {
		text, ok = strings.CutSuffix(strings.TrimRight(text, padding+"|"), match[1])
	}
	if bothSides || strings.HasSuffix(match[0], "|") { // A box has a border on the right.
		text = withoutLastSeparator(text)
	}
	return labelNumber(match[1]), scanRow(line{r.number, text}), ok
}

// withoutLabels cuts off the labels of a grid, if it is too wide to be square
// and its rows start with labels that differ.
func withoutLabels(rows []row) ([]row, error) {
	if len(rows[0].cells) <= len(rows) {
		return rows, nil
	}
	for _, bothSides := range []bool{true, false} {
		var labels []int
		var bare []row
		for _, r := range rows {
			if label, rest, ok := cutRowLabel(r, bothSides); ok {
				labels, bare = append(labels, label), append(bare, rest)
			}
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(labels))); len(bare) < len(rows) || len(distinct) < min(3, len(rows)) {
			continue
		}
		for i := 1; i < len(rows); i++ {
			if step := labels[1] - labels[0]; step*step != 1 || labels[i] != labels[i-1]+step {
				return nil, errorAt(rows[i].number, "the label of this row does not follow that of the row above")
			}
		}
		return bare, nil
	}
	return rows, nil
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
		numbers[i] = labelNumber(field)
		if i > 0 && numbers[i-1] >= 9 && numbers[i] == (numbers[i-1]+1)%10 {
			numbers[i] = numbers[i-1] + 1
		}
	}
	return isRun(numbers)
}
