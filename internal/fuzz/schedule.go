package fuzz

import (
	"cmp"
	"hash/crc64"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/judge"
)

// A schedule numbers the cases of a campaign: an opening, and then rounds
// in which each family has its share. It depends on no clock and no answer.
type schedule struct {
	seed           uint64
	families       []Family
	opening, round []place
	delay          int // the cases that go before the opening
}

// A place is the index of a family, and of a case in it.
type place struct{ family, index int }

// A slot is one case of a campaign, not yet drawn.
type slot struct {
	place
	number, level int
	rng           *rand.Rand // for the case
	optionsRNG    *rand.Rand // for the solver's options, so that they do not change the cases
}

// countingRounds is how many rounds a counter gets before the odd files of the opening.
// A counter is far more likely to count wrongly than to misread a file.
const countingRounds = 10

func newSchedule(seed uint64, families []Family, counts bool) schedule {
	s := schedule{seed: seed, families: families}
	most, opened := 0, make([]int, len(families))
	for i, f := range families {
		if f.share == 0 || !counts {
			opened[i] = f.opening
		}
		for index := range opened[i] {
			s.opening = append(s.opening, place{i, index})
		}
		most = max(most, f.share)
	}
	// The openings run side by side, so that a solver that is slow to start sees some of each.
	progress := func(p place) float64 { return float64(p.index+1) / float64(opened[p.family]) }
	slices.SortStableFunc(s.opening, func(p, q place) int { return cmp.Compare(progress(p), progress(q)) })
	for turn := range most {
		for i, f := range families {
			if turn < f.share {
				s.round = append(s.round, place{i, opened[i] + turn})
			}
		}
	}
	if counts {
		s.delay = countingRounds * len(s.round)
	}
	return s
}

// slot returns a case by its number, unless the schedule ends before it.
func (s schedule) slot(number int) (next slot, exists bool) {
	next = slot{number: number}
	switch fixed := number - s.delay; {
	case fixed < 0:
		next.place = s.inRounds(number)
	case fixed < len(s.opening):
		next.place = s.opening[fixed]
	case len(s.round) == 0:
		return next, false
	default:
		next.place = s.inRounds(number - len(s.opening))
	}
	// A family has the same cases whichever others run beside it.
	f := s.families[next.family]
	stream := crc64.Checksum([]byte(f.Name), streams) + uint64(next.index)
	next.rng, next.optionsRNG = rand.New(rand.NewPCG(s.seed, stream)), rand.New(rand.NewPCG(stream, s.seed))
	next.level = f.level(next.index, next.rng)
	return next, true
}

func (s schedule) inRounds(number int) place {
	p := s.round[number%len(s.round)]
	p.index += number / len(s.round) * s.families[p.family].share
	return p
}

var streams = crc64.MakeTable(crc64.ISO)

// level returns the level of the family's case with that index. The levels open
// one by one, each with a case of its own. So a solver that is slow to start sees
// large cases too, and a slow search shows itself before it gets a hopeless case.
func (f Family) level(index int, rng *rand.Rand) int {
	if len(f.levels) == 0 {
		return 0
	}
	newest := index / f.pace
	if newest < len(f.levels) && index%f.pace == 0 {
		return newest
	}
	open, total := f.levels[:min(newest+1, len(f.levels))], 0
	for _, weight := range open {
		total += weight
	}
	level := 0
	for lot := rng.IntN(total); lot >= open[level]; level++ {
		lot -= open[level]
	}
	return level
}

// draw returns all that the case of a slot may depend on.
func (f *Fuzzer) draw(s slot, skipped cases.Oddities) cases.Draw {
	return cases.Draw{
		Rand: s.rng, Index: s.index, Level: s.level, Reference: f.reference, Skipped: skipped,
		Counts: f.judge.Counts(), Lists: f.judge.Role == judge.Lister, Projects: f.judge.Projects,
	}
}
