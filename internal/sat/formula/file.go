package formula

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/sat/cnffile"
)

// maxText is the most bytes of a file that are kept as they are spelt.
const maxText = 16 << 20

// DIMACS returns the file of f.
func (f Formula) DIMACS() []byte {
	if f.Text != nil {
		return f.Text
	}
	var text bytes.Buffer
	_ = cnf.WriteProjected(&text, f.CNF(), cnf.Show, f.Onto) // a Buffer takes all
	return text.Bytes()
}

// Read reads a DIMACS file, packed or not. It keeps the spelling, which may be
// what a solver trips on, unless there are warnings: a solver may refuse such a file.
func Read(ctx context.Context, name string, r io.Reader) (f Formula, warnings []string, err error) {
	unpacked, err := files.Text(r)
	if err != nil {
		return f, nil, fmt.Errorf("%s: %w", name, err)
	}
	text, err := io.ReadAll(io.LimitReader(unpacked, maxText))
	if err != nil {
		return f, nil, fmt.Errorf("%s: %w", name, err)
	}
	packed, file, err := cnffile.Load(ctx, name, io.MultiReader(bytes.NewReader(text), unpacked))
	if err != nil {
		return f, nil, err
	}
	f = Formula{Variables: file.Variables, Clauses: slices.Collect(packed.Clauses()), Onto: file.Projection}
	if len(file.Warnings) == 0 && len(text) < maxText && !bytes.Equal(text, f.DIMACS()) {
		f.Text = text
	}
	return f, file.Warnings, nil
}
