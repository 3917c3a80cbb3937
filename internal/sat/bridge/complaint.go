package bridge

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	errLacks = errors.New("it lacks")
	// undefined is how the linkers of GNU, LLVM and Apple, and the bridge itself, miss a function.
	undefined = regexp.MustCompile(`(?:undefined (?:reference to .|symbol: )|  "_)(ipasir_\w+)`)
)

// refusal explains why a library is of no use, from what the linker or the loader said.
func refusal(what, said string) error {
	var missing []string
	for _, match := range undefined.FindAllStringSubmatch(said, -1) {
		missing = append(missing, match[1])
	}
	if len(missing) == 0 {
		return fmt.Errorf("%s; it said %s", what, lastLines(said))
	}
	slices.Sort(missing)
	return fmt.Errorf(`%w %s; IPASIR's functions must be exported, and in C++ be extern "C"`, errLacks, strings.Join(slices.Compact(missing), ", "))
}

// lastLines quotes the end of an output, which is where a dying program says why.
func lastLines(said string) string {
	const most, longest = 3, 300
	lines := strings.FieldsFunc(said, func(r rune) bool { return r == '\n' })
	if len(lines) == 0 {
		return "nothing"
	}
	lines = lines[max(0, len(lines)-most):]
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.*q", longest, line)
	}
	return strings.Join(lines, ", ")
}
