package proc

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"queens.test/queens.git/internal/text/shellwords"
)

// Find splits a command line into words, and finds its program. The words are
// nil only if the line is malformed.
func Find(command string) ([]string, error) {
	args, err := shellwords.Split(command)
	if err == nil && len(args) == 0 {
		err = errors.New("the command is empty")
	}
	if err == nil {
		var path string
		path, err = exec.LookPath(args[0])
		args[0] = cmp.Or(path, args[0])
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

var named = regexp.MustCompile(`^([\pL\pN_][\pL\pN_.+-]*)=`)

// CutName splits NAME=COMMAND. The name is empty if there is none, as where
// the "=" is part of the name of a program or a library.
func CutName(value string) (name, rest string) {
	match := named.FindStringSubmatch(value)
	if match == nil {
		return "", value
	}
	_, errProgram := Find(value)
	if _, errFile := os.Stat(value); errProgram == nil || errFile == nil {
		return "", value
	}
	return match[1], value[len(match[0]):]
}

var assignment = regexp.MustCompile(`^[A-Za-z_][\w.+-]*=`)

// HintEnv adds a hint to the error of a command that was not found, if the
// command starts by setting a variable as it would in a shell.
func HintEnv(command string, notFound error) error {
	words, _ := shellwords.Split(command) // a malformed command has no words, and gets no hint
	program := slices.IndexFunc(words, func(word string) bool { return !assignment.MatchString(word) })
	if program < 1 {
		return notFound
	}
	if _, err := exec.LookPath(words[program]); err != nil {
		return notFound
	}
	return fmt.Errorf(`%w; a command runs without a shell, so set variables with env, as in "env VAR=1 %s ..."`, notFound, words[program])
}
