package proof

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"queens.test/queens.git/internal/files"
)

const (
	// maxStepLength bounds the literals of one step, and so the memory that
	// a proof with no end of line can take.
	maxStepLength = 1 << 22

	sniffLength = 4096
	wordLength  = 24 // more than any literal has
)

// A step adds or deletes a clause.
type step struct {
	deletes bool
	lits    []int32
}

type proofReader struct {
	in     *bufio.Reader
	binary bool
	number int64 // of the current step
	step   step
	word   []byte
}

func openProof(r io.Reader) (*proofReader, error) {
	content, err := files.Decompress(r)
	if err != nil {
		return nil, err
	}
	head, err := io.ReadAll(io.LimitReader(content, sniffLength))
	if err != nil {
		return nil, err
	}
	content = io.MultiReader(bytes.NewReader(head), content)
	binary := isBinary(head)
	if !binary {
		if content, err = files.Text(content); err != nil {
			return nil, err
		}
	}
	return &proofReader{in: bufio.NewReader(content), binary: binary}, nil
}

// isBinary has to look past a first "d", which opens a deletion in both
// forms. A binary one ends in a zero byte, or is long enough to need high bytes.
func isBinary(head []byte) bool {
	if !bytes.HasPrefix(head, []byte("d")) {
		return bytes.HasPrefix(head, []byte("a"))
	}
	beforeComments, _, _ := bytes.Cut(head, []byte("\nc"))
	return slices.Contains(head, 0) || slices.Max(beforeComments) >= 0x80
}

func (r *proofReader) reject(cause string) error { return &Rejection{r.number, cause} }

// next returns the next step, whose literals are valid until the next call.
// The end of the proof is a rejection, since the checker stops before it.
func (r *proofReader) next() (step, error) {
	r.number++
	r.step = step{lits: r.step.lits[:0]}
	read := r.readText
	if r.binary {
		read = r.readBinary
	}
	err := read()
	switch {
	case err != io.EOF:
	case r.step.deletes || len(r.step.lits) > 0:
		err = r.reject("the proof is cut short inside a clause")
	default:
		err = r.reject("the proof ends without deriving the empty clause")
	}
	return r.step, err
}

func (r *proofReader) push(literal int64) error {
	if literal > math.MaxInt32 || literal < -math.MaxInt32 {
		return r.reject(fmt.Sprintf("a literal is beyond the limit of ±%d", math.MaxInt32))
	}
	if len(r.step.lits) == maxStepLength {
		return fmt.Errorf("step %d of the proof has more than the limit of %d literals", r.number, maxStepLength)
	}
	r.step.lits = append(r.step.lits, int32(literal))
	return nil
}

func (r *proofReader) readBinary() error {
	kind, err := r.in.ReadByte()
	if err != nil {
		return err
	}
	if r.step.deletes = kind == 'd'; kind != 'a' && kind != 'd' {
		return r.reject(fmt.Sprintf("a binary step begins with the byte %#02x, not with a or d", kind))
	}
	for {
		code, err := r.readCode()
		switch {
		case err != nil || code == 0:
			return err
		case code == 1:
			return r.reject("a binary literal is -0")
		}
		if err := r.push(code / 2 * (1 - code%2*2)); err != nil {
			return err
		}
	}
}

// readCode reads twice a variable, plus 1 if negated, in groups of 7 bits.
func (r *proofReader) readCode() (code int64, err error) {
	for shift := 0; shift < 35; shift += 7 {
		b, err := r.in.ReadByte()
		if code |= int64(b&0x7f) << shift; err != nil || b < 0x80 {
			return code, err
		}
	}
	return 0, r.reject("a binary literal is longer than 5 bytes")
}

func (r *proofReader) readText() error {
	for {
		if err := r.readWord(); err != nil {
			return err
		}
		switch word := r.word; {
		case string(word) == "0":
			return nil
		case string(word) == "d" && !r.step.deletes && len(r.step.lits) == 0:
			r.step.deletes = true
		case word[0] == 'c' || bytes.HasPrefix(word, []byte("%RUP")): // a comment, or PicoSAT's header
			if err := r.skipLine(); err != nil {
				return err
			}
		default:
			literal, err := strconv.ParseInt(string(word), 10, 64)
			if err != nil || literal == 0 || len(word) == wordLength {
				return r.reject(fmt.Sprintf("%q is not a literal", word))
			}
			if err := r.push(literal); err != nil {
				return err
			}
		}
	}
}

// readWord leaves the space after the word unread, since it may end a comment.
func (r *proofReader) readWord() error {
	for r.word = r.word[:0]; len(r.word) < wordLength; {
		b, err := r.in.ReadByte()
		switch {
		case err == io.EOF && len(r.word) > 0:
			return nil
		case err != nil:
			return err
		case b != ' ' && (b < '\t' || b > '\r'):
			r.word = append(r.word, b)
		case len(r.word) > 0:
			return r.in.UnreadByte()
		}
	}
	return nil
}

func (r *proofReader) skipLine() error {
	for {
		if b, err := r.in.ReadByte(); err != nil || b == '\n' || b == '\r' {
			return err
		}
	}
}
