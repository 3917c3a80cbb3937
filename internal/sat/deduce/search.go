package deduce

import (
	"cmp"
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

const (
	restartUnit = 64   // conflicts, times a term of Luby's sequence
	firstPurge  = 4000 // learned clauses
)

// A search is conflict-driven clause learning, with variables moved to the
// front of a queue (Ryan, 2004) and saved phases. Nothing that it says is trusted.
type search struct {
	*propagator
	lemmas  [][]lit // learned, in order, and not yet checked
	learned []ref   // those that are watched
	purgeAt int

	levels []int // where each decision starts in the trail
	phases []bool
	queue  queue
	seen   []bool
	met    []int // the variables that are seen
}

func newSearch(f *cnf.Formula, variables int) *search {
	return &search{
		propagator: newPropagator(f, variables), purgeAt: firstPurge,
		phases: make([]bool, variables+1), seen: make([]bool, variables+1), queue: newQueue(variables),
	}
}

// run reports whether it found a model with the assumptions, and leaves that on the trail.
func (s *search) run(ctx context.Context, conflicts int, assumed []cnf.Lit) (bool, error) {
	s.backtrack(0)
	run, length := 1, 1 // Knuth's reluctant doubling gives Luby's sequence
	untilRestart := restartUnit
	for !s.refuted {
		consistent := s.propagate()
		if consistent {
			next, possible := s.choose(assumed)
			if next == 0 {
				return possible, nil
			}
			s.levels = append(s.levels, len(s.trail))
			if !s.holds[next] {
				s.assign(next, noClause)
			}
			continue
		}
		s.learn()
		if err := ctx.Err(); err != nil {
			return false, err
		}
		conflicts--
		if conflicts < 0 {
			return false, ErrLimit
		}
		untilRestart--
		if untilRestart == 0 {
			length *= 2
			if run&-run < length {
				run, length = run+1, 1
			}
			untilRestart = restartUnit * length
			s.backtrack(0)
			s.purge()
		}
	}
	return false, nil
}

// choose returns the next decision, or 0 with whether the trail is a model.
func (s *search) choose(assumed []cnf.Lit) (next lit, possible bool) {
	if level := len(s.levels); level < len(assumed) {
		next = fromCNF(assumed[level])
		if s.fails(next) {
			return 0, false
		}
		return next, true
	}
	v := s.queue.first(func(v int) bool { return !s.holds[2*v] && !s.holds[2*v+1] })
	if v == 0 || s.phases[v] {
		return lit(2 * v), true
	}
	return lit(2 * v).not(), true
}

func (s *search) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	for _, l := range s.trail[s.levels[level]:] {
		s.phases[l.variable()] = l.positive()
		s.queue.release(l.variable())
	}
	s.undo(s.levels[level])
	s.levels = s.levels[:level]
}

// learn turns the conflict into a clause, and goes back to where that is a unit.
func (s *search) learn() {
	if len(s.levels) == 0 {
		s.refuted = true
		return
	}
	lemma := s.analyse()
	s.lemmas = append(s.lemmas, lemma)
	if len(lemma) == 1 {
		s.backtrack(0)
		s.add(lemma)
		return
	}
	level, _ := slices.BinarySearch(s.levels, int(s.places[lemma[1].variable()])+1)
	s.backtrack(level)
	c := s.store(lemma)
	s.watch(c)
	s.assign(lemma[0], c)
	s.learned = append(s.learned, c)
}

// analyse resolves back to the first unique implication point. The latest literals of the clause come first.
func (s *search) analyse() (lemma []lit) {
	start, open := s.levels[len(s.levels)-1], 0
	for c, i := s.conflict, len(s.trail); ; c = s.reasons[s.trail[i].variable()] {
		for _, l := range s.literals(c) {
			v := l.variable()
			if s.seen[v] || int(s.places[v]) < s.levels[0] {
				continue
			}
			s.seen[v], s.met = true, append(s.met, v)
			if int(s.places[v]) >= start {
				open++
			} else {
				lemma = append(lemma, l)
			}
		}
		for i--; !s.seen[s.trail[i].variable()]; {
			i--
		}
		open--
		if open == 0 {
			lemma = append(slices.DeleteFunc(lemma, s.needless), s.trail[i].not())
			break
		}
	}
	for _, v := range s.met {
		s.seen[v] = false
	}
	s.queue.promote(s.met)
	s.met = s.met[:0]
	slices.SortFunc(lemma, func(a, b lit) int { return cmp.Compare(s.places[b.variable()], s.places[a.variable()]) })
	return lemma
}

// needless reports whether the other literals of the lemma make l false.
func (s *search) needless(l lit) bool {
	reason := s.reasons[l.variable()]
	return reason != noClause && !slices.ContainsFunc(s.literals(reason), func(other lit) bool {
		return !s.seen[other.variable()] && int(s.places[other.variable()]) >= s.levels[0]
	})
}

// purge forgets the longer half of the learned clauses, once they are many. Nothing may be decided.
func (s *search) purge() {
	if len(s.learned) < s.purgeAt {
		return
	}
	s.purgeAt += firstPurge / 8
	slices.SortStableFunc(s.learned, func(a, b ref) int { return len(s.literals(a)) - len(s.literals(b)) })
	dropped := make(map[ref]bool)
	for _, c := range s.learned[len(s.learned)/2:] {
		dropped[c] = true
	}
	s.learned = s.learned[:len(s.learned)/2]
	for l, watches := range s.watches {
		s.watches[l] = slices.DeleteFunc(watches, func(w watch) bool { return w.clause > 0 && dropped[w.clause] })
	}
}
