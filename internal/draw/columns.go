package draw

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"

	"queens.test/queens.git/board"
)

type columnsLayout struct{ out *bufio.Writer }

func (l columnsLayout) add(_ int64, s board.Solution) error {
	writeColumns(l.out, s, ' ')
	l.out.WriteByte('\n')
	return nil
}

func (columnsLayout) end(int64, bool) {}

type jsonLayout struct{ out *bufio.Writer }

func (l jsonLayout) add(number int64, s board.Solution) error {
	if number > 1 {
		l.out.WriteByte(',')
	}
	l.out.WriteByte('[')
	writeColumns(l.out, s, ',')
	l.out.WriteByte(']')
	return nil
}

func (l jsonLayout) end(count int64, complete bool) {
	fmt.Fprintf(l.out, `],"count":"%d","complete":%t}`+"\n", count, complete)
}

// writeColumns formats straight into the free end of the buffer, a batch at a
// time, so that a board of any size needs no allocation.
func writeColumns(out *bufio.Writer, s board.Solution, separator byte) {
	const batchSize, widest = 256, len("-9223372036854775808,")
	skip := 1 // the separator before the first column
	for batch := range slices.Chunk(s, batchSize) {
		if out.Available() < len(batch)*widest && out.Flush() != nil {
			return
		}
		text := out.AvailableBuffer()
		for _, col := range batch {
			text = appendNumber(append(text, separator), col)
		}
		out.Write(text[skip:])
		skip = 0
	}
}

// appendNumber spares the columns of a listed board, which are small, a call and a copy.
func appendNumber(text []byte, number int) []byte {
	switch {
	case uint(number) < 10:
		return append(text, '0'+byte(number))
	case uint(number) < 100:
		return append(text, '0'+byte(number/10), '0'+byte(number%10))
	}
	return strconv.AppendInt(text, int64(number), 10)
}
