package proc

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var (
	// traceback matches Python's, and captures the exception, which follows the indented lines.
	traceback = regexp.MustCompile(`(?m)^Traceback \(most recent call last\):\r?\n(?:[ \t].*\n)*(\S.*)$`)
	// failure matches a line that is not indented and that speaks of a failure.
	failure = regexp.MustCompile(`(?im)^(?:\S.*)?(?:error|exception|panic|panicked|fatal|assert|assertion|terminate called|unknown|unrecogni[sz]ed|invalid|illegal|not found|no such|cannot|can't)\b.*$`)
)

// Complaint returns the line of a failed program's output that names the cause,
// or "" if there is none. A usage text or a stack trace may stand around it.
// Comments and status lines in the style of DIMACS are no complaints.
func Complaint(output string) string {
	if reports := SanitizerReports(output); len(reports) > 0 {
		return reports[len(reports)-1].Line // only the last can have ended the program
	}
	if exceptions := traceback.FindAllStringSubmatch(output, -1); len(exceptions) > 0 {
		return strings.TrimSpace(exceptions[len(exceptions)-1][1]) // the earlier ones were caught
	}
	for _, line := range failure.FindAllString(output, -1) {
		if !strings.HasPrefix(line, "c ") && !strings.HasPrefix(line, "s ") {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// QuoteComplaint is [Quote] for the standard error of a program that failed. It
// picks the line that names the cause, even if that is written as a comment.
func QuoteComplaint(stderr string) string {
	if line := cmp.Or(Complaint(stderr), failure.FindString(stderr)); line != "" {
		return fmt.Sprintf("%.300q", strings.TrimSpace(line))
	}
	return Quote(stderr)
}
