package board_test

import (
	"fmt"

	"queens.test/queens.git/board"
)

func Example() {
	p, err := board.New(4, board.Constraints{Blocked: []board.Square{{Row: 0, Col: 1}}})
	if err != nil {
		panic(err)
	}
	fmt.Println(p.Check(board.Solution{2, 0, 3, 1}))
	fmt.Println(p.Check(board.Solution{1, 3, 0, 2}))
	fmt.Println(p.Check(board.Solution{0, 2, 3, 1}))
	// Output:
	// <nil>
	// the queen at (0,1) is on a blocked square
	// the queens at (1,2) and (2,3) share a diagonal
}
