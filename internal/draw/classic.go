package draw

import (
	"bufio"
	"fmt"

	"queens.test/queens.git/board"
)

type classicLayout struct{ out *bufio.Writer }

func (l classicLayout) add(number int64, s board.Solution) error {
	fmt.Fprintf(l.out, "\nSOLUTION #%d\n", number)
	for _, queen := range s {
		writeRow(l.out, len(s), queen, "*\t", "Q\t")
		l.out.WriteString("\n\n")
	}
	return nil
}

func (l classicLayout) end(count int64, complete bool) {
	if complete {
		fmt.Fprintf(l.out, "TOTAL SOLN. : %d\n", count)
	} else {
		fmt.Fprintf(l.out, "SOLN. SHOWN : %d (there may be more)\n", count)
	}
}

func writeRow(out *bufio.Writer, size, column int, empty, queen string) {
	for col := range size {
		if col == column {
			out.WriteString(queen)
		} else {
			out.WriteString(empty)
		}
	}
}
