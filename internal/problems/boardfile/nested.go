package boardfile

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	// nestedStart begins a list of lists or of strings, or a list that spans lines.
	nestedStart = regexp.MustCompile(`\[(\s*[\[("']|[^\]]*$)`)
	listToken   = regexp.MustCompile(`"[^"]*"|'[^']*'|[][(){]|[^][(){\s,;"']+`)
	// wholeFloat is how NumPy prints a whole number, as in [0. 1. 0.].
	wholeFloat = regexp.MustCompile(`^([0-9]+)\.0?$`)
	oneSquare  = regexp.MustCompile(`^(.?|[a-z]?[0-9]{1,2})$`)
)

// An unnester lays out the lists of JSON, Python and NumPy as plain lines: each
// innermost list becomes one. Text outside such lists passes unchanged.
type unnester struct {
	each func(line) error

	open    []int    // the line of each bracket that is open
	items   []string // of the innermost list
	areRows bool     // the items are strings that each hold a row or a board
}

func (u *unnester) take(l line) error {
	if len(u.open) == 0 && !strings.Contains(l.text, "[") {
		return u.each(l)
	}
	for rest := l.text; !isBlank(rest); {
		if len(u.open) == 0 {
			start := nestedStart.FindStringIndex(rest)
			if start == nil {
				return u.each(line{l.number, rest})
			}
			if before := rest[:start[0]]; !isBlank(before) {
				if err := u.each(line{l.number, before}); err != nil {
					return err
				}
			}
			rest = rest[start[0]:]
		}
		at := listToken.FindStringIndex(rest)
		if at == nil {
			return nil
		}
		if err := u.token(l.number, rest[at[0]:at[1]]); err != nil {
			return err
		}
		rest = rest[at[1]:]
	}
	return nil
}

func (u *unnester) token(number int, token string) error {
	switch token[0] {
	case '[', '(':
		if len(u.items) > 0 || len(u.open) == maxListNesting {
			return errorAt(number, "a list holds both items and lists, or is nested deeper than the limit of %d", maxListNesting)
		}
		u.open = append(u.open, number)
	case ']', ')':
		return u.close()
	case '{':
		return errorAt(number, "JSON objects are not read as boards: %s", someNotations)
	case '"', '\'':
		item := token[1 : len(token)-1]
		u.items, u.areRows = append(u.items, cmp.Or(strings.TrimSpace(item), ".")), u.areRows || !oneSquare.MatchString(item)
	default:
		u.items = append(u.items, wholeFloat.ReplaceAllString(token, "$1"))
	}
	return nil
}

func (u *unnester) close() error {
	number, texts := u.open[len(u.open)-1], []string{strings.Join(u.items, " ")}
	if u.areRows {
		texts = append(u.items, "")
	} else if len(u.items) == 2 && isDigits(u.items[0]) { // The brackets keep a pair from passing for a row of 0 and 1.
		texts[0] = "(" + texts[0] + ")"
	}
	u.open, u.items, u.areRows = u.open[:len(u.open)-1], nil, false
	return eachText(number, texts, u.each)
}

func (u *unnester) finish() error {
	if len(u.open) > 0 {
		return errorAt(u.open[0], "the file is cut short: the list that begins here is never closed")
	}
	return nil
}
