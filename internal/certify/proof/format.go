package proof

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Format is a way to write proofs.
type Format uint8

// The formats. Only DRAT and LRAT are read.
const (
	DRAT Format = iota + 1
	LRAT
	frat
	dpr
	veriPB
	idrup
	traceCheck
	unknown
)

// formats describes each format. To read one more, give its entry a checker, and
// have [recognise] name it. A proof that is rejected is also tried with the other checkers.
var formats = [...]struct {
	name, extension string
	newChecker      func(*scanner) checker // nil if it is not read
	opening         *regexp.Regexp         // of the first step, where that tells
}{
	DRAT:       {name: "DRAT", extension: "drat", newChecker: newDRAT},
	LRAT:       {name: "LRAT", extension: "lrat", newChecker: newLRAT},
	frat:       {name: "FRAT", extension: "frat", opening: regexp.MustCompile(`^([oa] +\d|o[^\x00]*\x00)`)},
	dpr:        {name: "PR or SR", extension: "dpr"},
	veriPB:     {name: "VeriPB", extension: "pbp", opening: regexp.MustCompile(`^pseudo-Boolean proof`)},
	idrup:      {name: "IDRUP or LIDRUP", extension: "idrup", opening: regexp.MustCompile(`^(p l?idrup|i +-?\d|i[^\x00]*\x00)`)},
	traceCheck: {name: "TraceCheck", extension: "trace", opening: regexp.MustCompile(`^\d+ +\* `)},
	unknown:    {name: "unknown", extension: "unknown"},
}

func (f Format) String() string { return formats[f].name }

// Extension is the usual ending of a file's name, without the dot.
func (f Format) Extension() string { return formats[f].extension }

// Extensions returns those of all formats.
func Extensions() (all []string) {
	for _, f := range formats[DRAT:] {
		all = append(all, f.extension)
	}
	return all
}

// An UnreadError says that a proof is in a format that is not read.
type UnreadError struct{ Format Format }

func (e *UnreadError) Error() string {
	if e.Format == unknown {
		return "the proof begins as neither DRAT nor LRAT does, and no other format is read"
	}
	return fmt.Sprintf("the proof is in the %s format, which is not read: have the solver write DRAT or LRAT", e.Format)
}

// recognise names the format of a proof that begins with head, which is past
// any comments. It returns 0 if head does not tell DRAT from LRAT.
func recognise(head []byte, isBinary bool, clauses int) Format {
	if isBinary {
		return voteOnSteps(head, clauses).winner()
	}
	for f, format := range formats {
		if format.opening != nil && format.opening.Match(head) {
			return Format(f)
		}
	}
	if len(head) > 0 && !strings.Contains("0123456789-+d", string(head[:1])) {
		return unknown
	}
	return voteOnLines(head, clauses).winner()
}

// votes counts steps by the format that they look like. Several steps have a
// say, so that damage to one does not change how the rest are read.
type votes map[Format]int

const enoughVotes = 50

func (v votes) enough() bool { return v[DRAT]+v[LRAT]+v[traceCheck] >= enoughVotes }

func (v votes) winner() Format {
	switch {
	case v[traceCheck] > 1 && v[traceCheck]+v[LRAT] > v[DRAT]:
		return traceCheck
	case v[LRAT] > v[DRAT]:
		return LRAT
	case v[DRAT] > 0:
		return DRAT
	}
	return 0
}

// voteOnLines goes by the zeros: a lemma has one in DRAT, and two in LRAT.
// TraceCheck is like LRAT, but states the formula's clauses too, with no hints.
func voteOnLines(head []byte, clauses int) votes {
	v := votes{}
	for line := range strings.FieldsFuncSeq(string(head), func(r rune) bool { return r == '\n' || r == '\r' }) {
		words := strings.Fields(line)
		if v.enough() {
			break
		}
		if len(words) == 0 || words[0][0] == 'c' {
			continue
		}
		id, _ := strconv.Atoi(words[0])
		zero, last := slices.Index(words, "0"), len(words)-1
		hasTwoZeros := 0 < zero && zero < last && slices.Index(words[zero+1:], "0") == last-zero-1
		switch {
		case len(words) > 1 && words[1] == "d":
			v[LRAT]++
		case hasTwoZeros && 0 < id && id <= clauses && 1 < zero && zero == last-1:
			v[traceCheck]++
		case hasTwoZeros && id > 0 && (id > clauses || zero < last-1):
			v[LRAT]++
		case zero >= 0 || words[0] == "d":
			v[DRAT]++
		}
	}
	return v
}

// voteOnSteps goes by what follows the literals of a binary lemma: the mark of
// a step in DRAT, and hints in LRAT. The hint 50 is the byte 'd', so there the
// lemma's first number decides, which in LRAT is an ID past the formula's.
func voteOnSteps(head []byte, clauses int) votes {
	v := votes{}
	for len(head) > 0 && !v.enough() {
		step, rest, _ := bytes.Cut(head, []byte{0})
		head = rest
		if len(step) == 0 || step[0] != 'a' {
			continue
		}
		first, _ := binary.Uvarint(step[1:])
		switch {
		case len(step) == 1: // the empty clause, which in LRAT has an ID
			v[DRAT]++
			return v
		case bytes.IndexByte(rest, 0) < 0: // nothing whole follows
		case rest[0] == 'a', rest[0] == 'd' && signed(first) <= int64(clauses):
			v[DRAT]++
		default:
			v[LRAT]++
			_, head, _ = bytes.Cut(rest, []byte{0})
		}
	}
	return v
}
