// Package cnffile writes the files that other solvers read, with a header that
// makes a file enough to decode its models, and reads that header back.
// docs/dimacs.md describes the format. Start at [Export] for writing, and at
// [Load] and [File.Header] for reading.
package cnffile

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
)

const (
	tag          = "queens" // the first word of each header comment
	wordsPerLine = 16
)

// The formats. A file has the first that can describe it, so that older releases read it.
const (
	directFormat = "1"
	mappedFormat = "2" // its squares are in "c square" lines
)

var directions = []string{board.Falling: "falling", board.Rising: "rising"}

// writeHeader writes the header as comments that begin with opening. The
// renaming is spelt out, so that reading needs neither the shuffle nor the pruning.
func writeHeader(w *bufio.Writer, opening string, e encode.Encoding, l encode.Layout) {
	line := func(key string, words ...string) {
		w.WriteString(strings.Join(slices.Concat([]string{opening, tag, key}, words), " ") + "\n")
	}
	list := func(key string, words []string) {
		for chunk := range slices.Chunk(words, wordsPerLine) {
			line(key, chunk...)
		}
	}
	p := l.Problem()
	c := p.Constraints()
	if l.Direct() {
		line("format", directFormat)
	} else {
		line("format", mappedFormat)
	}
	line("size", strconv.Itoa(p.Size()))
	list("given", spell(c.Queens, squareWord))
	list("blocked", spell(c.Blocked, squareWord))
	list("excluded", spell(c.Excluded, func(d board.Diagonal) string { return fmt.Sprintf("%s:%d", directions[d.Direction], d.Index) }))
	if c.Unique {
		line("unique")
	}
	line("encoding", e.String())
	seed, shuffled := e.Seed()
	if shuffled {
		line("shuffle", strconv.FormatUint(seed, 10))
	}
	if !l.Direct() {
		writeSquares(w, opening, l)
	} else if shuffled || e.Modifiers()&encode.Prune != 0 && p.Constrained() {
		line("renamed")
		var words []string
		for s, lit := range l.Squares() {
			words = append(words, fmt.Sprintf("%s=%d", squareWord(s), lit))
			if len(words) == wordsPerLine {
				line("squares", words...)
				words = words[:0]
			}
		}
		list("squares", words)
	}
	line("end")
}

func squareWord(s board.Square) string { return fmt.Sprintf("%d,%d", s.Row, s.Col) }

func spell[T any](items []T, word func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}
