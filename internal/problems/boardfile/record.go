package boardfile

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A record is a line taken apart into its integers and its other words.
type record struct {
	line
	label   []string // the words before the board, as in "Solution 3:" or "q ="
	numbers []int
	words   []string // the other words after the label, and marks such as / and =
	inner   []string // those of the words that stand between two numbers
	files   []int    // the letter before each number that has one, as in b4, counted from 0
	digits  string   // the only number as it is written, if there is just one
}

func newRecord(l line) record {
	label, rest := cutLabel(l.text)
	r := scan(rest)
	r.line, r.label = l, scan(label).words
	return r
}

// cutLabel cuts off "Solution 3:", "q =" or "3.". A mark that stands several
// times ends no label, as in "row_1 = 2, row_2 = 4".
func cutLabel(text string) (label, rest string) {
	end := 0
	for _, mark := range []string{":", "=", ">"} {
		if strings.Count(text, mark) == 1 {
			end = max(end, strings.Index(text, mark)+1)
		}
	}
	if end == 0 {
		end = len(ordinal.FindString(text))
	}
	if before := scan(text[:end]); len(before.numbers) > max(1, len(before.words)) {
		return "", text // The mark is a slip within a board.
	}
	return text[:end], text[end:]
}

var ordinal = regexp.MustCompile(`^"?\s*[0-9]+[.)]\s`)

// punctuation may stand around and between the numbers of any board.
const punctuation = `,;|.[](){}"'_`

// scan sorts text into integers and words.
func scan(text string) (r record) {
	pending := 0 // the words since the last number
	for at := 0; at < len(text); {
		token := nextToken(text, at)
		at += len(token)
		first, _ := utf8.DecodeRuneInString(token)
		number, isInteger := wholeNumber(token)
		switch {
		case unicode.IsSpace(first) || strings.ContainsRune(punctuation, first):
		case !isInteger:
			r.words, pending = append(r.words, strings.ToLower(token)), pending+1
		default:
			if file, ok := fileBefore(text[:at-len(token)]); ok {
				r.files = append(r.files, file)
			}
			if len(r.numbers) > 0 {
				r.inner = append(r.inner, r.words[len(r.words)-pending:]...)
			}
			r.numbers, r.digits, pending = append(r.numbers, number), token, 0
		}
	}
	return r
}

// nextToken returns the word, the number or the one other character at text[at:].
// Digits that letters follow belong to a word, as in "array1d" or "0.25s".
func nextToken(text string, at int) string {
	rest := text[at:]
	first, width := utf8.DecodeRuneInString(rest)
	startsNumber := unicode.IsDigit(first)
	if first == '-' && len(rest) > 1 && isDigits(rest[1:2]) { // In 1-2 it is a dash, and no sign.
		startsNumber = at == 0 || strings.ContainsRune(" \t,;([", rune(text[at-1]))
	}
	if !startsNumber && !unicode.IsLetter(first) {
		return rest[:width]
	}
	if startsNumber {
		width += len(strings.TrimRight(prefixOf(rest[width:], digits+"."), "."))
		width += len(exponent(rest[width:]))
	}
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest[width:], unicode.IsLetter))]
}

func prefixOf(text, chars string) string { return text[:len(text)-len(strings.TrimLeft(text, chars))] }

func exponent(text string) string {
	if !strings.HasPrefix(text, "e+") && !strings.HasPrefix(text, "e-") {
		return ""
	}
	return text[:2+len(prefixOf(text[2:], digits))]
}

// wholeNumber also reads 3.0 and 3.00e+00, as pandas and NumPy save a 3.
func wholeNumber(token string) (int, bool) {
	if !isDigits(token[len(token)-1:]) {
		return 0, false
	}
	number, err := strconv.ParseFloat(token, 64)
	return int(number), err == nil && number == math.Trunc(number) && math.Abs(number) <= 1e15
}

// fileBefore returns the file of a chess square such as b4 or Qb4, if text ends in its letter.
func fileBefore(text string) (int, bool) {
	letters := strings.ToLower(text[len(strings.TrimRightFunc(text, unicode.IsLetter)):])
	if len(letters) == 2 {
		letters = strings.TrimPrefix(letters, "q")
	}
	if len(letters) != 1 {
		return 0, false
	}
	return int(letters[0] - 'a'), true
}

func (r record) isChess() bool { return len(r.files) > 0 && len(r.files) == len(r.numbers) }

// vocabulary returns the words around the board. The letters of chess squares are part of the board.
func (r record) vocabulary() []string {
	if r.isChess() {
		return slices.DeleteFunc(slices.Clone(r.words), func(word string) bool { _, isFile := fileBefore(word); return isFile })
	}
	return r.words
}

// isProse reports whether the numbers stand in a sentence. Between the numbers
// of a board, each word repeats, as in "queen(1,2) queen(2,4)".
func (r record) isProse() bool {
	counts := make(map[string]int)
	for _, word := range r.inner {
		counts[word]++
	}
	return !r.isChess() && slices.Contains(slices.Collect(maps.Values(counts)), 1)
}

// eachRecord hands on the records of s. Consecutive lines that have one square
// each, among the same words, become one record of up to n squares.
func (s source) eachRecord(n int, each func(record) error) error {
	var singles []string
	var first record // of those lines
	flush := func() error {
		if len(singles) == 0 {
			return nil
		}
		joined := line{first.number, strings.Join(singles, " , ")}
		singles = nil
		return each(newRecord(joined))
	}
	err := s.eachLine(func(l line) error {
		r := scan(l.text)
		isSingle := (r.isChess() && len(r.numbers) == 1 || !r.isChess() && len(r.numbers) == 2) && !isSureRow(l.text, n)
		if !isSingle || len(singles) == n || !slices.Equal(r.vocabulary(), first.vocabulary()) {
			if err := flush(); err != nil {
				return err
			}
		}
		if !isSingle {
			return each(newRecord(l))
		}
		if len(singles) == 0 {
			first = r
			first.line = l
		}
		singles = append(singles, l.text)
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// isRun reports whether there are three numbers or more, which count up or down.
func isRun(numbers []int) bool {
	for i := 1; i < len(numbers); i++ {
		if step := numbers[1] - numbers[0]; step*step != 1 || numbers[i] != numbers[i-1]+step {
			return false
		}
	}
	return len(numbers) > 2
}
