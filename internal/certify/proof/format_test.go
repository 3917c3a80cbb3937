package proof

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

// spellings has proofs of allFour, and the step at which each is rejected.
var spellings = map[string]int64{
	"%RUPD32 2 4     \n2 0\n0\n":                           0,
	"\uFEFFc\r\nc 0\r\n\t2\r\n0\r\n0\r\n":                  0,
	"d 7 0\nc caf\xe9\n2 0\n0\nrubbish":                    0,
	"+02 0\r0\r":                                           0,
	strings.Repeat("a\x02\x04\x00", 99) + "a\x04\x00a\x00": 0, // resembles UTF-16
	"7 2 0 2 0\n7 0 0\n":                                   0, // resembles LRAT
	"a\x0e\x04\x00d\x02\x10\x00a\x04\x00a\x00":             0,
	"c x\r\n5 2 0 1 2 0\r\n6\t0 5\r\n 3 4 0":               0,
	"1 2 0\n1":                                             2,
	"1 2 0\nd":                                             2,
	"1 2 0\n-0\n":                                          2,
	"a\x04\x000\n":                                         0, // Glucose ends a binary proof in text
	"a\x02\x04\x00a\x02\x04\x000\n":                        3,
	"2 x 0\n":                                              1,
	"2 1 d 0\n":                                            1,
	"a\x02\x04\x00a":                                       2,
	"a\x02\x04\x00a\x02\x04\x00b\x00":                      3,
	"a\x01\x00":                                            1,
	"a" + strings.Repeat("\xff", 30):                       1,
}

func TestSpellings(t *testing.T) {
	for proof, want := range spellings {
		if _, at := verdict(t, parseClauses(allFour), proof); at != want {
			t.Errorf("%.40q: rejected at step %d, want %d", proof, at, want)
		}
	}
}

func TestPackedAndTrickledProofs(t *testing.T) {
	text := strings.Repeat("c "+strings.Repeat("x", 50)+"\n1 -1 123456 0\n", 2000) + "2 0\n0\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	io.WriteString(packer, text)
	packer.Close()
	for name, proof := range map[string]io.Reader{
		"trickled": iotest.OneByteReader(strings.NewReader(text)),
		"UTF-16":   strings.NewReader(wide),
		"gzip":     &packed,
	} {
		stats, err := Check(t.Context(), slices.Values(parseClauses(allFour)), proof)
		if want := (Stats{Format: DRAT, Lemmas: 2002}); err != nil || stats != want {
			t.Errorf("%s: %+v, %v", name, stats, err)
		}
	}
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for proof, want := range map[string]Format{
		"o 1 1 2 0\na 5 2 0 l 1 2 0\n":            frat,
		"c from a solver\na 5 2 0 l 1 2 0\n":      frat,
		"o\x01\x02\x04\x00":                       frat,
		"o\x82\x01\x02\x04\x00":                   frat,
		"pseudo-Boolean proof version 2.0\nf 4\n": veriPB,
		"i 1 2 0\n":                            idrup,
		"i\x02\x04\x00":                        idrup,
		"1 1 2 0 0\n2 -1 2 0 0\n5 2 0 1 2 0\n": traceCheck,
		"5 * 1 2 0\n":                          traceCheck,
		"3 4 3 -4 0\n0\n":                      dpr,
		"UNSAT\n":                              unknown,
		"s UNSATISFIABLE\n":                    unknown,
		"p cnf 2 4\n1 2 0\n":                   unknown,
		"(proof (let ((a (asserted p))) (unit-resolution": unknown,
		"an error occurred\n":                             unknown,
	} {
		_, err := Check(t.Context(), slices.Values(parseClauses(allFour)), strings.NewReader(proof))
		if unread, ok := errors.AsType[*UnreadError](err); !ok || unread.Format != want {
			t.Errorf("%q: %v, want %s", proof, err, want)
		}
	}
}

func TestOurLimitsAreNoRejection(t *testing.T) {
	for proof, want := range map[string]string{
		"-2147483648 0\n":                                        "limit of ±2147483647",
		"a\xff\xff\xff\xff\xff\x01\x00":                          "limit of ±2147483647",
		"1 99999999999999999999 0\n":                             "limit of 64 bits",
		"a\x02\x00a" + strings.Repeat("\x02", maxStepLiterals+1): "limit of 4194304 literals",
		"2\x00 \x000\x00":                                        "UTF-16",
		"d\x00 \x002\x00":                                        "UTF-16",
	} {
		_, err := Check(t.Context(), slices.Values(parseClauses(allFour)), strings.NewReader(proof))
		if _, rejected := errors.AsType[*Rejection](err); rejected || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %q", proof, err, want)
		}
	}
}

// In binary the hint 50 is the mark of a deletion, and deletions look the same in both formats.
func TestBinaryLRATThatLooksLikeDRAT(t *testing.T) {
	clauses := slices.Concat(slices.Repeat([][]int32{{8, 9}}, 49), parseClauses(allFour))
	var lemmas, deletions []hinted
	for id := range int64(20_000) {
		lemmas = append(lemmas, hinted{id: 54 + id, lits: []int32{2}, ids: []int64{50, 51}})
		deletions = append(deletions, hinted{deletes: true, ids: []int64{1, 2, 3}})
	}
	end := hinted{id: 30_000, ids: []int64{54, 52, 53}}
	for _, proof := range [][]hinted{append(lemmas, end), append(deletions, lemmas[0], end)} {
		if stats, at := verdict(t, clauses, lratBinary(proof)); stats.Format != LRAT {
			t.Errorf("got %+v, rejected at step %d", stats, at)
		}
	}
}

func TestBare(t *testing.T) {
	for _, c := range []struct {
		proof, bare string
		format      Format
	}{
		{"%RUPD32 2 4   \n2 0\n0\n", "2 0\n0\n", DRAT},
		{"\uFEFFc solver 1.0\r\n\r\n5 2 0 1 2 0\r\n", "5 2 0 1 2 0\r\n", LRAT},
		{"a\x04\x00a\x00", "a\x04\x00a\x00", DRAT},
		{"o\x01\x20\x00", "o\x01\x20\x00", frat},
		{"", "", DRAT},
	} {
		r, format, err := Bare(strings.NewReader(c.proof), 4)
		if err != nil {
			t.Fatal(err)
		}
		if bare, _ := io.ReadAll(r); string(bare) != c.bare || format != c.format {
			t.Errorf("%q: got %q in %s", c.proof, bare, format)
		}
	}
}
