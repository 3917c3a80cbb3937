package solveroutput

import (
	"regexp"
	"strings"
)

var statuses = map[string]Status{
	"SATISFIABLE": Satisfiable, "SAT": Satisfiable, "OPTIMUM": Satisfiable,
	"UNSATISFIABLE": Unsatisfiable, "UNSAT": Unsatisfiable,
	"UNKNOWN": Unknown, "INDETERMINATE": Unknown, "INDET": Unknown, "TIMEOUT": Unknown,
}

var (
	statusLine    = regexp.MustCompile(`^s\s+([A-Za-z]+)(?:$|[\s:,.;!(](.*))`)
	unknownRemark = regexp.MustCompile(`^c\s+(s\s+)?(UNKNOWN|INDETERMINATE)$`)
)

// parseStatus reads a status word that stands alone, or follows an "s". Text
// may come after the latter, unless it holds another status.
func parseStatus(text string) (status Status, spelling string, ok bool) {
	match := statusLine.FindStringSubmatch(text)
	if match == nil {
		status, ok = statuses[strings.ToUpper(text)]
		return status, text, ok
	}
	word := strings.ToUpper(match[1])
	status, ok = statuses[word]
	for after := range strings.FieldsSeq(match[2]) {
		if other, isStatus := statuses[after]; isStatus && other != status {
			ok = false
		}
	}
	return status, "s " + word, ok
}

// beginsStatus reports whether word may be what is left of a status.
func beginsStatus(word string) bool {
	for status := range statuses {
		if strings.HasPrefix(status, word) {
			return true
		}
	}
	return strings.HasPrefix("SOLUTIONS", word)
}
