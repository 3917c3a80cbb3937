package cnf

import (
	"errors"
	"io"
)

// nextWord returns the next word, or an empty one for the end of a line. A
// long word comes in pieces.
func (p *parser) nextWord() ([]byte, error) {
	p.word = p.word[:0]
	for {
		b, err := p.in.ReadByte()
		switch {
		case err != nil && len(p.word) > 0 && errors.Is(err, io.EOF):
			return p.word, nil
		case err != nil:
			return nil, err
		case b > ' ' || b < '\t' || b > '\r' && b < 0x1a: // 0x1a ends a DOS file
			p.word = append(p.word, b)
			if len(p.word) == maxWord {
				return p.word, nil
			}
		case len(p.word) > 0:
			return p.word, p.in.UnreadByte()
		case b == '\n':
			return p.word, nil
		case b == '\r':
			if next, _ := p.in.Peek(1); string(next) != "\n" {
				return p.word, nil
			}
		}
	}
}

// restOfLine passes each remaining word of the line to take.
func (p *parser) restOfLine(take func(word []byte) error) error {
	for {
		word, err := p.nextWord()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && len(word) == 0 {
			p.line++
			return nil
		}
		if err == nil {
			err = take(word)
		}
		if err != nil {
			return err
		}
	}
}
