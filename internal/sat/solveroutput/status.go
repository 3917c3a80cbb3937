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
	statusLine = regexp.MustCompile(`^s\s+([A-Za-z]+)(?:$|[\s:,.;!(](.*))`)

	// unknownRemark is how CaDiCaL says that it has no answer. PySAT's None says
	// no more than that, unless a False stands before it.
	unknownRemark = regexp.MustCompile(`^(c\s+(s\s+)?(UNKNOWN|INDETERMINATE)|None)$`)

	// stoppedRemark is how sharpSAT, clasp and the descendants of MiniSat say that a limit has stopped them.
	stoppedRemark = regexp.MustCompile(`^(c\s+)?[\s*]*(TIMEOUT|TIME LIMIT|INTERRUPTED)[\s*!]*(:\s*1)?$`)

	// cutOffRemark is how CryptoMiniSat says that it has listed only as many models as it was asked for.
	cutOffRemark = regexp.MustCompile(`^c\s+(o\s+)?maxsol reached$`)
)

// parseStatus reads a status word that stands alone, or follows an "s". Text
// may come after the latter, unless it holds another status.
func parseStatus(text string) (status Status, spelling string, ok bool) {
	switch text { // what PySAT's solve returns
	case "True":
		return Satisfiable, text, true
	case "False", "False None":
		return Unsatisfiable, text, true
	}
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

// SaysStopped reports whether some line of output says that a time limit or an interrupt has stopped the solver.
func SaysStopped(output string) bool {
	for line := range strings.Lines(output) {
		if stoppedRemark.MatchString(strings.TrimSpace(line)) {
			return true
		}
	}
	return false
}
