package cnf_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"queens.test/queens.git/encode/cnf"
)

func TestReadKeepsSquaresAndSkipsProse(t *testing.T) {
	const text = `c square 0 1 5 -6 0
c square 1 is the top left one
c square 8 8
c squares 0 0 1 0
c  square	2 3  +7
c square 0 0 0
`
	want := []cnf.Square{{Line: 1, Col: 1, Lits: []cnf.Lit{5, -6}}, {Line: 5, Row: 2, Col: 3, Lits: []cnf.Lit{7}}, {Line: 6, Lits: []cnf.Lit{}}}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll(text, "\n", end)
		if _, file, err := read(text + "p cnf 7 0"); err != nil || !reflect.DeepEqual(file.Squares, want) {
			t.Errorf("Read with %q: got %v, %v", end, file.Squares, err)
		}
		if got, err := cnf.ReadSquares(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("ReadSquares with %q: got %v, %v", end, got, err)
		}
	}
	for text, want := range map[string]string{
		"c\nc square 0 0 1 0 2 0":   "line 2: 0 is no literal",
		"c square 0 0 4294967297 0": "line 1: 4294967297 is no literal",
	} {
		if _, err := cnf.ReadSquares(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// A transcript writes down each clause with its line.
type transcript struct{ strings.Builder }

func (*transcript) NewVar() cnf.Lit             { return 0 }
func (t *transcript) StartClause(line int)      { fmt.Fprint(t, line, ":") }
func (t *transcript) AddClause(lits ...cnf.Lit) { fmt.Fprint(t, lits, " ") }

func transcribe(r io.Reader) string {
	var t transcript
	file, err := cnf.Read(r, &t, "")
	return fmt.Sprint(t.String(), file, err)
}

func TestASinkLearnsWhereClausesStart(t *testing.T) {
	got := transcribe(strings.NewReader("p cnf 3 4\r\n1 0 2\r\nc between\n3 0\n\n0\n-1"))
	if want := "2:[1] 2:[2 3] 6:[] 7:[-1] "; !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A reader that gives a byte at a time leaves no buffer for the fast path.
func TestTheFastPathReadsAsTheSlowOneDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	usual := []string{"0", "0", "7", "-12", "345", "-6789", "00010", "-00000011", "000000012"}
	odd := []string{"-0", "+3", "-", "1x", "2:", "3/", "4\xb9", "c2", "c", "%", "268435457", "-999999999", "0000000001", "12345678901"}
	gaps := []string{" ", " ", " ", "\n", "\n", "\r\n", "\r", "\t", "  ", " \n"}
	for range 3000 {
		var text strings.Builder
		for range 30 {
			words := usual
			if rng.IntN(30) == 0 {
				words = odd
			}
			text.WriteString(words[rng.IntN(len(words))] + gaps[rng.IntN(len(gaps))])
		}
		fast, slow := transcribe(strings.NewReader(text.String())), transcribe(iotest.OneByteReader(strings.NewReader(text.String())))
		if fast != slow {
			t.Fatalf("%q reads as\n%s, and slowly as\n%s", text.String(), fast, slow)
		}
	}
}

func TestLongLiteralsAreReadExactly(t *testing.T) {
	var got transcript
	if _, err := cnf.Read(strings.NewReader("1234567 -12345678 0\nc and the end\n"), &got, ""); err != nil || got.String() != "1:[1234567 -12345678] " {
		t.Errorf("got %s, %v", got.String(), err)
	}
}

func BenchmarkRead(b *testing.B) {
	var f cnf.Formula
	for v := cnf.Lit(1); v < 1e6; v++ {
		f.AddClause(-v, 1e6+v)
	}
	var text bytes.Buffer
	if err := cnf.Write(&text, &f); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		f.Reset()
		if _, err := cnf.Read(bytes.NewReader(text.Bytes()), &f, ""); err != nil {
			b.Fatal(err)
		}
	}
}
