package files

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"hash/crc64"
	"io"
	"slices"

	"github.com/ulikunitz/xz/lzma"
)

const (
	xzMagic = "\xfd7zXZ\x00"

	// maxXZDictionary is four times what xz -9 asks for.
	maxXZDictionary = 256 << 20
)

// The kinds of checksum that follow a block.
const (
	xzNoCheck = 0
	xzCRC32   = 1
	xzCRC64   = 4
	xzSHA256  = 10
)

var errXZDamaged = errors.New("a header or checksum is wrong")

// An xzReader reads the xz container around LZMA2 data. The library's own
// reader allocates whatever dictionary a header names, up to 4 GiB, and takes
// a file that is cut between two blocks for a whole one.
type xzReader struct {
	in      countingReader
	flags   []byte // of the current stream
	blocks  uint64
	records []byte // what the stream's index must list

	block    io.Reader // nil between blocks
	start    int64     // where in the input the block's header begins
	unpacked uint64
	check    hash.Hash // nil if the stream has no checksums
}

type countingReader struct {
	r *bufio.Reader
	n int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

func newXZReader(r *bufio.Reader) (io.Reader, error) {
	x := &xzReader{in: countingReader{r: r}}
	return x, x.openStream()
}

func (x *xzReader) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		if x.block == nil {
			err = x.advance()
			continue
		}
		n, err = x.block.Read(p)
		x.unpacked += uint64(n)
		if x.check != nil {
			x.check.Write(p[:n])
		}
		if err == io.EOF {
			err = x.closeBlock()
		}
	}
	return n, err
}

// take returns the next n bytes, which must exist.
func (x *xzReader) take(n int) ([]byte, error) {
	data := make([]byte, n)
	_, err := io.ReadFull(&x.in, data)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

func (x *xzReader) expect(want []byte) error {
	got, err := x.take(len(want))
	if err == nil && !bytes.Equal(got, want) {
		return errXZDamaged
	}
	return err
}

func (x *xzReader) openStream() error {
	header, err := x.take(12)
	if err != nil {
		return err
	}
	x.flags, x.blocks, x.records = header[6:8], 0, nil
	if string(header[:6]) != xzMagic || !bytes.Equal(header[8:], crc(x.flags)) {
		return errXZDamaged
	}
	switch binary.BigEndian.Uint16(x.flags) {
	case xzNoCheck:
		x.check = nil
	case xzCRC32:
		x.check = crc32.NewIEEE()
	case xzCRC64:
		x.check = crc64.New(crc64.MakeTable(crc64.ECMA))
	case xzSHA256:
		x.check = sha256.New()
	default:
		return errors.New("its kind of checksum is not supported")
	}
	return nil
}

// advance opens the next block or stream, or returns io.EOF after the last.
func (x *xzReader) advance() error {
	x.start = x.in.n
	first, err := x.take(1)
	if err != nil {
		return err
	}
	if first[0] != 0 {
		return x.openBlock(first[0])
	}
	if err := x.closeStream(); err != nil {
		return err
	}
	for {
		next, err := x.in.r.Peek(1)
		if err != nil {
			return err
		}
		if next[0] != 0 {
			return x.openStream()
		}
		if err := x.expect(make([]byte, 4)); err != nil { // padding between streams
			return err
		}
	}
}

func (x *xzReader) openBlock(words byte) error {
	rest, err := x.take(4*int(words) + 3)
	if err != nil {
		return err
	}
	header, sum := append([]byte{words}, rest[:len(rest)-4]...), rest[len(rest)-4:]
	if !bytes.Equal(sum, crc(header)) {
		return errXZDamaged
	}
	dictionary, err := xzDictionary(header[1], header[2:])
	if err != nil {
		return err
	}
	x.unpacked = 0
	x.block, err = lzma.Reader2Config{DictCap: dictionary}.NewReader2(&x.in)
	return err
}

// xzDictionary returns the dictionary size that a block header asks for.
func xzDictionary(flags byte, fields []byte) (int, error) {
	const hasPackedSize, hasUnpackedSize, lzma2Filter = 0x40, 0x80, "\x21\x01"
	for _, optional := range []byte{hasPackedSize, hasUnpackedSize} {
		if flags&optional != 0 { // skipped, since the index repeats both
			_, width := binary.Uvarint(fields)
			fields = fields[max(width, 0):]
		}
	}
	if flags&^(hasPackedSize|hasUnpackedSize) != 0 || len(fields) < 3 || string(fields[:2]) != lzma2Filter {
		return 0, errors.New("filters other than LZMA2 are not supported")
	}
	size, err := lzma.DecodeDictCap(fields[2])
	if err == nil && size > maxXZDictionary {
		return 0, fmt.Errorf("it asks for a dictionary of %d MiB, and the limit is %d MiB", size>>20, maxXZDictionary>>20)
	}
	return int(size), err
}

func (x *xzReader) closeBlock() error {
	var sum []byte
	if x.check != nil {
		sum = x.check.Sum(nil)
		x.check.Reset()
	}
	if len(sum) != sha256.Size {
		slices.Reverse(sum) // CRCs are stored little-endian
	}
	size := x.in.n - x.start
	x.block = nil
	x.blocks++
	x.records = binary.AppendUvarint(x.records, uint64(size)+uint64(len(sum)))
	x.records = binary.AppendUvarint(x.records, x.unpacked)
	return x.expect(append(padding(size), sum...))
}

// closeStream holds the index and the footer against the blocks that were read.
func (x *xzReader) closeStream() error {
	index := append(binary.AppendUvarint([]byte{0}, x.blocks), x.records...)
	index = append(index, padding(int64(len(index)))...)
	footer := append(binary.LittleEndian.AppendUint32(nil, uint32(len(index)/4)), x.flags...)
	return x.expect(slices.Concat(index[1:], crc(index), crc(footer), footer, []byte("YZ")))
}

// padding returns the zeros that fill size up to a multiple of four.
func padding(size int64) []byte { return make([]byte, -size&3) }

func crc(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
}
