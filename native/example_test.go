package native_test

import (
	"context"
	"fmt"
	"log"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native"
)

func ExampleBoards() {
	boards, err := native.Boards(4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(boards)
	// Output: [[.Q.. ...Q Q... ..Q.] [..Q. Q... ...Q .Q..]]
}

func ExampleEngine_Count() {
	p, err := board.New(12, board.Constraints{})
	if err != nil {
		log.Fatal(err)
	}
	for _, unique := range []bool{false, true} {
		count, err := native.Engine{}.Count(context.Background(), p.WithUnique(unique))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(count)
	}
	// Output:
	// 14200
	// 1787
}

func ExampleEngine_Solutions() {
	p, err := board.New(8, board.Constraints{Queens: []board.Square{{Row: 0, Col: 0}}})
	if err != nil {
		log.Fatal(err)
	}
	for s, err := range (native.Engine{}).Solutions(context.Background(), p) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(s)
	}
	// Output:
	// 0 4 7 5 2 6 1 3
	// 0 5 7 2 6 3 1 4
	// 0 6 3 5 7 1 4 2
	// 0 6 4 7 1 3 5 2
}

func ExampleEngine_First() {
	p, err := board.New(1_000_000, board.Constraints{})
	if err != nil {
		log.Fatal(err)
	}
	s, err := native.Engine{}.First(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s[:5], p.Check(s))
	// Output: 1 3 5 7 9 <nil>
}
