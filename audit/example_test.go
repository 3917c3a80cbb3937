package audit_test

import (
	"context"
	"fmt"
	"log"

	"queens.test/queens.git/audit"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

// binary gives each literal a code of so many bits. Two literals exclude each other if their codes differ.
func binary(bits int) encode.AtMostOne {
	return func(s cnf.Sink, lits []cnf.Lit) {
		for place := range bits {
			bit := s.NewVar()
			for i, l := range lits {
				if i>>place&1 == 1 {
					s.AddClause(-l, bit)
				} else {
					s.AddClause(-l, -bit)
				}
			}
		}
	}
}

// The at-most-one has a bug: four bits are too few for a line of more than 16 squares.
func Example() {
	mine := encode.New("mine", binary(4))
	for _, n := range []int{16, 17} {
		p, err := board.New(n, board.Constraints{})
		if err != nil {
			log.Fatal(err)
		}
		var f cnf.Formula
		layout, err := mine.Encode(&f, p)
		if err != nil {
			log.Fatal(err)
		}
		result, err := audit.Formula(context.Background(), &f, p, audit.Options{Layout: &layout})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("N=%d: %s, arc consistent: %t\n", n, result.Verdict, result.Propagation.Attacks)
		if result.Extra != nil {
			fmt.Println(result.Extra.Cause)
		}
	}
	// Output:
	// N=16: proved, arc consistent: true
	// N=17: faulty, arc consistent: false
	// the rising diagonal row+col=16 lacks at-most-one, so queens on (0,16) and (16,0) get through
}
