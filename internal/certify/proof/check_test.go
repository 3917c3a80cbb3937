package proof

import (
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

// A step is one of DRAT.
type step struct {
	deletes bool
	lits    []int32
}

// parseSteps reads a formula or a proof with nothing odd in it.
func parseSteps(text string) (steps []step) {
	var s step
	for word := range strings.FieldsSeq(text) {
		switch number, _ := strconv.Atoi(word); {
		case word == "d":
			s.deletes = true
		case number != 0:
			s.lits = append(s.lits, int32(number))
		default:
			steps, s = append(steps, s), step{}
		}
	}
	return steps
}

func parseClauses(text string) (clauses [][]int32) {
	for _, s := range parseSteps(text) {
		clauses = append(clauses, s.lits)
	}
	return clauses
}

func appendNumber(out []byte, n int64) []byte {
	if n < 0 {
		return binary.AppendUvarint(out, uint64(1-2*n))
	}
	return binary.AppendUvarint(out, uint64(2*n))
}

func asBinary(steps []step) string {
	var out []byte
	for _, s := range steps {
		out = append(out, map[bool]byte{false: 'a', true: 'd'}[s.deletes])
		for _, l := range s.lits {
			out = appendNumber(out, int64(l))
		}
		out = append(out, 0)
	}
	return string(out)
}

// verdict returns the statistics of a good proof, or the step at which a bad one fails.
func verdict(t testing.TB, clauses [][]int32, proof string) (stats Stats, rejectedAt int64) {
	t.Helper()
	stats, err := Check(t.Context(), slices.Values(clauses), strings.NewReader(proof))
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		return Stats{}, rejection.Step
	}
	if err != nil {
		t.Fatal(err)
	}
	return stats, 0
}

const allFour = "1 2 0  -1 2 0  1 -2 0  -1 -2 0"

func TestSteps(t *testing.T) {
	for _, c := range []struct {
		name, formula, proof string
		stats                Stats
		rejectedAt           int64
	}{
		{"RUP", allFour, "2 0 0", Stats{Lemmas: 2}, 0},
		{"repeats and tautologies", allFour + " 3 -3 0 4 4 0", "5 -5 0 2 2 0 0", Stats{Lemmas: 3}, 0},
		{"definition of a huge variable", allFour, "2147483647 -3 0 -2147483647 3 0 2 0 0", Stats{Lemmas: 4, RAT: 2}, 0},
		{"RAT with a resolvent", allFour + " -3 4 0 4 5 6 0 4 5 -6 0", "3 5 0 2 0 0", Stats{Lemmas: 3, RAT: 1}, 0},
		{"RAT only on the second literal", "-1 2 0", "1 3 0", Stats{}, 1},
		{"false step", "1 2 0 -1 2 0", "-2 0 0", Stats{}, 1},
		{"satisfiable formula", "1 2 0 -1 2 0 1 -2 0", "2 0 0", Stats{}, 2},
		{"last line left out", allFour, "2 0", Stats{Lemmas: 1}, 0},
		{"no empty clause, and no conflict", allFour + " 3 4 5 0", "3 4 0", Stats{}, 2},
		{"false lemma that is never used", "1 2 0 -1 2 0 1 -2 0 -1 -2 0 -3 4 0", "3 0 2 0 0", Stats{}, 1},
		{"early empty clause", allFour, "0", Stats{}, 1},
		{"deletion that matters", allFour, "d -2 -1 0 2 0 0", Stats{}, 3},
		{"deletion of one of two copies", allFour + " 2 1 0", "d 1 2 0 2 0 0", Stats{Lemmas: 2, Deletions: 1}, 0},
		{"unknown deletions", allFour, "d 16 0 d 0 2 0 0", Stats{Lemmas: 2, Deletions: 2}, 0},
		{"deletion that allows RAT", "-1 2 0", "d -1 2 0 1 0", Stats{}, 3},
		{"deleted unit", "1 0", "d 1 0 -1 0 0", Stats{}, 2},
		{"deleted reason", "-1 2 0 1 0", "d -1 2 0 -2 0 0", Stats{}, 2},
		{"refuted by propagation", "1 0 -1 0", "0", Stats{Lemmas: 1}, 0},
		{"refuted by propagation, with no proof", "1 0 -1 0", "", Stats{}, 0},
		{"empty clause in the formula", "1 0 0", "", Stats{}, 0},
	} {
		for _, proof := range []string{c.proof, asBinary(parseSteps(c.proof))} {
			stats, at := verdict(t, parseClauses(c.formula), proof)
			stats.Format = 0
			if stats != c.stats || at != c.rejectedAt {
				t.Errorf("%s, %q: got %+v and step %d, want %+v and step %d", c.name, proof, stats, at, c.stats, c.rejectedAt)
			}
		}
	}
}

func TestALongClauseIsUnitOnlyAtItsLastLiteral(t *testing.T) {
	var long []int32
	for v := range int32(3 * choices) {
		long = append(long, 10+v)
	}
	for i, spared := range long {
		clauses := append(parseClauses(allFour), long, []int32{-spared, 5}, []int32{-6, 7})
		others := slices.Delete(slices.Clone(long), i, i+1)
		for last, want := range map[int32]int64{5: 0, 8: 1} {
			lemma := step{lits: slices.Concat([]int32{6, last}, others)}
			if _, at := verdict(t, clauses, asBinary(append([]step{lemma}, parseSteps("2 0 0")...))); at != want {
				t.Errorf("%v: rejected at step %d, want %d", lemma.lits, at, want)
			}
		}
	}
}

func TestOtherErrorsAreNoRejection(t *testing.T) {
	clauses, failure := slices.Values(parseClauses(allFour)), errors.New("failure")
	if _, err := Check(t.Context(), clauses, iotest.ErrReader(failure)); !errors.Is(err, failure) {
		t.Errorf("a read error gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Check(ctx, clauses, strings.NewReader("2 0 0")); err != context.Canceled {
		t.Errorf("cancelling gives %v", err)
	}
}

const randomVariables = 6

func satisfiable(clauses [][]int32) bool {
	for bits := range 1 << randomVariables {
		holds := func(l int32) bool { return bits>>(max(l, -l)-1)&1 == 1 == (l > 0) }
		if !slices.ContainsFunc(clauses, func(c []int32) bool { return !slices.ContainsFunc(c, holds) }) {
			return true
		}
	}
	return false
}

func randomClause(rng *rand.Rand, length, variables int) (clause []int32) {
	for range length {
		clause = append(clause, int32((1+rng.IntN(variables))*(1-2*rng.IntN(2))))
	}
	return clause
}

// treeProof refutes any unsatisfiable formula by trying every assignment.
func treeProof(prefix []int32) (steps []step) {
	if next := int32(len(prefix) + 1); next <= randomVariables {
		left, right := append(slices.Clone(prefix), next), append(slices.Clone(prefix), -next)
		return slices.Concat(treeProof(left), treeProof(right), []step{{false, prefix}, {true, left}, {true, right}})
	}
	return []step{{false, prefix}}
}

// Each mutated proof is mended by dropping the steps that are rejected, so
// that long runs of accepted RAT steps and deletions lead up to the empty clause.
func TestOnlyUnsatisfiableFormulasAreRefuted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	seen := map[bool]int{}
	for range 300 {
		var clauses [][]int32
		for range 10 + rng.IntN(20) {
			clauses = append(clauses, randomClause(rng, 2+rng.IntN(2), randomVariables))
		}
		proof, isSatisfiable := treeProof(nil), satisfiable(clauses)
		seen[isSatisfiable]++
		if _, at := verdict(t, clauses, asBinary(proof)); (at != 0) != isSatisfiable {
			t.Fatalf("%v: satisfiable is %t, but the proof is rejected at step %d", clauses, isSatisfiable, at)
		}
		if !isSatisfiable {
			continue
		}
		var mutated []step
		for range 40 {
			mutated = append(mutated, []step{
				proof[rng.IntN(len(proof))],
				{true, clauses[rng.IntN(len(clauses))]},
				{false, randomClause(rng, 1+rng.IntN(2), randomVariables+2)},
			}[rng.IntN(3)])
		}
		for mutated = append(mutated, step{}); ; {
			_, at := verdict(t, clauses, asBinary(mutated))
			if at == 0 {
				t.Fatalf("the satisfiable %v is refuted by %v", clauses, mutated)
			}
			if int(at) > len(mutated) {
				break
			}
			mutated = slices.Delete(mutated, int(at-1), int(at))
		}
	}
	if min(seen[true], seen[false]) < 50 {
		t.Errorf("the formulas are one-sided: %v", seen)
	}
}

func FuzzCheck(f *testing.F) {
	for proof := range spellings {
		f.Add(proof)
	}
	f.Add("9 7 -3 0 0\n10 -7 3 0 -9 0\n10 d 1 0\n11 0 2 3 0\n")
	f.Add("d 1 0 d -1 2 0 -2 0 7 3 0 -7 0 0")
	clauses := parseClauses("1 0 -1 2 0 -2 3 4 0 -3 5 6 0 -3 -5 6 0 -4 -6 0 3 -6 0 -5 -6 -1 0")
	f.Fuzz(func(t *testing.T, proof string) {
		if _, err := Check(t.Context(), slices.Values(clauses), strings.NewReader(proof)); err == nil {
			t.Error("a satisfiable formula is refuted")
		}
	})
}
