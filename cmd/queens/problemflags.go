package main

import (
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/boardfile"
)

const problemHelp = `A PROBLEM is a size (8), a board file (a grid of Q, x and .), a CSPLib .param
file, or - for standard input. Rows and columns count from 0, from the top left.`

// problemFlags are the flags that add to a PROBLEM.
type problemFlags struct {
	boardfile.Options
	unique bool
}

func (f *problemFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.Queens, "queen", nil, "give a queen at `ROW,COL` or a chess square such as b4; repeatable")
	flags.StringArrayVar(&f.Blocked, "block", nil, "block the square `ROW,COL`; repeatable")
	flags.StringVar(&f.Diagonals, "diagonals", "", "keep the first `D` diagonals of an excluded-diagonals file")
	flags.BoolVar(&f.unique, "unique", false, "keep only the smallest board of each symmetry class")
}

func (a *app) problems(f problemFlags, args []string) ([]boardfile.Named, error) {
	f.Stdin, f.Warn = a.stdin, a.note
	named, err := boardfile.Load(args, f.Options)
	for i := range named {
		named[i].Problem = named[i].Problem.WithUnique(f.unique)
	}
	return named, err
}

// problem returns the problem of the one argument, and asks for a size if there is none.
func (a *app) problem(f problemFlags, args []string) (board.Problem, error) {
	f.Stdin, f.Warn = a.stdin, a.note
	if len(args) == 0 {
		args = []string{"-"}
		if a.typing() {
			size, err := a.askSize()
			if err != nil {
				return board.Problem{}, err
			}
			f.Stdin = strings.NewReader(size)
		}
	}
	named, err := boardfile.LoadOne(args[0], f.Options)
	if err != nil {
		return board.Problem{}, err
	}
	if conflict := named.Problem.Conflict(); conflict != nil {
		a.note("there is no solution, because " + conflict.Error())
	}
	return named.Problem.WithUnique(f.unique), nil
}

// optionalProblem returns nil if there is no argument.
func (a *app) optionalProblem(f problemFlags, args []string) (*board.Problem, error) {
	if len(args) == 0 {
		if len(f.Queens)+len(f.Blocked)+len(f.Diagonals) > 0 || f.unique {
			return nil, errors.New("--queen, --block, --diagonals and --unique add to a PROBLEM, and none is given")
		}
		return nil, nil
	}
	p, err := a.problem(f, args)
	return &p, err
}

// open opens a file, or standard input for "-". It returns the name to use in messages.
func (a *app) open(path string) (string, io.ReadCloser, error) {
	if path == "-" {
		return "standard input", io.NopCloser(a.stdin), nil
	}
	f, err := os.Open(path)
	return path, f, err
}
