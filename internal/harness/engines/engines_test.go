//go:build unix

package engines

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"queens.test/queens.git/encode"
)

func TestNames(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	if err := os.WriteFile(filepath.Join(dir, "k=3"), nil, 0o777); err != nil {
		t.Fatal(err)
	}
	for value, want := range map[string]string{
		"mine=sh {cnf}":    "mine",
		"v1.2+x=sh -o a=b": "v1.2+x",
		"sh --seed=1":      "",
		"env A=1 sh":       "",
		"./a=b {cnf}":      "",
		"k=3 {cnf}":        "", // a program of that name keeps its meaning
	} {
		if name, rest := CutName(value); name != want || !strings.HasSuffix(value, rest) || name == "" && rest != value {
			t.Errorf("%s is cut into %q and %q", value, name, rest)
		}
	}
}

func TestOneNameIsOneEngine(t *testing.T) {
	for values, want := range map[[2]string]int{{"a=sh", "a=sh"}: 1, {"a=sh", "b=sh"}: 2, {"a=sh", "a=sh -e"}: 0} {
		first, _ := Sorts()[0].Open(values[0])
		second, _ := Sorts()[0].Open(values[1])
		contenders, err := Contenders(t.Context(), []Entry{first, second}, []encode.Encoding{{}})
		if len(contenders) != want || (err != nil) != (want == 0) {
			t.Errorf("%v: got %v, %v", values, contenders, err)
		}
	}
}

func TestAnInterruptedVersionIsNotKept(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	entry := Entry{Version: func(context.Context) string { cancel(); return "cut short" }}
	if _, err := Contenders(ctx, []Entry{entry}, []encode.Encoding{{}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
