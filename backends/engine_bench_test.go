package backends_test

import (
	"testing"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
)

func BenchmarkGiniLists13(b *testing.B) {
	engine := backends.Engine{NewSolver: gini.New, Encoding: encode.Encoding{}.With(encode.Cols), Threads: 1}
	want, _ := testkit.Published(b, 13)
	for b.Loop() {
		meter := new(run.Meter)
		ctx := meter.Lend(b.Context())
		if got := len(testkit.Collect(b, engine.Solutions(ctx, testkit.Empty(b, 13)))); int64(got) != want {
			b.Fatalf("got %d boards, want %d", got, want)
		}
		b.ReportMetric(float64(meter.Stats().Parts), "parts")
	}
}
