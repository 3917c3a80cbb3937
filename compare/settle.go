package compare

import (
	"fmt"
	"math/big"
)

// Settle lets the results of one problem and goal bear on each other. The
// first must be the reference's. A valid board is proof, whoever found it: a
// run that ended without it is wrong, and that goes for the reference too.
func Settle(results []Result) {
	for _, witness := range results {
		for i := range results {
			r := &results[i]
			switch {
			case witness.Extra.Count > 0 && r.Verdict == Agree && (i == 0 || r.Unique == witness.Unique && !r.UpToSymmetry):
				// To agree is to have the reference's boards, and so to lack these.
				r.convict(witness, witness.Extra)
			case witness.Extra.Count > 0 && r.Verdict == Agree:
				r.Verdict, r.Detail = Unchecked, "the reference is at fault"
			case r.Verdict != Unchecked || r.Count == nil:
			case r.Count.Sign() == 0 && witness.Valid.Count > 0:
				r.convict(witness, witness.Valid)
			case r.UpToSymmetry: // It may have fewer boards than another run, and still have every class.
			case (witness.Unique || !r.Unique) && r.Count.Cmp(big.NewInt(witness.Valid.Count)) < 0:
				r.convict(witness, Boards{Count: witness.Valid.Count - r.Count.Int64()})
			}
		}
	}
}

func (r *Result) convict(witness Result, missing Boards) {
	r.Verdict, r.Missing = Wrong, missing
	r.Detail = fmt.Sprintf("it lacks valid boards that %s found: at least %d", witness.Name, missing.Count)
}
