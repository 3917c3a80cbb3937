package proof

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A hinted is a step of LRAT.
type hinted struct {
	deletes bool
	id      int64
	lits    []int32
	ids     []int64
}

// parseHinted reads steps that end in a line break or a semicolon.
func parseHinted(text string) (steps []hinted) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ';' }) {
		words := strings.Fields(line)
		s := hinted{deletes: words[1] == "d"}
		s.id, _ = strconv.ParseInt(words[0], 10, 64)
		inIDs := false
		for _, word := range words[1:] {
			switch n, _ := strconv.ParseInt(word, 10, 64); {
			case n == 0:
				inIDs = true
			case inIDs:
				s.ids = append(s.ids, n)
			default:
				s.lits = append(s.lits, int32(n))
			}
		}
		steps = append(steps, s)
	}
	return steps
}

func lratText(steps []hinted) string {
	var out strings.Builder
	for _, s := range steps {
		if s.deletes {
			fmt.Fprintln(&out, s.id, "d", s.ids, 0)
		} else {
			fmt.Fprintln(&out, s.id, s.lits, 0, s.ids, 0)
		}
	}
	return strings.NewReplacer("[", "", "]", "").Replace(out.String())
}

func lratBinary(steps []hinted) string { return lratBinaryWith(steps, appendNumber) }

func lratBinaryWith(steps []hinted, appendID func([]byte, int64) []byte) string {
	var out []byte
	for _, s := range steps {
		if s.deletes {
			out = append(out, 'd')
		} else {
			out = appendID(append(out, 'a'), s.id)
			for _, l := range s.lits {
				out = appendNumber(out, int64(l))
			}
			out = append(out, 0)
		}
		for _, id := range s.ids {
			out = appendNumber(out, id)
		}
		out = append(out, 0)
	}
	return string(out)
}

func TestLRATSteps(t *testing.T) {
	const end = "20 2 0 1 2 0; 21 0 20 3 4 0"
	const more = allFour + " -3 4 0 4 5 6 0 4 5 -6 0"
	for _, c := range []struct {
		name, formula, proof string
		rat, rejectedAt      int64
	}{
		{"RUP", allFour, end, 0, 0},
		{"a huge ID", allFour, "1000000000000 2 0 1 2 0; 5 0 1000000000000 3 4 0", 0, 0},
		{"repeats and tautologies", "1 1 2 0 -1 2 0 1 -2 0 -1 -2 0 3 -3 0", "6 4 -4 0 0; 7 2 2 0 1 2 0;" + end, 0, 0},
		{"deletions", allFour, "4 d 9 0; 5 2 0 1 2 0; 5 d 1 2 0; 6 0 5 3 4 0", 0, 0},
		{"a definition", allFour, "5 7 -1 0 0; 6 7 -2 0 0; 7 -7 1 2 0 -5 -6 0;" + end, 3, 0},
		{"blocked resolvents left out", allFour, "5 7 -8 0 0; 6 -7 8 0 0;" + end, 2, 0},
		{"RAT with hints", more, "8 3 5 0 -5 6 7 0;" + end, 1, 0},
		{"RAT after a deletion", more, "7 d 5 0; 8 3 0 0;" + end, 1, 0},
		{"a resolvent left out", more, "8 3 5 0 0;" + end, 0, 1},
		{"a resolvent with a later clause left out", more, "8 9 0 0; 9 -10 6 0 0; 10 10 0 0;" + end, 0, 3},
		{"a resolvent that leans on another", more + " -3 7 0", "9 3 5 0 -5 6 7 -8 6 7 0;" + end, 0, 1},
		{"a resolvent without a conflict", more, "8 3 5 0 -5 6 0;" + end, 0, 1},
		{"a resolvent with the wrong clause", more, "8 3 5 0 -6 6 7 0;" + end, 0, 1},
		{"RAT on the second literal", more, "8 -4 9 0 0;" + end, 0, 1},
		{"hints left out", allFour, "5 2 0 1 0; 6 0 5 3 4 0", 0, 1},
		{"a hint that is not unit", allFour, "5 2 0 1 2 0; 6 0 3 5 4 0", 0, 2},
		{"a deleted hint", allFour, "4 d 1 0;" + end, 0, 2},
		{"a lemma that hints at itself", allFour, "5 2 0 5 0; 6 0 5 3 4 0", 0, 1},
		{"an ID in use", allFour, "5 2 0 1 2 0; 5 0 5 3 4 0", 0, 2},
		{"an empty clause with no hints", allFour, "5 2 0 1 2 0; 5 d 1 0; 6 0 0", 0, 3},
		{"no empty clause", allFour, "5 2 0 1 2 0", 0, 2},
	} {
		steps := parseHinted(c.proof)
		for _, proof := range []string{lratText(steps), lratBinary(steps)} {
			stats, at := verdict(t, parseClauses(c.formula), proof)
			if at != c.rejectedAt || stats.RAT != c.rat || at == 0 && stats.Format != LRAT {
				t.Errorf("%s, %q: got %+v and step %d, want %d RAT and step %d", c.name, proof, stats, at, c.rat, c.rejectedAt)
			}
		}
	}
}

func TestLRATWithPlainLemmaIDs(t *testing.T) {
	proof := lratBinaryWith(parseHinted("5 2 0 1 2 0; 5 d 1 0; 6 0 5 3 4 0"), func(out []byte, id int64) []byte {
		return binary.AppendUvarint(out, uint64(id))
	})
	if stats, at := verdict(t, parseClauses(allFour), proof); stats.Format != LRAT {
		t.Errorf("got %+v, rejected at step %d", stats, at)
	}
}

// hintBook checks LRAT by its definition, with no regard for speed.
type hintBook map[int64][]int32

// conflicts follows hints up to a negative one, after it has made clause false.
func (b hintBook) conflicts(holds map[int32]bool, clause []int32, hints []int64) (conflict, valid bool) {
	for _, l := range clause {
		if holds[l] {
			return true, true
		}
		holds[-l] = true
	}
	for ; len(hints) > 0 && hints[0] > 0; hints = hints[1:] {
		hint, known := b[hints[0]]
		open := notFalse(hint, holds)
		if !known || len(open) != 1 {
			return known && len(open) == 0, known && len(open) == 0
		}
		holds[open[0]] = true
	}
	return false, true
}

func (b hintBook) follows(s hinted) bool {
	holds := map[int32]bool{}
	if conflict, valid := b.conflicts(holds, s.lits, s.ids); conflict || !valid || len(s.lits) == 0 {
		return conflict
	}
	if slices.ContainsFunc(s.ids, func(id int64) bool { return id < 0 && !slices.Contains(b[-id], -s.lits[0]) }) {
		return false
	}
	for id, other := range b {
		if !slices.Contains(other, -s.lits[0]) {
			continue
		}
		var hints []int64
		if i := slices.Index(s.ids, -id); i >= 0 {
			hints = s.ids[i+1:]
		}
		if conflict, _ := b.conflicts(maps.Clone(holds), resolvent(nil, other, s.lits[0]), hints); !conflict {
			return false
		}
	}
	return true
}

// firstBadStep returns 0 for a good proof. It takes the first trusted steps unchecked.
func firstBadStep(clauses [][]int32, steps []hinted, trusted int) int64 {
	b := hintBook{}
	for i, clause := range clauses {
		b[int64(i+1)] = clause
	}
	for i, s := range steps {
		_, taken := b[s.id]
		switch {
		case s.deletes:
			for _, id := range s.ids {
				delete(b, id)
			}
		case taken || i >= trusted && !b.follows(s):
			return int64(i + 1)
		case len(s.lits) == 0:
			return 0
		default:
			b[s.id] = s.lits
		}
	}
	return int64(len(steps) + 1)
}

// damage changes the lemma at i.
func damage(rng *rand.Rand, steps []hinted, i int) []hinted {
	steps = slices.Clone(steps)
	s := &steps[i]
	s.lits, s.ids = slices.Clone(s.lits), slices.Clone(s.ids)
	l, h := rng.IntN(max(1, len(s.lits))), rng.IntN(max(1, len(s.ids)))
	switch kind := rng.IntN(7); {
	case kind == 0 && len(s.lits) > 0:
		s.lits[l] = -s.lits[l]
	case kind == 1 && len(s.lits) > 0:
		s.lits = slices.Delete(s.lits, l, l+1)
	case kind == 2 && len(s.ids) > 0:
		s.ids = slices.Delete(s.ids, h, h+1)
	case kind == 3 && len(s.ids) > 0:
		s.ids[h] = 1 + rng.Int64N(s.id)
	case kind == 4 && len(s.ids) > 0:
		return slices.Insert(steps, i, hinted{deletes: true, ids: []int64{max(s.ids[h], -s.ids[h])}})
	case kind == 5:
		return steps[:i]
	default:
		return slices.Delete(steps, i, i+1)
	}
	return steps
}

func TestCadicalsLRAT(t *testing.T) {
	clauses := allBlocked(t, 8)
	const command = factoring + " --lrat"
	binaryProof, _ := refute(t, command, clauses)
	text, _ := refute(t, command+" --no-binary", clauses)
	for _, proof := range []string{binaryProof, text} {
		if stats, at := verdict(t, clauses, proof); stats.Format != LRAT || stats.RAT == 0 {
			t.Fatalf("got %+v, rejected at step %d", stats, at)
		}
		if _, at := verdict(t, append(slices.Clone(clauses[:len(clauses)-1]), []int32{1, -1}), proof); at == 0 {
			t.Error("the proof is accepted though one solution is left")
		}
	}

	steps, rng := parseHinted(text), rand.New(rand.NewPCG(5, 6))
	var lemmas, rats []int
	for i, s := range steps {
		switch {
		case s.deletes:
		case len(s.ids) == 0 || slices.Min(s.ids) < 0:
			rats = append(rats, i)
		default:
			lemmas = append(lemmas, i)
		}
	}
	const rounds = 80
	refused := 0
	for round := range rounds {
		from := [][]int{lemmas, rats}[round%2]
		i := from[rng.IntN(len(from))]
		damaged := damage(rng, steps, i)
		want := firstBadStep(clauses, damaged, i)
		if _, at := verdict(t, clauses, []func([]hinted) string{lratText, lratBinary}[round/2%2](damaged)); at != want {
			t.Errorf("round %d, damage at step %d: rejected at step %d, want %d", round, i+1, at, want)
		}
		if want != 0 {
			refused++
		}
	}
	if refused < rounds*2/3 {
		t.Errorf("only %d of %d damaged proofs are bad", refused, rounds)
	}
}
