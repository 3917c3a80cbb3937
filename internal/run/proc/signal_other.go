//go:build !unix

package proc

import "os"

// Terminated is false where there are no signals.
func Terminated(*os.ProcessState) bool { return false }

// Killed is false where there are no signals.
func Killed(*os.ProcessState) bool { return false }
