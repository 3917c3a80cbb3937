package draw

import (
	"bufio"
	"fmt"

	"queens.test/queens.git/board"
)

type classicLayout struct{ out *bufio.Writer }

func (classicLayout) begin() {}

func (l classicLayout) add(number int64, s board.Solution) error {
	fmt.Fprintf(l.out, "\nSOLUTION #%d\n", number)
	for _, queen := range s {
		for col := range s {
			if col == queen {
				l.out.WriteString("Q\t")
			} else {
				l.out.WriteString("*\t")
			}
		}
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
