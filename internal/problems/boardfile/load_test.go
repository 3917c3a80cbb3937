package boardfile

import (
	"archive/tar"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/files"
)

var tree = fstest.MapFS{
	"b10.txt":       {Data: []byte("10")},
	"b2.txt":        {Data: []byte("2")},
	"b3/d.param":    {Data: []byte("n = 4\nnumdiags = 2\ndiags = [[5, 1], [0, 0]]\n")},
	"README.md":     {Data: []byte("Boards")},
	".hidden/b.txt": {Data: []byte("rubbish")},
}

// enterTree makes a working folder with tree in it as set and as set.tar.gz,
// and returns the archive unpacked.
func enterTree(t *testing.T) []byte {
	t.Chdir(t.TempDir())
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for _, err := range []error{
		os.CopyFS("set", tree), os.Mkdir("empty", 0o777), w.AddFS(tree), w.Close(),
		files.Write("set.tar.gz", func(w io.Writer) error { _, err := w.Write(archive.Bytes()); return err }),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return archive.Bytes()
}

func load(t *testing.T, args string, opts Options) (described []string) {
	t.Helper()
	problems, err := Load(strings.Fields(args), opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range problems {
		described = append(described, filepath.ToSlash(p.Name)+": "+describe(p.Problem))
	}
	return described
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSamples(t *testing.T) {
	paths, _ := filepath.Glob(testkit.Sample("boards", "nauck*"))
	if len(paths) < 5 {
		t.Fatalf("found %d samples", len(paths))
	}
	for _, path := range paths {
		if p, err := LoadOne(path, Options{}); err != nil || describe(p.Problem) != "8 [(3,3) (4,1)] [] []" {
			t.Errorf("%s: got %s, %v", path, describe(p.Problem), err)
		}
	}
}

func TestFoldersAndArchives(t *testing.T) {
	archive := enterTree(t)
	for _, set := range []string{"set", "set.tar.gz"} {
		var warnings []string
		got := load(t, set, Options{Warn: func(w string) { warnings = append(warnings, filepath.ToSlash(w)) }})
		expect(t, got, set+"/b2.txt: 2 [] [] []", set+"/b3/d.param: 4 [] [] [falling diagonal 0 rising diagonal 5]", set+"/b10.txt: 10 [] [] []")
		expect(t, warnings, "skipping "+set+"/README.md: by its name it is no board file")
	}
	for end := 0; end < len(archive); end += 128 {
		if got, err := Load([]string{"-"}, Options{Stdin: bytes.NewReader(archive[:end])}); err == nil {
			t.Errorf("the archive cut at byte %d gives %d problems", end, len(got))
		}
	}
}

func TestOptions(t *testing.T) {
	enterTree(t)
	opts := Options{Queens: []string{"B4"}, Blocked: []string{"0, 2"}, Stdin: strings.NewReader("8\n")}
	expect(t, load(t, "4..5 -", opts), "4: 4 [(0,1)] [(0,2)] []", "5: 5 [(1,1)] [(0,2)] []", "stdin: 8 [(4,1)] [(0,2)] []")
	expect(t, load(t, "20..70:20", Options{}), "20: 20 [] [] []", "40: 40 [] [] []", "60: 60 [] [] []")
	expect(t, load(t, "set/b3", Options{Diagonals: "0..3:4"}), "set/b3/d.param d=0: 4 [] [] []")
	expect(t, load(t, "set/b3", Options{Diagonals: "0..1"}), "set/b3/d.param d=0: 4 [] [] []", "set/b3/d.param d=1: 4 [] [] [rising diagonal 5]")
}

func TestBadArguments(t *testing.T) {
	enterTree(t)
	for _, c := range []struct {
		args string
		opts Options
		want string
	}{
		{"-3", Options{}, "not a board size"},
		{"8.5", Options{}, "not a board size"},
		{"4-12", Options{}, "a range such as 4..12"},
		{"0", Options{}, "board size 0 is not between 1 and"},
		{"12..4", Options{}, "write 4..12"},
		{"4..12:0", Options{}, "the step of the range"},
		{"4:2", Options{}, "or 20..100:20"},
		{"1..99999999", Options{}, "longer than the limit"},
		{"missing.txt", Options{}, "missing.txt: "},
		{"empty", Options{}, "no board files"},
		{"- -", Options{Stdin: strings.NewReader("8")}, "only once"},
		{"8", Options{Queens: []string{"4"}}, `--queen "4" is not a square`},
		{"8", Options{Queens: []string{"a9"}}, "--queen a9 is off the 8×8 board"},
		{"8", Options{Blocked: []string{"a0"}}, "--block a0 is off"},
		{"8", Options{Diagonals: "1"}, "needs an excluded-diagonals file"},
		{"set/b3", Options{Diagonals: "1..3"}, "the file lists 2 diagonals"},
		{"set/b3", Options{Diagonals: "-1"}, "not a number of diagonals"},
	} {
		if _, err := Load(strings.Fields(c.args), c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.args, err, c.want)
		}
	}
	for arg, diagonals := range map[string]string{"4..5": "", "set": "", "set.tar.gz": "", "set/b3/d.param": "1..2"} {
		if _, err := LoadOne(arg, Options{Diagonals: diagonals}); err == nil || !strings.Contains(err.Error(), "queens compare") {
			t.Errorf("LoadOne(%q): got %v", arg, err)
		}
	}
}

func TestCorpus(t *testing.T) {
	for _, row := range testkit.Table(t, testkit.Corpus(t, "answers.tsv")) {
		p, err := LoadOne(testkit.Corpus(t, row[0]), Options{Diagonals: strings.Trim(row[2], "-")})
		if err != nil || p.Problem.Size() != testkit.Atoi(t, row[1]) || !p.Problem.Constrained() {
			t.Errorf("%s: got size %d, %v", row[0], p.Problem.Size(), err)
		}
	}
	if all, err := Load([]string{testkit.Corpus(t, "published", "diag-10.tar.gz")}, Options{Diagonals: "1..12"}); len(all) != 12_000 {
		t.Errorf("the published archive gives %d problems, %v", len(all), err)
	}
}
