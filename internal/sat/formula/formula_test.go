package formula

import (
	"strings"
	"testing"
)

func TestReadKeepsOnlyAFaultlessSpelling(t *testing.T) {
	for text, kept := range map[string]bool{
		"p cnf 3 1\n1 -2 0\n":  false, // it is plain
		"p cnf 3 1\n1\n-2 0\n": true,
		"p cnf 3 7\n1\n-2 0\n": false,
	} {
		f, _, err := Read(t.Context(), "f", strings.NewReader(text))
		if err != nil || f.Size() != (Size{1, 2, 3, len(f.Text)}) || (f.Text != nil) != kept {
			t.Errorf("%q: got %+v, %v", text, f, err)
		}
	}
}
