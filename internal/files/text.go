package files

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sniffLength is how many bytes decide whether a text is UTF-16.
const sniffLength = 128

// Text is [Decompress] for text: it also drops a byte order mark, and turns
// UTF-16 into UTF-8. All other bytes pass unchanged.
func Text(r io.Reader) (io.Reader, error) {
	content, err := Decompress(r)
	if err != nil {
		return nil, err
	}
	in, head, err := peek(content, sniffLength)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")) {
		return nil, errors.New("UTF-32 is not supported: save the file as UTF-8")
	}
	if order, ok := utf16Order(head); ok {
		return transform.NewReader(in, unicode.UTF16(order, unicode.UseBOM).NewDecoder()), nil
	}
	_, err = in.Discard(len(head) - len(bytes.TrimPrefix(head, []byte("\uFEFF"))))
	return in, err
}

// utf16Order recognises UTF-16 by its byte order mark, or else by the zero
// byte that it puts on one side of every ASCII character.
func utf16Order(head []byte) (order unicode.Endianness, ok bool) {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	onlyAt := func(side int) bool { return zeros[side] > len(head)/8 && zeros[side] > 8*zeros[1-side] }
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte("\xfe\xff")), onlyAt(0):
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, onlyAt(1)
}
