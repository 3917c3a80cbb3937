package draw

import (
	"bufio"
	"fmt"
	"io"
	"iter"

	"queens.test/queens.git/board"
)

// Options shape the output.
type Options struct {
	// Limit is the number of boards at which the sequence may have left some out, or 0.
	Limit       int64
	Color       bool // use ANSI colours in the grid format
	Interactive bool // flush after each board, so that a slow search shows what it has
}

const bufferSize = 64 << 10

// A layout writes one format. It ignores write errors, which the buffer remembers.
type layout interface {
	add(number int64, s board.Solution) error // numbers count from 1
	end(count int64, complete bool)
}

// Solutions writes the boards of p to w and returns how many it took from the
// sequence. If the sequence fails, the output stops without its closing total
// or bracket, so that it cannot pass for complete; an SVG picture is then not
// written at all. Every other format streams in constant memory.
func Solutions(w io.Writer, f Format, p board.Problem, boards iter.Seq2[board.Solution, error], opts Options) (count int64, err error) {
	if err := Fits(f, p.Size()); err != nil {
		return 0, err
	}
	out := bufio.NewWriterSize(w, bufferSize)
	l := begin(out, f, p, opts)
	for s, err := range boards {
		if err == nil {
			err = l.add(count+1, s)
		}
		if err != nil {
			out.Flush() // the first error is the one to report
			return count, err
		}
		count++
		if opts.Interactive {
			out.Flush()
		}
		if _, err := out.Write(nil); err != nil { // A bufio.Writer repeats its first error on every write.
			return count, err
		}
	}
	l.end(count, count == 0 || count != opts.Limit)
	return count, out.Flush()
}

// begin writes the opening of a format, and returns the layout for the rest.
func begin(out *bufio.Writer, f Format, p board.Problem, opts Options) layout {
	switch f {
	case Classic:
		return classicLayout{out}
	case LeetCode:
		out.WriteByte('[')
		return leetCodeLayout{out}
	case Columns:
		return columnsLayout{out}
	case JSON:
		fmt.Fprintf(out, `{"format":1,"size":%d,"solutions":[`, p.Size())
		return jsonLayout{out}
	case SVG:
		return &svgLayout{out: out, problem: p}
	}
	return gridLayout{out, p, squareSet(p.Constraints().Queens), opts.Color}
}

func squareSet(squares []board.Square) map[board.Square]bool {
	set := make(map[board.Square]bool, len(squares))
	for _, s := range squares {
		set[s] = true
	}
	return set
}
