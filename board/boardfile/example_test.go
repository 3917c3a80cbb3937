package boardfile_test

import (
	"fmt"
	"log"
	"strings"

	"queens.test/queens.git/board/boardfile"
)

func ExampleRead() {
	file := strings.NewReader(`
		. Q . .
		. . . .
		. . . .
		x . . .`)
	p, err := boardfile.Read("corner.txt", file)
	if err != nil {
		log.Fatal(err)
	}
	c := p.Constraints()
	fmt.Println(p.Size(), c.Queens, c.Blocked)
	// Output: 4 [(0,1)] [(3,0)]
}
