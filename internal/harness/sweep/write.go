package sweep

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/phrase"
	"queens.test/queens.git/internal/text/printable"
)

// maxReason keeps the table readable. The whole reason follows it.
const maxReason = 110

// label names the problem: "N=8" for a size, and otherwise its file.
func (a Audit) label() string {
	if a.isSize() {
		return "N=" + a.Problem.Name
	}
	return a.Problem.Name
}

func (a Audit) isSize() bool { return a.Problem.Name == strconv.Itoa(a.Problem.Board.Size()) }

func (r Row) countWith(v audit.Verdict) (count int) {
	for _, a := range r.Audits {
		if a.Verdict == v {
			count++
		}
	}
	return count
}

// problemsWith names the row's problems that have a verdict, as in "4..19, 21".
func (r Row) problemsWith(v audit.Verdict) string {
	var sizes []int
	count := r.countWith(v)
	for _, a := range r.Audits {
		if a.Verdict == v && a.isSize() {
			sizes = append(sizes, a.Problem.Board.Size())
		}
	}
	const maxRanges = 4
	ranges := phrase.Ranges(slices.Compact(slices.Clone(sizes)), "..")
	if len(sizes) < count || len(ranges) > maxRanges {
		return phrase.Counted(count, "problem")
	}
	return strings.Join(ranges, ", ")
}

// reason says in one line why the row has its verdict.
func (r Row) reason() string {
	worst := r.Worst()
	if worst.Verdict != audit.Proved {
		return worst.label() + ": " + worst.Reason
	}
	for _, a := range r.Audits {
		if len(a.Warnings) > 0 {
			return fmt.Sprintf("proved, with a warning for %s: %s", a.label(), strings.Join(a.Warnings, "; "))
		}
	}
	if worst.Report.UpToSymmetry {
		return "proved up to symmetry on every problem"
	}
	return "proved on every problem"
}

// word returns a verdict as the text has it.
func word(v audit.Verdict) string {
	if v == audit.Proved {
		return "right"
	}
	return string(v)
}

func (r Result) conclusion() string {
	var parts []string
	for _, v := range slices.Backward(verdicts) {
		count := 0
		for _, row := range r.Rows {
			if row.Worst().Verdict == v {
				count++
			}
		}
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, word(v)))
		}
	}
	if len(r.Rows) > 1 {
		return fmt.Sprintf("Of %d encoders: %s.", len(r.Rows), phrase.List(parts))
	}
	switch row := r.Rows[0]; row.Worst().Verdict {
	case audit.Proved:
		return fmt.Sprintf("The encoder is right: %s.", row.reason())
	case audit.Faulty:
		return fmt.Sprintf("The encoder is faulty. It fails on %d of %s, and the smallest of those is %s.",
			row.countWith(audit.Faulty), phrase.Counted(len(row.Audits), "problem"), row.Worst().label())
	default:
		return fmt.Sprintf("No fault was found, but the encoder could not be judged on %s.", row.Worst().label())
	}
}

// WriteText writes a table of the encoders, and then the smallest failure of each.
func (r Result) WriteText(w io.Writer, color bool) error {
	overview := table.Table{Columns: []table.Column{{Title: "encoder"}, {Title: "verdict"}, {Title: "right on"}, {Title: "reason"}}}
	for _, row := range r.Rows {
		rightOn := cmp.Or(row.problemsWith(audit.Proved), "-")
		overview.Rows = append(overview.Rows, []string{row.Encoder, word(row.Worst().Verdict), rightOn, ansi.Truncate(printable.Line(row.reason()), maxReason, "…")})
	}
	var text strings.Builder
	if err := overview.Text(&text); err != nil {
		return err
	}
	for _, row := range r.Rows {
		if err := row.writeDetail(&text, color); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n", text.String(), printable.Line(r.conclusion()))
	return err
}

func (r Row) writeDetail(text *strings.Builder, color bool) error {
	worst := r.Worst()
	if worst.Verdict == audit.Proved && len(r.reason()) <= maxReason {
		return nil
	}
	fmt.Fprintf(text, "\n== %s ==\n", printable.Line(r.Encoder+" on "+worst.label()))
	if r.Skipped > 0 {
		fmt.Fprintf(text, "The time ran out, so the sweep left out %s; --timeout raises it.\n", phrase.Counted(r.Skipped, "larger problem"))
	}
	if worst.Report == nil || worst.Verdict == audit.Proved {
		fmt.Fprintln(text, printable.Line(r.reason()))
		return nil
	}
	return worst.Report.WriteText(text, color)
}

type jsonEncoder struct {
	Encoder string        `json:"encoder"`
	Verdict audit.Verdict `json:"verdict"`
	Reason  string        `json:"reason"`
	Skipped int           `json:"skipped,omitempty"`
}

type jsonAudit struct {
	Encoder string `json:"encoder"`
	Problem string `json:"problem"`
	audit.Object
	Warnings []string `json:"warnings,omitempty"`
}

// WriteJSON writes every audit for a program.
func (r Result) WriteJSON(w io.Writer) error {
	var encoders []jsonEncoder
	var audits []jsonAudit
	for _, row := range r.Rows {
		encoders = append(encoders, jsonEncoder{row.Encoder, row.Worst().Verdict, row.reason(), row.Skipped})
		for _, a := range row.Audits {
			object := audit.BareObject(a.Verdict, a.Problem.Board, a.Reason)
			if a.Report != nil {
				object = a.Report.Object()
			}
			audits = append(audits, jsonAudit{row.Encoder, a.Problem.Name, object, a.Warnings})
		}
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(struct {
		Format     int           `json:"format"`
		Verdict    audit.Verdict `json:"verdict"`
		Encoders   []jsonEncoder `json:"encoders"`
		Audits     []jsonAudit   `json:"audits"`
		Conclusion string        `json:"conclusion"`
	}{1, r.Verdict(), encoders, audits, r.conclusion()})
}
