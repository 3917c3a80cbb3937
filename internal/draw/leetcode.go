package draw

import (
	"bufio"

	"queens.test/queens.git/board"
)

type leetCodeLayout struct{ out *bufio.Writer }

func (l leetCodeLayout) add(number int64, s board.Solution) error {
	if number > 1 {
		l.out.WriteByte(',')
	}
	l.out.WriteByte('[')
	for row, queen := range s {
		if row > 0 {
			l.out.WriteByte(',')
		}
		l.out.WriteByte('"')
		writeRow(l.out, len(s), queen, ".", "Q")
		l.out.WriteByte('"')
	}
	l.out.WriteByte(']')
	return nil
}

func (l leetCodeLayout) end(int64, bool) { l.out.WriteString("]\n") }
