//go:build !unix

package proc

import (
	"os"
	"os/exec"
	"runtime"
	"time"
)

// A guard does nothing where there are no process groups.
type guard struct{}

func startGuard(string) *guard { return nil }
func (*guard) watch(int)       {}
func (*guard) forget()         {}
func (*guard) dismiss()        {}

// hasOneName is false where that cannot be told.
func hasOneName(os.FileInfo) bool { return false }

// Isolate does nothing where there are no process groups.
func Isolate(*exec.Cmd) {}

// Kill kills the process, if it is left.
func Kill(p *os.Process) { _ = p.Kill() }

// PeakMemory returns the highest resident size of a process that has ended, or 0 if unknown.
func PeakMemory(*os.ProcessState) int64 { return 0 }

type sampler struct{ group int }

func (*sampler) sample() Usage { return Usage{} }

// Self returns the memory that the Go runtime has taken. The CPU time is not measured.
func Self() (cpu time.Duration, peak int64) {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return 0, int64(m.Sys)
}

// Terminated is false where there are no signals.
func Terminated(*os.ProcessState) bool { return false }

// Killed is false where there are no signals.
func Killed(*os.ProcessState) bool { return false }

func outOfRoom(*os.ProcessState) bool { return false }
func outOfTime(*os.ProcessState) bool { return false }
