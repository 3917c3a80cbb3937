package boardfile

import (
	"maps"
	"slices"
	"strings"
)

// The marks that mean the same in every grid.
const (
	queenMarks   = "Qq♕♛"
	blockedMarks = "Xx×✗"
	openMarks    = ".·*•□-_0"
	one          = '1' // a queen among zeros or empty cells
	emptyCell    = ' ' // nothing between two separators
)

const gridLegend = "a grid has Q for a queen, x for a blocked square and . for an open one"

func isQueen(mark rune) bool   { return strings.ContainsRune(queenMarks, mark) }
func isBlocked(mark rune) bool { return strings.ContainsRune(blockedMarks, mark) }
func isMarked(mark rune) bool  { return mark != emptyCell }

func isKnown(mark rune) bool {
	return strings.ContainsRune(queenMarks+blockedMarks+openMarks+string(one)+string(emptyCell), mark)
}

// queenOfSolution returns the marks of the queens in a grid that should be a
// solution: Q if there are N of it, or else the one mark that stands N times.
// It returns "" if there is no such mark, and then the marks must be known ones.
func queenOfSolution(rows []row) string {
	counts, queens := make(map[rune]int), 0
	for _, r := range rows {
		queens += r.count(isQueen)
		for _, mark := range r.cells {
			counts[mark]++
		}
	}
	if queens == len(rows) {
		return queenMarks
	}
	maps.DeleteFunc(counts, func(mark rune, count int) bool { return count != len(rows) || mark == emptyCell })
	if queens > 0 || len(counts) != 1 || len(rows) < 3 {
		return ""
	}
	return string(slices.Collect(maps.Keys(counts)))
}

// checkMarks refuses an unknown mark, and two marks of which one may mean something else.
func checkMarks(rows []row) error {
	var seen []rune
	for _, r := range rows {
		for _, mark := range r.cells {
			if slices.Contains(seen, mark) {
				continue
			}
			if !isKnown(mark) {
				return errorAt(r.number, "%q is not a square: %s", mark, gridLegend)
			}
			if i := slices.IndexFunc(seen, func(other rune) bool { return clash(mark, other) || clash(other, mark) }); i >= 0 {
				return errorAt(r.number, "the grid mixes %s and %s, so it is ambiguous: %s", markName(seen[i]), markName(mark), gridLegend)
			}
			seen = append(seen, mark)
		}
	}
	return nil
}

func clash(a, b rune) bool {
	isOpen := strings.ContainsRune(openMarks, b)
	switch a {
	case one:
		return isQueen(b) || isOpen && b != '0'
	case emptyCell: // Beside empty cells, these are often queens.
		return b == '*' || b == '•'
	case '.', '·':
		return isOpen && b != '.' && b != '·'
	}
	return isOpen && strings.ContainsRune(openMarks, a) && b != '.' && b != '·'
}

func markName(mark rune) string {
	if mark == emptyCell {
		return "empty cells"
	}
	return string(mark)
}
