package proc

import (
	"errors"
	"os/exec"
	"slices"
	"strings"

	"queens.test/queens.git/internal/text/shellwords"
)

// Find splits a command line into words, and finds its program.
func Find(command string) ([]string, error) {
	args, err := shellwords.Split(command)
	if err == nil && len(args) == 0 {
		err = errors.New("the command is empty")
	}
	if err == nil {
		args[0], err = exec.LookPath(args[0])
	}
	return args, err
}

// Mentions reports whether some argument holds the placeholder.
func Mentions(args []string, placeholder string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, placeholder) })
}

// Fill returns args with each placeholder replaced by the value that follows it in pairs.
func Fill(args []string, pairs ...string) []string {
	values := strings.NewReplacer(pairs...)
	filled := make([]string, len(args))
	for i, arg := range args {
		filled[i] = values.Replace(arg)
	}
	return filled
}
