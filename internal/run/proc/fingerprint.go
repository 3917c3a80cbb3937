package proc

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"queens.test/queens.git/internal/text/shellwords"
)

// Fingerprint tells builds of a command apart, by the starts of SHA-256 sums.
// The first is of the program and of its first argument that is a file. Behind
// a wrapper such as timeout, env or sh -c the work is done by another program,
// so after a "+" follows one of all other programs and scripts that are named.
//
// What those load or start in their turn is out of sight.
func Fingerprint(args []string) string {
	own := args[:1:1]
	if i := slices.IndexFunc(args[1:], isFile); i >= 0 {
		own = append(own, args[1+i])
	}
	var others []string
	for _, arg := range args[1:] {
		for _, word := range wordsWithin(arg) {
			if path := programNamed(word); path != "" && !slices.Contains(own, path) && !slices.Contains(others, path) {
				others = append(others, path)
			}
		}
	}
	if others == nil {
		return "sha256:" + digest(own)
	}
	return "sha256:" + digest(own) + "+" + digest(others)
}

// wordsWithin returns arg, and what a shell or an option's parser may make of it.
func wordsWithin(arg string) []string {
	words, _ := shellwords.Split(arg) // an open quote is the program's own affair
	pieces := strings.FieldsFunc(arg, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`;|&<>()=:"'`+"`", r) })
	return slices.Concat([]string{arg}, words, pieces)
}

// codeEndings are of files that hold a program without being executable.
var codeEndings = []string{".jar", ".jl", ".js", ".lua", ".mjs", ".pl", ".py", ".rb", ".sh", ".so", ".go"}

// programNamed returns the file of a program or a script. Other files may be
// logs, which change with every run.
func programNamed(word string) string {
	if slices.Contains(codeEndings, filepath.Ext(word)) && isFile(word) {
		return word
	}
	path, _ := exec.LookPath(word)
	return path
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func digest(paths []string) string {
	sum := sha256.New()
	for _, path := range paths {
		f, err := os.Open(path)
		if err != nil {
			return "unknown"
		}
		_, err = io.Copy(sum, f)
		if f.Close(); err != nil {
			return "unknown"
		}
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}

// FingerprintFiles returns a sum of the files that args name once the
// placeholder is filled in, or nothing if they name none.
func FingerprintFiles(args []string, placeholder, value string) string {
	var paths []string
	for _, arg := range args {
		for _, word := range wordsWithin(arg) {
			if path := strings.ReplaceAll(word, placeholder, value); path != word && isFile(path) {
				paths = append(paths, path)
			}
		}
	}
	if paths == nil {
		return ""
	}
	return "sha256:" + digest(slices.Compact(paths))
}
