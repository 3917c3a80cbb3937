package proc

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A SanitizerReport is what AddressSanitizer, UndefinedBehaviorSanitizer or one
// of their kin has printed about one error.
type SanitizerReport struct {
	Line  string // the line that says what happened
	Place string // where in the program, such as "solver.c:12"; empty if the report does not say
}

// placePattern is a source line, or an address in a binary that has no symbols.
const placePattern = `[^\s:]+:\d+|\(\S+\+0x[0-9a-f]+\)`

var (
	place = regexp.MustCompile(placePattern)
	// undefinedBehaviour matches a report of UndefinedBehaviorSanitizer, which may be this one line.
	undefinedBehaviour = regexp.MustCompile(`(` + placePattern + `|<unknown>)(?::\d+)?: runtime error: .*`)
	// The other sanitizers print a header, a stack trace and a summary.
	reportHeader  = regexp.MustCompile(`(?:ERROR|WARNING): \w+Sanitizer: .*`)
	stackFrame    = regexp.MustCompile(`(?m)^\s+#\d+ .*`)
	reportSummary = regexp.MustCompile(`SUMMARY: \w+Sanitizer: .*`)
	// libraryFrame matches a frame in a sanitizer or in the standard library, which unrelated errors share.
	libraryFrame = regexp.MustCompile(`libsanitizer|compiler-rt|lib\w+san\.so|__interceptor_|__\w+san_|/libc\.so|/sysdeps/|/usr/.*include/| in (malloc|calloc|realloc|free|operator new|operator delete)\b`)
)

// SanitizerReports returns the reports in a program's output, one for each place.
func SanitizerReports(output string) (reports []SanitizerReport) {
	// Nearly all output has no report, and the regular expressions would take far longer to see that.
	if !strings.Contains(output, ": runtime error: ") && !strings.Contains(output, "Sanitizer: ") {
		return nil
	}
	add := func(line, place string) {
		if !slices.ContainsFunc(reports, func(r SanitizerReport) bool { return r.Place == place }) {
			reports = append(reports, SanitizerReport{strings.TrimSpace(line), place})
		}
	}
	for _, match := range undefinedBehaviour.FindAllStringSubmatch(output, -1) {
		add(match[0], match[1])
	}
	bodies := reportHeader.Split(output, -1)[1:]
	for i, header := range reportHeader.FindAllString(output, -1) {
		summary := reportSummary.FindString(bodies[i])
		add(cmp.Or(summary, header), cmp.Or(ownFrame(bodies[i]), place.FindString(summary)))
	}
	// A wrapper may have passed on only the end of a report.
	if summary := reportSummary.FindString(output); len(reports) == 0 && summary != "" {
		add(summary, place.FindString(summary))
	}
	return reports
}

// ownFrame returns the place of the innermost frame that is the program's own, or "".
func ownFrame(stackTrace string) string {
	for _, frame := range stackFrame.FindAllString(stackTrace, -1) {
		if !libraryFrame.MatchString(frame) {
			return place.FindString(frame)
		}
	}
	return ""
}
