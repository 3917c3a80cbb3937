//go:build unix

package engines

import (
	"context"
	"errors"
	"testing"

	"queens.test/queens.git/internal/results"
)

func TestOneNameIsOneEngine(t *testing.T) {
	for values, want := range map[[2]string]int{{"a=sh", "a=sh"}: 1, {"a=sh", "b=sh"}: 2, {"a=sh", "a=sh -e"}: 0} {
		first, _ := UserKinds()[0].Open(values[0])
		second, _ := UserKinds()[0].Open(values[1])
		contenders, err := Contenders(t.Context(), []Entry{first, second}, []results.Encoding{{Name: "pairwise"}})
		if len(contenders) != want || (err != nil) != (want == 0) {
			t.Errorf("%v: got %v, %v", values, contenders, err)
		}
	}
}

func TestAnInterruptedVersionIsNotKept(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	entry := Entry{Version: func(context.Context) string { cancel(); return "cut short" }}
	if _, err := Contenders(ctx, []Entry{entry}, []results.Encoding{{Name: "pairwise"}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
