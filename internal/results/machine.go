package results

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/klauspost/cpuid/v2"
)

// OwnVersion returns the module version of queens, or else its commit.
func OwnVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "devel"
	}
	if v := info.Main.Version; v != "" && v != "(devel)" {
		return v
	}
	for _, s := range info.Settings {
		if s.Key == "vcs.revision" {
			return s.Value
		}
	}
	return "devel"
}

// ModuleVersion returns the version of a dependency.
func ModuleVersion(path string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range info.Deps {
			if m.Path == path {
				return m.Version
			}
		}
	}
	return "unknown"
}

// CPU returns the processor's model, or at least its architecture.
func CPU() string { return cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH) }
