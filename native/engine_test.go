package native_test

import (
	"slices"
	"testing"

	"queens.test/queens.git/internal/testkit"
	"queens.test/queens.git/native"
)

func TestEngineAgreesWithNaive(t *testing.T) {
	for i, p := range testkit.RandomProblems(t, 1, 400, 9) {
		p = p.WithUnique(i%2 == 0)
		want := testkit.Collect(t, native.Naive{}.Solutions(t.Context(), p))
		got := testkit.Collect(t, native.Engine{}.Solutions(t.Context(), p))
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("size %d, %+v: got %v, want %v", p.Size(), p.Constraints(), got, want)
		}
	}
}

func TestConstruction(t *testing.T) {
	for n := 1; n <= 300; n++ {
		s, err := native.Engine{}.First(t.Context(), testkit.Empty(t, n))
		if err != nil || (s == nil) != (n == 2 || n == 3) {
			t.Fatalf("size %d: got %v, %v", n, s, err)
		}
	}
}
