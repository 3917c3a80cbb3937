package generate

import "math/rand/v2"

// A source uses nothing of the library but PCG's raw output, which is fixed
// by the algorithm, so that a seed means the same in every version of Go.
type source struct{ pcg *rand.PCG }

func newSource(seed uint64) source { return source{rand.NewPCG(seed, 0x9e3779b97f4a7c15)} }

// below returns a uniform number from 0 to bound-1.
func (s source) below(bound int64) int64 {
	for b := uint64(bound); ; {
		if x := s.pcg.Uint64(); x >= -b%b {
			return int64(x % b)
		}
	}
}

// An urn holds the numbers below its first size. It is a Fisher-Yates shuffle
// that stores only the places which have changed.
type urn struct {
	size  int64
	moved map[int64]int64
}

func newUrn(size int64) *urn { return &urn{size, make(map[int64]int64)} }

func (u *urn) at(place int64) int64 {
	if number, ok := u.moved[place]; ok {
		return number
	}
	return place
}

func (u *urn) remove(place int64) int64 {
	number := u.at(place)
	u.size--
	u.moved[place] = u.at(u.size)
	delete(u.moved, u.size)
	return number
}

func (u *urn) draw(rng source) int64 { return u.remove(rng.below(u.size)) }
