package boardfile

import (
	"fmt"
	"regexp"
	"strings"

	"queens.test/queens.git/board"
)

// fen is the Forsyth-Edwards notation of chess, at any size: "1Q2/3Q/Q3/2Q1".
type fen struct{}

var (
	fenPosition = regexp.MustCompile(`[0-9A-Za-z.]+(/[0-9A-Za-z.]+)+`)
	fenItem     = regexp.MustCompile(`[0-9]{1,9}|.`)
)

func (fen) String() string { return "FEN" }

func (fen) fits(text string) bool { return len(positionsIn(text)) > 0 }

// positionsIn leaves out paths and dates, which have slashes too.
func positionsIn(text string) (positions []string) {
	if !strings.Contains(text, "/") {
		return nil
	}
	for _, position := range fenPosition.FindAllString(text, -1) {
		if strings.Trim(strings.ToLower(position), digits+"/.kqrbnpx") != "" {
			continue
		}
		if _, err := parseFEN(position); err == nil && strings.Count(position, "/") > 1 || strings.ContainsAny(position, "Qq") {
			positions = append(positions, position)
		}
	}
	return positions
}

func (fen) read(s source, _ int, to receiver) error {
	return s.eachLine(func(l line) error {
		positions := positionsIn(l.text)
		if len(positions) == 0 && strings.Count(l.text, "/") > 2 && strings.ContainsAny(l.text, "Qq") && !word.MatchString(fenPosition.FindString(l.text)) {
			return errorAt(l.number, "%.40q is no position in FEN, such as 1Q2/3Q/Q3/2Q1", l.text)
		}
		if len(positions) == 0 {
			return to.title(l)
		}
		for _, position := range positions {
			found, err := parseFEN(position)
			if err != nil {
				return lineError{l.number, err}
			}
			found.line = l.number
			if err := to.board(found); err != nil {
				return err
			}
		}
		return nil
	})
}

func parseFEN(position string) (sketch, error) {
	ranks := strings.Split(position, "/")
	s := sketch{size: len(ranks)}
	for row, rank := range ranks {
		col := 0
		for _, item := range fenItem.FindAllString(rank, -1) {
			switch at := (board.Square{Row: row, Col: col}); {
			case isDigits(item):
				col += atoi(item) - 1
			case item == "Q" || item == "q":
				s.queens = append(s.queens, at)
			case item == "x" || item == "X":
				s.blocked = append(s.blocked, at)
			case item != ".":
				return s, fmt.Errorf("the FEN has the piece %q, but only queens are read", item)
			}
			col++
		}
		if col != s.size {
			return s, fmt.Errorf("the FEN has %s, but %.40q is %s wide", plural(s.size, "rank"), rank, plural(col, "square"))
		}
	}
	return s, nil
}
