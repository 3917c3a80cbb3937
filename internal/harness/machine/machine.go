// Package machine says what is running, and on what.
package machine

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// Version returns the module version of queens, or else its commit.
func Version() string {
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
func CPU() string { return cpu() }

var cpu = sync.OnceValue(func() string {
	var model string
	switch runtime.GOOS {
	case "darwin":
		said, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		model = string(said)
	case "windows":
		model = os.Getenv("PROCESSOR_IDENTIFIER")
	default:
		info, _ := os.ReadFile("/proc/cpuinfo")
		_, rest, _ := strings.Cut(string(info), "model name")
		line, _, _ := strings.Cut(rest, "\n")
		_, model, _ = strings.Cut(line, ":")
	}
	return cmp.Or(strings.TrimSpace(model), runtime.GOARCH)
})
