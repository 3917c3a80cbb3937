package boardfile

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"queens.test/queens.git/board"
)

// columns has a board on each line, as the column of each row's queen:
// "1 3 0 2", "[2, 4, 1, 3]" or "2413".
type columns struct{}

func (columns) String() string { return "columns" }

func (columns) fits(text string) bool {
	numbers, other := splitNumbers(withoutLabel(text))
	if len(numbers) == 1 && len(other) == 0 {
		numbers = digitsOf(withoutLabel(text))
	}
	return len(numbers) > 2 && len(other) == 0 && isPermutation(numbers)
}

func (columns) read(s source, n int, to receiver) error {
	var alone []line // numbers that are no board
	var heading *line
	count := 0
	err := s.eachLine(func(l line) error {
		text := withoutLabel(l.text)
		labelled := text != l.text
		numbers, other := splitNumbers(text)
		if len(numbers) == 1 && len(other) == 0 {
			if digits := digitsOf(text); len(digits) == n && (!labelled || n > 2 && isPermutation(digits)) {
				numbers = digits
			} else if !labelled && numbers[0] != count+1 {
				alone = append(alone, l)
			}
		}
		switch {
		case len(numbers) <= len(other), labelled && len(numbers) < 3, len(numbers) == 1 && n != 1:
			return to.title(l)
		case len(other) > 0:
			return errorAt(l.number, "%.40q is no column: %s", other[0], someNotations)
		case heading != nil:
			return errMayBeHeading(heading.number)
		case count == 0 && isRun(numbers) && strings.ContainsAny(text, ",;\t") && !strings.ContainsAny(text, "[("):
			heading = &l
			return nil
		}
		count++
		return to.board(columnSketch(l.number, numbers))
	})
	if err == nil && heading != nil {
		numbers, _ := splitNumbers(withoutLabel(heading.text))
		return to.board(columnSketch(heading.number, numbers))
	}
	for _, l := range alone {
		if numbers, _ := splitNumbers(l.text); err == nil && numbers[0] != n && numbers[0] != count {
			return errorAt(l.number, "%.40q is not a board of size %d, nor the size or the number of boards", l.text, n)
		}
	}
	return err
}

func errMayBeHeading(line int) error {
	return errorAt(line, "this line may be a board or a table's heading: put # before a heading")
}

func columnSketch(line int, cols []int) sketch {
	return sketch{line: line, size: len(cols), numbering: zeroOrOne, queens: board.Solution(cols).Queens()}
}

const labelEnds = ":=>"

var ordinal = regexp.MustCompile(`^"?\s*[0-9]+[.)]\s`)

// withoutLabel cuts off "Solution 3:", "q =" or "3.".
func withoutLabel(text string) string {
	if end := strings.LastIndexAny(text, labelEnds); end >= 0 {
		start := strings.LastIndexAny(text[:end], labelEnds) + 1
		if numbers, other := splitNumbers(text[start:end]); len(numbers) > len(other)+1 {
			return text[start:] // the mark is a slip in a board
		}
		return text[end+1:]
	}
	return text[len(ordinal.FindString(text)):]
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;|[](){}"'`, r)
}

// splitNumbers sorts the words of text into whole numbers and others.
func splitNumbers(text string) (numbers []int, other []string) {
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		if number, ok := wholeNumber(field); ok {
			numbers = append(numbers, number)
		} else if field != "." { // which ends a Prolog answer
			other = append(other, field)
		}
	}
	return numbers, other
}

// wholeNumber also reads 3.0 and 3.00e+00, as pandas and NumPy save a 3.
func wholeNumber(text string) (int, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return int(number), err == nil && number == math.Trunc(number) && math.Abs(number) <= 1e15
}

// digitsOf returns the digits of a number that stands alone, or nil.
func digitsOf(text string) (digits []int) {
	if text = strings.TrimFunc(text, isSeparator); !isDigits(text) {
		return nil
	}
	for _, digit := range text {
		digits = append(digits, int(digit-'0'))
	}
	return digits
}

// isRun reports whether there are three numbers or more, which count up or down.
func isRun(numbers []int) bool {
	if len(numbers) > 2 && numbers[0] > numbers[1] {
		numbers = slices.Clone(numbers)
		slices.Reverse(numbers)
	}
	for i, number := range numbers {
		if number != numbers[0]+i {
			return false
		}
	}
	return len(numbers) > 2
}
