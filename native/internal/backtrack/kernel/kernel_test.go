package kernel

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// bruteForce returns the solutions of b, sorted, by trying each square.
func bruteForce(b *Block) (solutions []string) {
	var extend func(cols []uint8)
	extend = func(cols []uint8) {
		i := len(cols)
		if i == b.Size {
			solutions = append(solutions, string(cols))
			return
		}
		for j := range uint8(b.Size) {
			safe := b.Open[i]>>j&1 != 0
			for k := 0; safe && k < i; k++ {
				down, across := b.Rows[i]-b.Rows[k], b.Cols[j]-b.Cols[cols[k]]
				safe = across != 0 && across != down && across != -down
			}
			if safe {
				extend(append(cols, j))
			}
		}
	}
	extend(nil)
	return solutions
}

// randomBlock returns a block with about four open squares a row, on a board
// that is from just as wide to far wider.
func randomBlock(rng *rand.Rand, size int) *Block {
	b, width := &Block{Size: size}, size+rng.IntN(1<<rng.IntN(9))
	copy(b.Rows[:size], rng.Perm(width))
	copy(b.Cols[:size], rng.Perm(width))
	slices.Sort(b.Cols[:size])
	for i, col := range rng.Perm(size) {
		b.Open[i] = 1 << col
		for range rng.IntN(8) {
			b.Open[i] |= 1 << rng.IntN(size)
		}
	}
	return b
}

// rooks returns an open block whose squares share no diagonal. No child ever
// dies, so the stacks fill as fast as they can.
func rooks(size int) *Block {
	b := &Block{Size: size}
	for i := range size {
		b.Rows[i], b.Cols[i], b.Open[i] = i*MaxSize, i, 1<<size-1
	}
	return b
}

func queens(size int) *Block {
	b := rooks(size)
	b.Rows = b.Cols
	return b
}

func count(t testing.TB, k *Kernel, b *Block) int {
	t.Helper()
	found, err := k.Count(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	return int(found)
}

func list(t *testing.T, k *Kernel, b *Block) (solutions []string) {
	t.Helper()
	ended := k.List(t.Context(), b, func(cols []uint8) bool {
		solutions = append(solutions, string(cols))
		return true
	})
	if !ended {
		t.Fatal("the listing stopped early")
	}
	slices.Sort(solutions)
	return solutions
}

func forEachKernel(t *testing.T, test func(*testing.T, *Kernel)) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) { test(t, New(name)) })
	}
}

func TestRandomBlocks(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var kernels []*Kernel // reused, so that each block meets what the last left behind
	for _, name := range Names() {
		kernels = append(kernels, New(name))
	}
	solvable := make(map[int]bool)
	for range 600 {
		b := randomBlock(rng, rng.IntN(MaxSize+1))
		want := bruteForce(b)
		if len(want) > 0 {
			solvable[b.Size] = true
		}
		for i, k := range kernels {
			if got := count(t, k, b); got != len(want) {
				t.Fatalf("%s counts %d in %+v, want %d", Names()[i], got, b, len(want))
			}
			if k.Refutes(t.Context(), b) != (len(want) == 0) {
				t.Fatalf("%s is wrong about whether %+v has a solution", Names()[i], b)
			}
			if b.Size <= MaxListSize && !slices.Equal(list(t, k, b), want) {
				t.Fatalf("%s lists the wrong solutions of %+v", Names()[i], b)
			}
		}
	}
	if len(solvable) != MaxSize+1 {
		t.Errorf("only the sizes %v had solutions", solvable)
	}
}

// watched is a machine that checks the bounds which the assembly relies on.
type watched struct {
	machine
	t       *testing.T
	batch   int
	highest int
}

func (w *watched) expand(rows int) {
	if w.height(rows) == 0 || w.height(rows-1) >= w.batch {
		w.t.Fatalf("expanding %d parents onto %d children", w.height(rows), w.height(rows-1))
	}
	w.machine.expand(rows)
	w.highest = max(w.highest, w.height(rows), w.height(rows-1))
	if w.highest >= 2*w.batch {
		w.t.Fatalf("a stack holds %d positions", w.highest)
	}
}

func TestFullStacks(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel) {
		w := &watched{machine: k.machine, t: t, batch: k.batch}
		k.machine = w
		for size, factorial := 1, 1; size <= 10; size++ {
			factorial *= size
			if got := count(t, k, rooks(size)); got != factorial {
				t.Errorf("%d rooks: got %d, want %d", size, got, factorial)
			}
		}
		if !slices.Equal(list(t, k, rooks(8)), bruteForce(rooks(8))) {
			t.Error("8 rooks: wrong solutions")
		}
		if w.highest <= k.batch {
			t.Errorf("no stack passed a batch: the highest held %d", w.highest)
		}
	})
}

// Small batches put the edges of vectors and stacks at every offset.
func TestEveryBatchSize(t *testing.T) {
	b := queens(9)
	want := bruteForce(b)
	forEachKernel(t, func(t *testing.T, k *Kernel) {
		for k.batch = 1; k.batch <= 100; k.batch++ {
			if got := count(t, k, b); got != len(want) || !slices.Equal(list(t, k, b), want) {
				t.Fatalf("batch %d: wrong solutions", k.batch)
			}
		}
	})
}

func TestStoppedSearchLeavesNothingBehind(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := k.Count(ctx, rooks(MaxSize)); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled count gave %v", err)
		}
		if k.List(t.Context(), rooks(MaxListSize), func([]uint8) bool { return false }) {
			t.Error("a stopped listing claims to be complete")
		}
		if !slices.Equal(list(t, k, queens(8)), bruteForce(queens(8))) {
			t.Error("wrong solutions afterwards")
		}
	})
}

// The generator hands out registers above 15 if it runs short. They work on a
// machine with AVX-512, and would crash only the machines that need AVX2.
func TestAVX2UsesNoAVX512Register(t *testing.T) {
	source, err := os.ReadFile("expand_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	_, avx2, found := strings.Cut(string(source), "TEXT ·countAVX2")
	if register := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`).FindString(avx2); !found || register != "" {
		t.Errorf("found the AVX2 kernels: %t; they use %q", found, register)
	}
}

func BenchmarkCount(b *testing.B) {
	for _, name := range Names() {
		b.Run(name, func(b *testing.B) {
			k, block := New(name), queens(13)
			for b.Loop() {
				count(b, k, block)
			}
		})
	}
}

func BenchmarkList(b *testing.B) {
	for _, name := range Names() {
		b.Run(name, func(b *testing.B) {
			k, block := New(name), queens(12)
			for b.Loop() {
				k.List(b.Context(), block, func([]uint8) bool { return true })
			}
		})
	}
}
