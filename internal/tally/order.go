package tally

import (
	"math/bits"

	"queens.test/queens.git/internal/tally/kernel"
)

var WD, WP = 7, 20

// orderRows sorts the rows of a top-down block for counting. Rows with few
// open squares are filled first, since they branch least, and so are central
// rows, whose queens attack the most squares.
func orderRows(b *kernel.Block) {
	var delay [kernel.MaxSize]int
	for i := range b.Size {
		offCentre := max(2*i-(b.Size-1), b.Size-1-2*i)
		delay[i] = WP*bits.OnesCount16(b.Open[i]) + WD*offCentre
		for j := i; j > 0 && delay[j] > delay[j-1]; j-- {
			delay[j], delay[j-1] = delay[j-1], delay[j]
			b.Rows[j], b.Rows[j-1] = b.Rows[j-1], b.Rows[j]
			b.Open[j], b.Open[j-1] = b.Open[j-1], b.Open[j]
		}
	}
}
