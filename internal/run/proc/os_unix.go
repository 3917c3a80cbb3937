//go:build unix

package proc

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// Isolate makes cmd the head of a new process group, out of reach of the terminal's Ctrl-C.
func Isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// Kill kills an isolated process with its group, if any of it is left.
func Kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }

// PeakMemory returns the highest resident size of a process that has ended, or 0 if unknown.
func PeakMemory(state *os.ProcessState) int64 { return peakBytes(state.SysUsage().(*syscall.Rusage)) }

func peakBytes(r *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" {
		return int64(r.Maxrss)
	}
	return int64(r.Maxrss) << 10
}

// Self returns the CPU time and the peak memory of this process, without its children.
func Self() (cpu time.Duration, peak int64) {
	var r syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &r) != nil {
		return 0, 0
	}
	return time.Duration(r.Utime.Nano() + r.Stime.Nano()), ownPeak(peakBytes(&r))
}

func diedOf(state *os.ProcessState, signals ...syscall.Signal) bool {
	status := state.Sys().(syscall.WaitStatus)
	return status.Signaled() && slices.Contains(signals, status.Signal())
}

// Terminated reports whether a process died of a request to stop, as at a
// shutdown or a scheduler's time limit.
func Terminated(state *os.ProcessState) bool {
	return diedOf(state, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
}

// Killed reports whether a process died of SIGKILL, which is how a system frees memory.
func Killed(state *os.ProcessState) bool { return diedOf(state, syscall.SIGKILL) }

// hit reports whether a process, or the child of a shell, died of the signal.
func hit(state *os.ProcessState, signal syscall.Signal) bool {
	return diedOf(state, signal) || state.ExitCode() == 128+int(signal)
}

func outOfRoom(state *os.ProcessState) bool { return hit(state, syscall.SIGXFSZ) }
func outOfTime(state *os.ProcessState) bool { return hit(state, syscall.SIGXCPU) }

// hasOneName reports whether a file has no hard link elsewhere.
func hasOneName(info os.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink == 1 }
