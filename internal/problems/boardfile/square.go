package boardfile

import (
	"fmt"
	"regexp"
	"strings"

	"queens.test/queens.git/board"
)

var (
	rowAndColumn = regexp.MustCompile(`^\(?([0-9]{1,9}) *, *([0-9]{1,9})\)?$`)
	chessSquare  = regexp.MustCompile(`^([a-z])([0-9]{1,9})$`)
)

// A flagSquare is the value of --queen or --block. Where a chess square lies
// depends on the board's size, since ranks count from the bottom.
type flagSquare struct {
	flag, text string
	row, col   int
	rowIsRank  bool
}

func parseSquares(flag string, values []string) ([]flagSquare, error) {
	squares := make([]flagSquare, len(values))
	for i, text := range values {
		s := flagSquare{flag: flag, text: text}
		text = strings.ToLower(strings.TrimSpace(text))
		if match := rowAndColumn.FindStringSubmatch(text); match != nil {
			s.row, s.col = atoi(match[1]), atoi(match[2])
		} else if match := chessSquare.FindStringSubmatch(text); match != nil {
			s.row, s.col, s.rowIsRank = atoi(match[2]), int(text[0]-'a'), true
		} else {
			return nil, fmt.Errorf("%s %q is not a square: write ROW,COL counting from 0, such as 4,1, or a chess square such as b4", flag, s.text)
		}
		squares[i] = s
	}
	return squares, nil
}

// place returns given followed by the squares, as they lie on a board of size n.
func place(given []board.Square, squares []flagSquare, n int) ([]board.Square, error) {
	for _, s := range squares {
		at, origin := board.Square{Row: s.row, Col: s.col}, "rows and columns count from 0"
		if s.rowIsRank {
			at.Row, origin = n-s.row, "bottom left square is a1"
		}
		if at.Row < 0 || max(at.Row, at.Col) >= n {
			return nil, fmt.Errorf("%s %s is off the %d×%d board, whose %s", s.flag, s.text, n, n, origin)
		}
		given = append(given, at)
	}
	return given, nil
}
