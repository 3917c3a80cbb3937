package cases

import (
	"math/big"
	"math/bits"
)

// A table is a truth table: one bit for each assignment to the inputs. With
// fewer than six inputs the one word repeats it.
type table []uint64

const inputsInWord = 6

// inputTables returns the table of each input.
func inputTables(inputs int) []table {
	tables := make([]table, inputs)
	for i := range tables {
		tables[i] = make(table, 1<<max(0, inputs-inputsInWord))
		if i < inputsInWord {
			var word uint64
			for row := range 64 {
				word |= uint64(row>>i&1) << row
			}
			tables[i].fill(func(int) uint64 { return word })
		} else {
			tables[i].fill(func(w int) uint64 { return -uint64(w >> (i - inputsInWord) & 1) })
		}
	}
	return tables
}

func (t table) fill(word func(w int) uint64) table {
	for w := range t {
		t[w] = word(w)
	}
	return t
}

// like returns a new table of the size of t.
func (t table) like(word func(w int) uint64) table { return make(table, len(t)).fill(word) }

func (t table) not() table { return t.like(func(w int) uint64 { return ^t[w] }) }

func (t table) and(u table) table { return t.like(func(w int) uint64 { return t[w] & u[w] }) }

func (t table) always() table { return t.like(func(int) uint64 { return ^uint64(0) }) }

// rows returns the number of assignments that make t true.
func (t table) rows(inputs int) (n int) {
	for _, word := range t {
		n += bits.OnesCount64(word)
	}
	return n >> max(0, inputsInWord-inputs)
}

func (t table) count(inputs int) *big.Int { return big.NewInt(int64(t.rows(inputs))) }
