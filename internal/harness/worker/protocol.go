// Package worker runs an engine in a child process, so that one that hangs,
// panics, exits or eats memory costs its own run and nothing more.
//
// The child is this same program, started with [Argument]. It reads one request
// and keeps its input open: the end of that input, whether by choice or by the
// parent's death, tells it to stop. It answers with boards and then one ending.
//
// parent.go and child.go are the two sides.
package worker

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/big"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/run"
)

// Argument is the only argument of a child.
const Argument = "__worker"

type request struct {
	Spec engines.Spec
	Task run.Task
}

type ending struct {
	Count *big.Int
	Err   *run.Error
	Stats run.Stats
}

// Each frame starts with one of these.
const (
	boardFrame  = 'b' // the number of rows and each column, as varints
	endingFrame = 'e' // JSON
)

func appendBoard(frame []byte, s board.Solution) []byte {
	frame = binary.AppendUvarint(append(frame, boardFrame), uint64(len(s)))
	for _, col := range s {
		frame = binary.AppendVarint(frame, int64(col))
	}
	return frame
}

// readFrame returns a board or the ending.
func readFrame(r *bufio.Reader) (board.Solution, *ending, error) {
	kind, err := r.ReadByte()
	if err != nil {
		return nil, nil, err
	}
	if kind == endingFrame {
		end := new(ending)
		return nil, end, json.NewDecoder(r).Decode(end)
	}
	rows, err := binary.ReadUvarint(r)
	if kind != boardFrame || rows > board.MaxSize {
		return nil, nil, fmt.Errorf("unexpected output %q", kind)
	}
	s := make(board.Solution, rows)
	for row := 0; row < len(s) && err == nil; row++ {
		var col int64
		col, err = binary.ReadVarint(r)
		s[row] = int(col)
	}
	return s, nil, err
}
