package draw

import (
	"bufio"
	"fmt"
	"math"
	"slices"

	"queens.test/queens.git/board"
)

// A square is squarePixels wide, unless that makes its board wider than boardPixels.
const (
	squarePixels = 32
	boardPixels  = 3000
)

// svgLayout sets the boards side by side on one roughly square sheet.
type svgLayout struct {
	out     *bufio.Writer
	problem board.Problem
	boards  []board.Solution
}

func (l *svgLayout) add(_ int64, s board.Solution) error {
	n := l.problem.Size()
	if limit := MaxSVGQueens / n; len(l.boards) == limit {
		return fmt.Errorf("one SVG picture holds at most %d boards of size %d: use --limit %[1]d", limit, n)
	}
	l.boards = append(l.boards, slices.Clone(s))
	return nil
}

func (l *svgLayout) end(int64, bool) {
	n := float64(l.problem.Size())
	cells := max(1, len(l.boards))
	across := int(math.Ceil(math.Sqrt(float64(cells))))
	down := (cells + across - 1) / across
	gap := max(1, n/16)
	stepX, stepY := max(n, 3)+gap, n+1.5*gap // a title needs three squares
	width, height := float64(across)*stepX+gap, float64(down)*stepY+gap
	scale := min(squarePixels, boardPixels/n)

	fmt.Fprintf(l.out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%.0f" height="%.0f" viewBox="0 0 %.2f %.2f" %s>`+"\n", width*scale, height*scale, width, height, svgFont)
	l.out.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n" + `<defs><g id="squares">`)
	writeSquares(l.out, l.problem)
	l.out.WriteString("</g></defs>\n")

	givenQueens := l.problem.Constraints().Queens
	given := squareSet(givenQueens)
	for i := range cells {
		title, queens := "No solution.", givenQueens
		if len(l.boards) > 0 {
			title, queens = fmt.Sprintf("Solution %d", i+1), l.boards[i].Queens()
		}
		fmt.Fprintf(l.out, `<g transform="translate(%.2f %.2f)">`, gap+float64(i%across)*stepX, 1.5*gap+float64(i/across)*stepY)
		writeText(l.out, 0, -gap/4, gap/2, "start", title)
		l.out.WriteString(`<use xlink:href="#squares"/>`)
		writeQueens(l.out, queens, given)
		l.out.WriteString("</g>\n")
	}
	l.out.WriteString("</svg>\n")
}
