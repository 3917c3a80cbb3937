package boardfile

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
)

// A Kind is one of CSPLib's three families of instances.
type Kind string

// The kinds.
const (
	Completion Kind = "completion" // given queens, problem 79
	Blocked    Kind = "blocked"    // blocked squares, problem 80
	Diagonals  Kind = "diagonals"  // excluded diagonals, problem 79
)

// The number of the first row and column, in which the two problems differ.
const (
	initOrigin   = 0
	blocksOrigin = 1
)

var (
	paramStatement = regexp.MustCompile(`(?i)^(letting\s|language\s+essence|(n\s*=.*\b)?(init|blocks|numdiags|diags)\s*=)`)
	sizeParameter  = regexp.MustCompile(`(?i)^n\s*=`)
)

// hasStatement reports whether s has a statement and no row of a grid, whose
// title may be anything.
func hasStatement(s source, statement *regexp.Regexp) (found bool) {
	for l := range s.written() {
		text := strings.TrimSpace(strings.ReplaceAll(l.text[:min(len(l.text), 200)], "\u00a0", " "))
		if text == "" || text[0] == '[' {
			continue
		}
		if isSureRow(text, 0) {
			return false
		}
		found = found || statement.MatchString(text)
	}
	return found
}

// A pair is an item of a list, such as [4, 1].
type pair struct{ a, b, line int }

// A value is the right side of a statement: a number or a list.
type value struct {
	line   int // 0 if the file has no such statement
	number int
	pairs  []pair
}

// parameters are the statements of a file, in whatever order they came.
type parameters struct{ n, init, blocks, numdiags, diags value }

func parseParam(text string) (instance, error) {
	var p parameters
	s := newScanner(text)
	for s.token != "" {
		if err := p.statement(s); err != nil {
			return instance{}, err
		}
	}
	return p.instance()
}

func (p *parameters) statement(s *scanner) error {
	if s.accept("language") {
		return parseLanguage(s)
	}
	s.accept("letting")
	name, line := strings.ToLower(s.token), s.line
	v := map[string]*value{"n": &p.n, "init": &p.init, "blocks": &p.blocks, "numdiags": &p.numdiags, "diags": &p.diags}[name]
	if v == nil {
		return s.unexpected("one of the parameters n, init, blocks, numdiags and diags")
	}
	if v.line != 0 {
		return errorAt(line, "%s was already given on line %d", name, v.line)
	}
	s.next()
	if !s.accept("=") && !s.accept("be") {
		return s.unexpected(`"=" or "be"`)
	}
	var err error
	v.line = line
	if v == &p.n || v == &p.numdiags {
		v.number, err = parseNumber(s)
	} else {
		v.pairs, err = parseList(s)
	}
	s.accept(";")
	return err
}

// parseLanguage reads the rest of "language ESSENCE' 1.0".
func parseLanguage(s *scanner) error {
	if !s.accept("essence") {
		return s.unexpected("the language Essence")
	}
	_ = s.accept("'") || s.accept("’") || s.accept("prime")
	if strings.IndexAny(s.token, digits) == 0 {
		s.next()
	}
	return nil
}

func parseNumber(s *scanner) (int, error) {
	number, err := strconv.Atoi(s.token)
	if errors.Is(err, strconv.ErrRange) {
		return 0, errorAt(s.line, "the number %.40s is too large", s.token)
	}
	if err != nil {
		return 0, s.unexpected("a whole number")
	}
	s.next()
	return number, nil
}

func parseList(s *scanner) ([]pair, error) {
	if !s.accept("[") {
		return nil, s.unexpected("a list such as [[4, 1], [3, 3]]")
	}
	var pairs []pair
	for s.token != "]" && s.token != ";" {
		item, err := parsePair(s)
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, item)
		if len(pairs) > maxConstraints {
			return nil, lineError{s.line, errTooManyConstraints}
		}
		if !s.accept(",") {
			break
		}
	}
	return pairs, closeList(s, `"," or "]"`)
}

func parsePair(s *scanner) (item pair, err error) {
	item.line = s.line
	if !s.accept("[") {
		return item, s.unexpected(`a pair such as [4, 1], or "]"`)
	}
	if s.token == "[" {
		return item, errorAt(s.line, "lists are nested deeper than the limit of %d", maxNesting)
	}
	if item.a, err = parseNumber(s); err != nil {
		return item, err
	}
	if !s.accept(",") {
		return item, s.unexpected(`"," and the pair's second number`)
	}
	if item.b, err = parseNumber(s); err != nil {
		return item, err
	}
	s.accept(",")
	return item, closeList(s, `"]" after the pair's two numbers`)
}

// closeList reads the "]", and before it the index range that Conjure and
// Savile Row write, as in [4, 1; int(1..2)].
func closeList(s *scanner, expected string) error {
	if s.accept(";") {
		if !s.accept("int") || !s.accept("(") {
			return s.unexpected("an index range such as int(1..2)")
		}
		if s.token != ")" {
			s.next()
		}
		if !s.accept(")") {
			return s.unexpected(`")"`)
		}
	}
	if !s.accept("]") {
		return s.unexpected(expected)
	}
	return nil
}

func (p *parameters) instance() (in instance, err error) {
	if p.n.line == 0 {
		return in, errors.New("the board size n is not given")
	}
	in.n, in.listsDiagonals = p.n.number, p.diags.line != 0
	if in.n < 1 || in.n > board.MaxSize {
		return in, errorAt(p.n.line, "board size %d is not between 1 and %d", in.n, board.MaxSize)
	}
	if p.numdiags.line != 0 && p.numdiags.number != len(p.diags.pairs) {
		return in, errorAt(p.numdiags.line, "numdiags is %d, but diags lists %d", p.numdiags.number, len(p.diags.pairs))
	}
	if in.Queens, err = squaresOf("init", p.init.pairs, initOrigin, in.n); err != nil {
		return in, err
	}
	if in.Blocked, err = squaresOf("blocks", p.blocks.pairs, blocksOrigin, in.n); err != nil {
		return in, err
	}
	in.Excluded, err = diagonalsOf(p.diags.pairs, in.n)
	return in, err
}

func squaresOf(list string, pairs []pair, origin, n int) ([]board.Square, error) {
	squares := make([]board.Square, len(pairs))
	for i, p := range pairs {
		if min(p.a, p.b) < origin || max(p.a, p.b) >= origin+n {
			return nil, errorAt(p.line, "[%d, %d] is off the board: in %s, rows and columns count from %d to %d", p.a, p.b, list, origin, origin+n-1)
		}
		squares[i] = board.Square{Row: p.a - origin, Col: p.b - origin}
	}
	return squares, nil
}

func diagonalsOf(pairs []pair, n int) ([]board.Diagonal, error) {
	diagonals := make([]board.Diagonal, len(pairs))
	for i, p := range pairs {
		if p.a < 0 || p.a > 2*n-2 || p.b < 0 || p.b > 1 {
			return nil, errorAt(p.line, "[%d, %d] is no diagonal: expected an index from 0 to %d, then 0 or 1", p.a, p.b, 2*n-2)
		}
		diagonals[i] = board.Diagonal{Index: p.a, Direction: board.Direction(p.b)}
	}
	return diagonals, nil
}
