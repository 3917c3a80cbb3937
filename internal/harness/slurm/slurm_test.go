//go:build unix

package slurm

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"queens.test/queens.git/internal/results"
)

// submit runs a shell script in the place of sbatch, and returns what it printed.
func submit(t *testing.T, script string, wait bool, options ...string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	if err := os.WriteFile(filepath.Join(dir, "sbatch"), []byte("#!/bin/sh\n"+script), 0o777); err != nil {
		t.Fatal(err)
	}
	count := &results.CountPlan{Pieces: 3, Division: "three"}
	job, err := Submission{results.Manifest{Count: count}, filepath.Join(dir, "r"), []string{"count", "9"}, 3, options}.Plan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	err = job.Submit(t.Context(), wait, &log)
	return log.String(), err
}

func TestOptionsOutrankTheEnvironment(t *testing.T) {
	said, err := submit(t, `printf '<%s>' "$@"`, true, "--comment=it's #1", "-p short")
	if want := `<--job-name=queens><--array=0-2><--output=.*/logs/%A_%a.out><--comment=it's #1><-p><short><--wait>`; err != nil || !regexp.MustCompile(want).MatchString(said) {
		t.Errorf("sbatch got %s: %v", said, err)
	}
}

func TestAFailedTaskIsNoRefusal(t *testing.T) {
	for _, c := range []struct {
		said           string
		wait, accepted bool
	}{
		{"Submitted batch job 7", true, true},
		{"7", true, true},
		{"7;cluster", true, true},
		{"", true, true},
		{"Submitted batch job 7", false, true}, // SBATCH_WAIT is set
		{"", false, false},
		{"sbatch: error: Batch job submission failed: Invalid partition name specified", true, false},
		{"sbatch: unrecognized option --foo", true, false},
	} {
		if _, err := submit(t, "echo '"+c.said+"'; exit 1", c.wait); (err == nil) != c.accepted {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
