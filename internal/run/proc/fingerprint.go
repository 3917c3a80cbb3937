package proc

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/text/shellwords"
)

// Files are the files that a command line names. What they load or start in
// their turn is out of sight.
type Files struct {
	Code []string // programs, scripts and libraries
	Data []string // any others, which the command may read or write
}

// FilesOf returns the existing files that a command line names.
func FilesOf(args []string) Files {
	named := Files{Code: []string{args[0]}}
	for _, arg := range args[1:] {
		for _, word := range wordsWithin(arg) {
			code := codeNamed(word)
			switch {
			case code != "" && !slices.Contains(named.Code, code):
				named.Code = append(named.Code, code)
			case code == "" && isFile(word) && !slices.Contains(named.Data, word):
				named.Data = append(named.Data, word)
			}
		}
	}
	return named
}

// Fingerprint tells builds of a command apart, by the starts of SHA-256 sums of
// its code. The first sum is of the program, and of the script if it is an
// interpreter. Behind a wrapper such as timeout, env or sh -c another program
// does the work, so a sum of all other code that is named follows after a "+".
func Fingerprint(args []string) string {
	own := []string{args[0]}
	if i := slices.IndexFunc(args[1:], isFile); i >= 0 && codeNamed(args[1+i]) != "" {
		own = append(own, args[1+i])
	}
	others := slices.DeleteFunc(FilesOf(args).Code, func(path string) bool { return slices.Contains(own, path) })
	if len(others) == 0 {
		return "sha256:" + shortSum(own)
	}
	return "sha256:" + shortSum(own) + "+" + shortSum(others)
}

// wordsWithin returns arg, and what a shell or an option's parser may make of it.
func wordsWithin(arg string) []string {
	words, _ := shellwords.Split(arg) // An open quote is for the program to complain of.
	pieces := strings.FieldsFunc(arg, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`;|&<>()=:"'`+"`", r) })
	return slices.Concat([]string{arg}, words, pieces)
}

// codeEndings are of files that hold a program without being executable.
var codeEndings = []string{".jar", ".jl", ".js", ".lua", ".mjs", ".pl", ".py", ".rb", ".sh", ".so", ".go"}

// codeNamed returns the file of the program or script that word names, or "" if it names none.
func codeNamed(word string) string {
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

func shortSum(paths []string) string {
	sum, err := files.Sum(paths...)
	if err != nil { // A program may be executable without being readable.
		return "unknown"
	}
	return sum[:12]
}
