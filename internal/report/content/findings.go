package content

import (
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/text/phrase"
)

// One broken solver fails on every problem; these limits keep its report readable.
const (
	maxDrawnBoards    = 8
	maxSummaryFaults  = 50
	maxDetailLines    = 8
	maxDetailLineSize = 400 // characters
)

// A Finding explains a run whose verdict is not agree.
type Finding struct {
	Headline string
	Tone     Tone
	Lines    []string
	Exhibits []Exhibit
}

// An Exhibit is a faulty board.
type Exhibit struct {
	Caption       string
	Problem       board.Problem
	Queens, Marks []board.Square
}

// findings explains each run that does not agree. Where the runs are not listed,
// it explains only faults and refusals. Its notes say what it left out.
func findings(a *analysis.Analysis, listed bool) (all []Finding, notes []string) {
	var unlisted, undrawn int
	drawable := maxDrawnBoards
	for _, p := range a.Problems {
		for i, r := range p.Runs {
			explained := slices.ContainsFunc(p.Runs[:i], func(other analysis.Run) bool { return sameCause(r, other) })
			if r.Verdict == compare.Agree || !listed && !r.Verdict.Fault() && r.Verdict != compare.Unsupported || explained {
				continue
			}
			if !listed && len(all) == maxSummaryFaults {
				unlisted++
				continue
			}
			f := newFinding(a, p, r)
			drawn := min(drawable, len(f.Exhibits))
			drawable, undrawn = drawable-drawn, undrawn+len(f.Exhibits)-drawn
			f.Exhibits = f.Exhibits[:drawn]
			all = append(all, f)
		}
	}
	if unlisted > 0 {
		notes = append(notes, fmt.Sprintf("Not listed: %s. --format csv has every run.", phrase.Counted(unlisted, "more finding")))
	}
	if undrawn > 0 {
		notes = append(notes, fmt.Sprintf("Not drawn: %s. --format json has their queens.", phrase.Counted(undrawn, "more board")))
	}
	return all, notes
}

// sameCause reports two runs on a problem that one finding explains: their
// formula is at fault, or they are unsupported for the same reason.
func sameCause(r, other analysis.Run) bool {
	if r.Verdict != other.Verdict {
		return false
	}
	sameDetail := r.Worst.Detail == other.Worst.Detail
	if analysis.BlamesFormula(r.Verdict) {
		return sameDetail || r.Contender.Encoding == other.Contender.Encoding
	}
	return r.Verdict == compare.Unsupported && sameDetail
}

func headline(a *analysis.Analysis, p analysis.Problem, r analysis.Run) string {
	var encodings []string
	others := -1
	for _, other := range p.Runs {
		if !sameCause(r, other) {
			continue
		}
		others++
		if !slices.Contains(encodings, other.Contender.Encoding) {
			encodings = append(encodings, other.Contender.Encoding)
		}
	}
	if analysis.BlamesFormula(r.Verdict) {
		return fmt.Sprintf("Problem %s, encoding %s: %s, which is no solver's fault", p.Name, phrase.List(encodings), r.Verdict)
	}
	who := r.Contender.String()
	if others > 0 {
		who += " and " + phrase.Counted(others, "other")
	}
	return fmt.Sprintf("Problem %s, %s: %s%s", p.Name, who, r.Worst.Verdict, whichRepeats(a, r))
}

func newFinding(a *analysis.Analysis, p analysis.Problem, r analysis.Run) Finding {
	f := Finding{
		Headline: headline(a, p, r),
		Tone:     toneOf(r.Verdict),
		Lines:    detailLines(r.Worst.Detail),
	}
	var tallies, found []string
	for _, kind := range []struct {
		name string
		compare.Boards
	}{{"missing", r.Worst.Missing}, {"extra", r.Worst.Extra}, {"duplicate", r.Worst.Duplicate}, {"invalid", r.Worst.Invalid}} {
		tallies = append(tallies, fmt.Sprintf("%d %s", kind.Count, kind.name))
		if kind.Count > 0 {
			found = append(found, tallies[len(tallies)-1])
		}
		// Only an invalid board can have no queens; of the others, none is then known.
		if kind.Count == 0 || len(kind.Queens) == 0 && kind.name != "invalid" {
			continue
		}
		f.Exhibits = append(f.Exhibits, Exhibit{caption(r, kind.name, kind.Reason), p.Board, kind.Queens, kind.Marks})
	}
	if len(found) > 0 && !analysis.BlamesFormula(r.Verdict) { // an audit does not count them
		f.Lines = slices.DeleteFunc(f.Lines, func(line string) bool { return line == strings.Join(found, ", ") })
		f.Lines = append(f.Lines, "Boards: "+strings.Join(tallies, ", ")+".")
	}
	return f
}

func caption(r analysis.Run, kind, reason string) string {
	switch {
	case analysis.BlamesFormula(r.Verdict) && kind == "missing": // the detail has the reason
		return "A solution that the formula loses"
	case analysis.BlamesFormula(r.Verdict):
		return "A board that the formula allows"
	case reason != "":
		return "First " + kind + " board: " + reason
	}
	return "First " + kind + " board"
}

// whichRepeats says how often the verdict came, and with which seed to see it again.
func whichRepeats(a *analysis.Analysis, r analysis.Run) string {
	var text string
	if len(r.Samples) > 1 {
		times := 0
		for _, s := range r.Samples {
			if s.Verdict == r.Verdict {
				times++
			}
		}
		text = fmt.Sprintf(" in %d of %d repeats", times, len(r.Samples))
	}
	if len(a.Plan.Seeds) > 0 && r.Verdict.Fault() {
		text += fmt.Sprintf(" (seed %d)", a.Plan.Seeds[r.Worst.Repeat])
	}
	return text
}

func detailLines(detail string) []string {
	var lines []string
	for line := range strings.Lines(detail) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if len(lines) == maxDetailLines {
			return append(lines, "…")
		}
		if runes := []rune(line); len(runes) > maxDetailLineSize {
			line = string(runes[:maxDetailLineSize]) + "…"
		}
		lines = append(lines, line)
	}
	return lines
}
