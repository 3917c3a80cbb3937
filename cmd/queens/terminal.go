package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/text/printable"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func (a *app) typing() bool {
	f, ok := a.stdin.(*os.File)
	return ok && isTerminal(f)
}

func (a *app) color() bool {
	return isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// width returns the columns of a terminal, or 0 for anything else.
func width(w io.Writer) (columns int) {
	if f, ok := w.(*os.File); ok {
		columns, _, _ = term.GetSize(int(f.Fd()))
	}
	return max(0, columns)
}

func (a *app) drawOptions(p board.Problem, limit int64) draw.Options {
	const colouredSquare = 3 // columns; a plain one takes 2
	fits := width(a.stdout) == 0 || colouredSquare*p.Size() <= width(a.stdout)
	return draw.Options{Limit: limit, Color: a.color() && fits, Interactive: isTerminal(a.stdout)}
}

// askSize prompts for the size of an empty board.
func (a *app) askSize() (string, error) {
	fmt.Fprint(a.stderr, "Enter no. of queens : ")
	line, err := bufio.NewReader(a.stdin).ReadString('\n')
	if err != nil {
		fmt.Fprintln(a.stderr)
	}
	line = strings.TrimSpace(line)
	if _, err := strconv.Atoi(line); errors.Is(err, strconv.ErrSyntax) {
		return "", fmt.Errorf("the number of queens must be a whole number, not %q", line)
	}
	return line, nil
}

func (a *app) note(text string) { fmt.Fprintln(a.stderr, "note:", printable.Line(text)) }
