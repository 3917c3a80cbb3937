package boardfile

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	fenPosition = regexp.MustCompile(`\b[0-9KQRBNPXkqrbnpx]+(/[0-9KQRBNPXkqrbnpx]+){2,}\b`)
	fenGap      = regexp.MustCompile(`[0-9]{1,4}`)
)

// drawFEN returns the rows of each position in a line, with a blank line after
// each position. FEN is the notation of chess, here at any size: "1Q2/3Q/Q3/2Q1"
// is a grid in which a number stands for so many open squares.
func drawFEN(text string) (rows []string) {
	if strings.Count(text, "/") < 2 {
		return nil
	}
	for _, position := range fenPosition.FindAllString(text, -1) {
		ranks := strings.Split(position, "/")
		isEmptyBoard := strings.Count(position+"/", strconv.Itoa(len(ranks))+"/") == len(ranks)
		if !strings.ContainsAny(position, "QqXx") && !isEmptyBoard {
			continue // It is a date, or a path.
		}
		for _, rank := range ranks {
			rows = append(rows, fenGap.ReplaceAllStringFunc(rank, func(gap string) string { return strings.Repeat(".", min(atoi(gap), len(ranks)+1)) }))
		}
		rows = append(rows, "")
	}
	return rows
}
