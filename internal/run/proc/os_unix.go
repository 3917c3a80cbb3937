//go:build unix

package proc

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// guardScript waits for its input to end, which happens only if this process
// dies. Nothing inside a process can answer SIGKILL, so this stands outside.
const guardScript = `read group; read rest; [ -n "$group" ] && kill -s KILL -- "-$group"; [ -n "$1" ] && rm -rf -- "$1"`

// startGuarded starts cmd in a group that does not outlive this process.
// Call release once the group is dead.
func startGuarded(cmd *exec.Cmd, scratch string) (release func(), err error) {
	Isolate(cmd)
	guard := exec.Command("/bin/sh", "-c", guardScript, "queens-guard", scratch)
	Isolate(guard)
	lifeline, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if guard.Start() != nil { // a system without a shell goes unguarded
		return func() {}, cmd.Start()
	}
	release = func() {
		Kill(guard.Process)
		_ = guard.Wait() // it was killed
	}
	if err := cmd.Start(); err != nil {
		release()
		return nil, err
	}
	fmt.Fprintln(lifeline, cmd.Process.Pid)
	return release, nil
}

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
