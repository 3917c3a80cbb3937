package boardfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A notation is a way to write boards. A file has one.
type notation interface {
	fmt.Stringer

	// fits reports whether a line is surely a board, or a row of one.
	fits(text string) bool

	// read hands on each board of a file, and each other line that may be a
	// title. The boards are meant to have size n. Only a grid needs to be told:
	// for the others, n may be 0.
	read(s source, n int, to receiver) error
}

// A receiver takes what a notation finds.
type receiver struct {
	board func(sketch) error
	title func(line) error
}

// notations are in the order that breaks a tie.
var notations = append([]notation{columns{}, pairs, chessSquares, fen{}}, grids()...)

const someNotations = "write a board as its columns (1 3 0 2), as pairs, as chess squares, in FEN or as a grid"

// How much of a file decides its notation.
const (
	maxVotes       = 200
	maxVotingLines = 10_000
	maxVotingBytes = 256 << 10
)

var errSeenEnough = errors.New("seen enough")

// notationOf returns the notation that fits most lines, or nil if none fits any.
func notationOf(s source) notation {
	votes, size := make([]int, len(notations)), 0
	_ = s.eachLine(func(l line) error { // reading will meet the same error
		for i, n := range notations {
			if n.fits(l.text) {
				votes[i]++
			}
		}
		if size += len(l.text); size > maxVotingBytes || l.number > maxVotingLines || slices.Max(votes) == maxVotes {
			return errSeenEnough
		}
		return nil
	})
	if most := slices.Max(votes); most > 0 {
		return notations[slices.Index(votes, most)]
	}
	return nil
}

var otherFormats = []struct {
	start  *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`^\s*<(\?xml|svg|!DOCTYPE|html)`), "this is SVG, XML or HTML, which is not read: " + someNotations},
	{regexp.MustCompile(`^%PDF-`), "this is PDF, which is not read: " + someNotations},
	{regexp.MustCompile(`(?m)^p\s+(inc)?cnf\b`), `this is a formula, not a problem or a board; "queens audit FILE" tells whether it is a right encoding`},
	{regexp.MustCompile(`(?m)^(v|SAT\n) *-?x?[0-9]+ +-?x?[0-9]`), `this is a SAT solver's output, not a board: "queens decode" turns it into boards`},
}

// refuseOtherFormat names a file that is often given in place of boards.
func refuseOtherFormat(s source) error {
	for _, format := range otherFormats {
		if format.start.MatchString(string(s[:min(len(s), 16<<10)])) {
			return errors.New(format.advice)
		}
	}
	return nil
}

var (
	word         = regexp.MustCompile(`\pL{3}`)
	anyNumber    = regexp.MustCompile(`\b[0-9]+\b`)
	mayHoldBoard = regexp.MustCompile(`[0-9]\D+[0-9]|[:=]\W*[0-9]{4}`)
)

// checkTitle refuses what may be a board, in another notation or among other
// text. To skip it would make a list look incomplete, or hide a false board.
func checkTitle(t line, own notation, n int) error {
	if isBlank(t.text) || word.MatchString(t.text) && !mayHoldBoard.MatchString(t.text) {
		return nil
	}
	if text := strings.Trim(withoutLabel(t.text), padding); !isDigits(text) || len(text) == n {
		for _, other := range notations {
			if other.fits(t.text) {
				return errorAt(t.number, "this line looks like %s, but the file is read as %s: write all boards in one way", other, own)
			}
		}
	}
	numbers, _ := splitNumbers(t.text)
	count := len(numbers)
	if !word.MatchString(t.text) && !strings.Contains(t.text, ":") { // which a time of day has
		count = len(anyNumber.FindAllString(t.text, -1))
	}
	if count >= max(n, smallestWhole) {
		return errorAt(t.number, "this line may be a board in a notation that is not read, or with other text: put # before such text")
	}
	return nil
}
