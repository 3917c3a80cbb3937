package native

import "queens.test/queens.git/native/internal/backtrack"

// A Kernel names an implementation of the innermost loop of counting and
// listing. All kernels give the same results.
type Kernel string

// The kernels.
const (
	AVX512   Kernel = "avx512" // needs VBMI2 and BITALG: Ice Lake, Zen 4 or later
	AVX2     Kernel = "avx2"
	Portable Kernel = "portable" // plain Go, which runs everywhere
)

// Kernels returns the kernels that this processor and this build can run,
// fastest first. The build tag purego leaves only [Portable].
func Kernels() []Kernel {
	var kernels []Kernel
	for _, name := range backtrack.Kernels() {
		kernels = append(kernels, Kernel(name))
	}
	return kernels
}
