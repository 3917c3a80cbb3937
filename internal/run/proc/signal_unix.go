//go:build unix

package proc

import (
	"os"
	"slices"
	"syscall"
)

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
