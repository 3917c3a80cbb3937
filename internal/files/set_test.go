package files

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func output(name, text string) Output {
	return Output{name, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}}
}

func visibleFiles(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	contents := make(map[string]string)
	for _, entry := range entries {
		if entry.Name() != ledgerName {
			text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
			contents[entry.Name()] = string(text)
		}
	}
	return contents
}

func TestASetReplacesOnlyWhatItWrote(t *testing.T) {
	failing := Output{"b", func(io.Writer) error { return errors.New("no room") }}
	for name, c := range map[string]struct {
		users   map[string]string // written after the first set
		second  []Output
		want    map[string]string
		wantErr string
	}{
		"its own":           {nil, []Output{output("a", "new")}, map[string]string{"a": "new"}, ""},
		"an edited file":    {map[string]string{"a": "mine"}, []Output{output("a", "new")}, map[string]string{"a": "mine", "b": "old"}, "a is in the way"},
		"a foreign file":    {map[string]string{"c": "mine"}, []Output{output("a", "new"), output("c", "new")}, map[string]string{"a": "old", "b": "old", "c": "mine"}, "c is in the way"},
		"an equal file":     {map[string]string{"c": "same"}, []Output{output("c", "same")}, map[string]string{"a": "old", "c": "same"}, ""},
		"an edited, unused": {map[string]string{"b": "mine"}, []Output{output("a", "new")}, map[string]string{"a": "new", "b": "mine"}, ""},
		"a failed write":    {nil, []Output{output("a", "new"), failing}, map[string]string{"a": "old", "b": "old"}, "no room"},
	} {
		dir := t.TempDir()
		if err := WriteSet(t.Context(), dir, []Output{output("a", "old"), output("b", "old")}); err != nil {
			t.Fatal(err)
		}
		for file, text := range c.users {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		err := WriteSet(t.Context(), dir, c.second, "b")
		if (err == nil) != (c.wantErr == "") || err != nil && !strings.Contains(err.Error(), c.wantErr) {
			t.Errorf("%s: got the error %v, want %q", name, err, c.wantErr)
		}
		if got := visibleFiles(t, dir); !maps.Equal(got, c.want) {
			t.Errorf("%s: the folder has %v, want %v", name, got, c.want)
		}
	}
}

func TestAFailedMoveIsTakenBack(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a", []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	err := moveAll([]move{{"a", "aside"}, {"missing", "a"}})
	if got := visibleFiles(t, "."); err == nil || !maps.Equal(got, map[string]string{"a": "old"}) {
		t.Errorf("got %v, %v", got, err)
	}
}
