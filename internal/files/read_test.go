package files

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"hash/crc32"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"

	"queens.test/queens.git/internal/dev/testkit"
)

const xzMagic = "\xfd7zXZ\x00"

var formula = strings.Repeat("1 -2 3 0\n-1 2 0\n", 40)

func readText(data []byte) (string, error) {
	r, err := Text(iotest.HalfReader(bytes.NewReader(data)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(r)
	return string(text), err
}

func packed(t testing.TB, format, text string) []byte {
	t.Helper()
	var out bytes.Buffer
	var w io.WriteCloser = gzip.NewWriter(&out)
	if format == "xz" {
		w, _ = xz.WriterConfig{DictCap: 4096, BlockSize: 300}.NewWriter(&out)
	}
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		t.Fatal("cannot pack:", err)
	}
	return out.Bytes()
}

func checkArchive(t *testing.T, data []byte) {
	t.Helper()
	if got, err := readText(slices.Concat(data, data)); got != formula+formula || err != nil {
		t.Fatalf("two streams give %d bytes, %v", len(got), err)
	}
	for i := longestMagic; i < len(data); i++ {
		if _, err := readText(data[:i]); err == nil {
			t.Errorf("cut at byte %d of %d: no error", i, len(data))
		}
		damaged := slices.Clone(data)
		damaged[i] ^= 4
		if got, err := readText(damaged); err == nil && got != formula {
			t.Errorf("damage at byte %d changes the text without an error", i)
		}
	}
}

func TestArchivesAreWholeOrAnError(t *testing.T) {
	for _, format := range []string{"gzip", "xz"} {
		t.Run(format, func(t *testing.T) { checkArchive(t, packed(t, format, formula)) })
	}
	for _, command := range []string{"bzip2 -1", "xz -0", "xz -0 -C crc32", "xz -0 -C sha256", "xz -0 -T2 --block-size=400"} {
		t.Run(command, func(t *testing.T) {
			words := strings.Fields(command)
			cmd := exec.Command(testkit.Program(t, words[0]), words[1:]...)
			cmd.Stdin = strings.NewReader(formula)
			data, err := cmd.Output()
			if err != nil {
				t.Fatal(err)
			}
			checkArchive(t, data)
		})
	}
}

func TestRefusals(t *testing.T) {
	greedy := packed(t, "xz", formula)
	greedy[16] = 40 // the first block's dictionary: 4 GiB
	binary.LittleEndian.PutUint32(greedy[20:], crc32.ChecksumIEEE(greedy[12:20]))
	for data, want := range map[string]string{
		string(greedy):           "limit is 256 MiB",
		"PK\x03\x04rest":         "zip",
		"\x28\xb5\x2f\xfdrest":   "zstd format is not supported",
		"\x1f\x8b\x08":           "cut short",
		xzMagic + "\x00\x04abcd": "data is corrupt",
	} {
		if _, err := readText([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.12q: got %v, want %q", data, err, want)
		}
	}
}

func TestUnpackedSizeIsLimited(t *testing.T) {
	for limit, fits := range map[int]bool{len(formula): true, len(formula) - 1: false} {
		r, err := decompress(bytes.NewReader(packed(t, "gzip", formula)), int64(limit))
		if err == nil {
			_, err = io.ReadAll(r)
		}
		if (err == nil) != fits {
			t.Errorf("limit %d: %v", limit, err)
		}
	}
}

func TestTextEncodings(t *testing.T) {
	for _, text := range []string{"", "8", "♕ . .\r\n", formula} {
		forms := []string{text, "\uFEFF" + text}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			form, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			forms = append(forms, form)
		}
		for _, form := range forms {
			for _, data := range [][]byte{[]byte(form), packed(t, "gzip", form), packed(t, "xz", form)} {
				if got, err := readText(data); got != text || err != nil {
					t.Errorf("%.20q reads as %.20q, %v", data, got, err)
				}
			}
		}
	}
	const raw = "c caf\xe9 \x00\xff\n1 2 3 0\n"
	if got, err := readText([]byte(raw)); got != raw || err != nil {
		t.Errorf("%q reads as %q, %v", raw, got, err)
	}
}

func FuzzText(f *testing.F) {
	f.Add(packed(f, "xz", formula))
	f.Add(packed(f, "gzip", "\xff\xfe8\x00"))
	f.Add([]byte("p cnf 1 1\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := readText(data)
		printable := !slices.ContainsFunc(data, func(b byte) bool { return b < '\t' || b > '~' })
		if printable && err == nil && got != string(data) {
			t.Errorf("plain text %q reads as %q", data, got)
		}
	})
}
