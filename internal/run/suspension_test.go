//go:build unix

package run

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// The work runs in a child, because a shell that waits for a stopped test would take it for a job in the background.
func TestWorkIsRedoneAfterASuspension(t *testing.T) {
	if stands := os.Getenv("RESULT_STANDS"); stands != "" {
		attempts := 0
		Unsuspended(func() bool {
			attempts++
			if attempts == 1 {
				_ = exec.Command("sh", "-c", "kill -STOP $PPID; sleep 1; kill -CONT $PPID").Run()
			}
			return stands == "yes" || attempts > 1
		})
		fmt.Print(attempts)
		os.Exit(0)
	}
	for stands, want := range map[string]string{"no": "2", "yes": "1"} {
		t.Run(stands, func(t *testing.T) {
			t.Parallel()
			child := exec.Command(os.Args[0], "-test.run=^TestWorkIsRedoneAfterASuspension$")
			child.Env = append(os.Environ(), "RESULT_STANDS="+stands)
			if got, err := child.Output(); string(got) != want {
				t.Errorf("%s attempts, want %s: %v", got, want, err)
			}
		})
	}
}
