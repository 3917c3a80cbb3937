package cnffile

import (
	"crypto/sha256"
	"encoding/hex"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
)

// The hashes are of what release 750f50d writes, without its projection comments.
func TestReleasedEncodingsKeepTheirBytes(t *testing.T) {
	for name, want := range map[string]string{
		"pairwise":    "c118e43b07f39370",
		"sequential":  "abbdc33b00de70e4",
		"ladder":      "75ccca7fd4019495",
		"bitwise":     "e92f54870dd84646",
		"split":       "ebf7d5988641b51e",
		"commander":   "bbf7598697248b2e",
		"commander:4": "597940e1167f91eb",
		"product":     "bb919ffb6421fad0",
		"bimander":    "d01e504b7863d8bb",
		"bimander:3":  "48e0bc9768d564af",
		"totalizer":   "7b3a61cf0ec27681",
		"network":     "de6703bff1791c6a",
		"compact":     "fdfd9715d1c43b9e",
	} {
		hash := sha256.New()
		for _, x := range releasedExports(t, name) {
			if err := x.Write(hash); err != nil {
				t.Fatal(err)
			}
		}
		if got := hex.EncodeToString(hash.Sum(nil)[:8]); got != want {
			t.Errorf("%s: the files have the hash %s, want %s", name, got, want)
		}
	}
}

func releasedExports(t *testing.T, name string) (exports []Export) {
	type squares = []board.Square
	problems := []board.Problem{
		testkit.Empty(t, 1),
		testkit.Empty(t, 27),
		testkit.Problem(t, 9, board.Constraints{Queens: squares{{Row: 0, Col: 1}, {Row: 4, Col: 4}}, Blocked: squares{{Row: 8, Col: 0}}}),
		testkit.Problem(t, 5, board.Constraints{Queens: squares{{Row: 2, Col: 2}}, Blocked: squares{{Row: 0, Col: 1}, {Row: 0, Col: 3}}}),
	}
	wide := testkit.Problem(t, 70, board.Constraints{Queens: squares{{Row: 3, Col: 5}}})
	for _, format := range []Format{DIMACS, ICNF, OPB} {
		for _, modifiers := range []string{"", "+cols+unique", "+prune", "+cols+unique+prune"} {
			x := Export{Encoding: mustEncoding(t, name+modifiers), Format: format, Projection: cnf.NoProjection, Cubes: 64}
			for _, x.Problem = range problems {
				exports = append(exports, x)
				if shuffled := x; format == DIMACS {
					shuffled.Encoding = x.Encoding.Shuffled(7)
					exports = append(exports, shuffled)
				}
			}
			if x.Problem = wide; format == OPB && modifiers == "+prune" {
				exports = append(exports, x)
			}
		}
	}
	return exports
}

func mustEncoding(t testing.TB, spec string) encode.Encoding {
	t.Helper()
	e, err := encode.Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	return e
}
