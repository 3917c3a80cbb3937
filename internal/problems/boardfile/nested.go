package boardfile

import (
	"regexp"
	"slices"
	"strings"
)

// nestedStart begins a list of lists or of strings, or one that spans lines.
var nestedStart = regexp.MustCompile(`\[\s*([\[("']|$)`)

// wholeFloat is how NumPy prints a whole number by default, as in [0. 1. 0.].
var wholeFloat = regexp.MustCompile(`([0-9])\.0?([\s,\]]|$)`)

// An unnester lays out the lists of JSON, Python and NumPy as plain lines: a
// board or a row on each, and a blank line after a list of rows. Text outside
// such lists passes unchanged.
type unnester struct {
	each func(line) error

	open   []int    // the line of each bracket that is open
	items  []string // of the innermost list
	quoted bool
	pairs  line // those of the list around it, so far
}

func (u *unnester) take(l line) (err error) {
	if len(u.open) == 0 && !strings.Contains(l.text, "[") {
		return u.each(l)
	}
	for rest := wholeFloat.ReplaceAllString(l.text, "$1$2"); rest != "" && err == nil; {
		if len(u.open) > 0 {
			rest, err = u.token(l.number, rest)
			continue
		}
		before := rest
		if start := nestedStart.FindStringIndex(rest); start != nil {
			before, rest = rest[:start[0]], rest[start[0]+1:]
			u.open = append(u.open, l.number)
		} else {
			rest = ""
		}
		if !isBlank(before) {
			err = u.each(line{l.number, before})
		}
	}
	return err
}

// token takes the first bracket, item or separator of text.
func (u *unnester) token(number int, text string) (rest string, err error) {
	switch rest = text[1:]; text[0] {
	case ' ', '\t', ',', ';':
	case '[', '(':
		if len(u.items) > 0 || len(u.open) == maxListNesting {
			return "", errorAt(number, "a list holds both items and lists, or is nested deeper than the limit of %d", maxListNesting)
		}
		u.open = append(u.open, number)
	case ']', ')':
		err = u.close()
	case '{':
		err = errorAt(number, "JSON objects are not read as boards: %s", someNotations)
	case '"', '\'':
		var item string
		item, rest, _ = strings.Cut(rest, text[:1])
		u.items, u.quoted = append(u.items, item), true
	default:
		end := strings.IndexAny(text, " \t,;[]()")
		if end < 0 {
			end = len(text)
		}
		u.items, rest = append(u.items, text[:end]), text[end:]
	}
	return rest, err
}

func (u *unnester) close() error {
	number, items, quoted := u.open[len(u.open)-1], u.items, u.quoted
	u.open, u.items, u.quoted = u.open[:len(u.open)-1], u.items[:0], false
	if len(items) == 2 && !quoted && len(u.open) > 0 {
		if u.pairs.text == "" {
			u.pairs.number = number
		}
		u.pairs.text += "(" + items[0] + "," + items[1] + ")"
		return nil
	}
	var texts []string
	switch {
	case len(items) == 0:
		texts = []string{""}
	case !quoted:
		texts = []string{strings.Join(items, " ")}
	case !slices.ContainsFunc(items, isRowOrBoard):
		texts = []string{strings.Join(items, ",")}
	default:
		texts = append(items, "")
	}
	if pairs := u.pairs; pairs.text != "" {
		u.pairs = line{}
		if err := u.each(pairs); err != nil {
			return err
		}
	}
	for _, text := range texts {
		if err := u.each(line{number, text}); err != nil {
			return err
		}
	}
	return nil
}

var oneSquare = regexp.MustCompile(`^(.?|[a-z]?[0-9]{1,2})$`)

func isRowOrBoard(item string) bool { return !oneSquare.MatchString(item) }

func (u *unnester) finish() error {
	if len(u.open) > 0 {
		return errorAt(u.open[0], "the file is cut short: the list that begins here is never closed")
	}
	return nil
}
