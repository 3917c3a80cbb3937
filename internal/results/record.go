package results

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"queens.test/queens.git/internal/files"
)

// Format is the version of a results folder.
const Format = 3

// A record is the envelope of every file in a folder.
type record struct {
	Format     int             `json:"format"`
	Experiment string          `json:"experiment"` // the fingerprint of the first plan
	Name       string          `json:"name"`       // so that a copied file cannot pass for another piece
	SHA256     string          `json:"sha256"`     // of Data, without white space
	Data       json.RawMessage `json:"data"`
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func encodeRecord[T any](experiment, name string, value T) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(record{Format, experiment, name, digest(data), data})
	return append(text, '\n'), err
}

func writeFile(path string, text []byte) error {
	return files.Write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// readRecord fills value. A file that is absent, or only the start of a
// record, is not found; any other damage is an error.
func readRecord[T any](path, name string, value *T) (_ record, found bool, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return record{}, false, nil
	}
	if err != nil {
		return record{}, false, err
	}
	corrupt := func(cause string) error {
		return fmt.Errorf("%s is corrupt: %s; delete it to have its work redone", path, cause)
	}
	// A machine that dies can leave zeros in place of what was not yet on disk.
	in := json.NewDecoder(bytes.NewReader(bytes.TrimRight(bytes.TrimPrefix(text, []byte("\ufeff")), "\x00")))
	var r record
	var data bytes.Buffer
	switch err := in.Decode(&r); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return record{}, false, nil
	case r.Format > Format:
		return record{}, false, fmt.Errorf("%s has format %d, and this queens reads up to %d; use a newer one", path, r.Format, Format)
	case err != nil:
		return record{}, false, corrupt(err.Error())
	case in.More():
		return record{}, false, corrupt("text follows the record")
	case r.Format < 1 || json.Compact(&data, r.Data) != nil || digest(data.Bytes()) != r.SHA256:
		return record{}, false, corrupt("its checksum does not match")
	case r.Name != name:
		return record{}, false, corrupt(fmt.Sprintf("it holds the record %q", r.Name))
	}
	if err := json.Unmarshal(r.Data, value); err != nil {
		return record{}, false, corrupt(err.Error())
	}
	return r, true, nil
}
