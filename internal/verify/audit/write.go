package audit

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/report/draw"
	"queens.test/queens.git/internal/report/table"
)

const shownCauses = 10

func (t Tally) String() string {
	if t.AtLeast {
		return "at least " + strconv.FormatInt(t.Count, 10)
	}
	return strconv.FormatInt(t.Count, 10)
}

func (r Report) conclusion() string {
	switch {
	case r.Faulty():
		return fmt.Sprintf("The formula is faulty: %v missing, %v extra.", r.Missing, r.Extra)
	case !r.Complete():
		return "No fault was found, but the audit is incomplete."
	case r.Problem.Unique():
		return fmt.Sprintf("The formula is right for --unique: it allows exactly one solution of each symmetry class, %v in all.", r.Boards)
	}
	return fmt.Sprintf("The formula is right: it allows exactly the solutions, %v in all.", r.Boards)
}

// WriteText writes the report for a person.
func (r Report) WriteText(w io.Writer, color bool) error {
	var text strings.Builder
	counts := table.Table{
		Columns: []table.Column{{Title: "boards", Right: true}, {Title: "missing", Right: true}, {Title: "extra", Right: true}},
		Rows:    [][]string{{r.Boards.String(), r.Missing.String(), r.Extra.String()}},
	}
	if err := counts.Text(&text); err != nil {
		return err
	}
	show := func(title string, e *Example) {
		if e != nil {
			fmt.Fprintf(&text, "\n%s\n%s\nCause: %s\n", title, strings.TrimRight(draw.Marked(r.Problem, e.Queens, e.Marks, color), "\n"), e.Cause)
		}
	}
	show("A missing board, which is a solution that the formula forbids:", r.Missing.Example)
	show("An extra assignment, which the formula allows and is no solution:", r.Extra.Example)
	if len(r.Causes) > 1 {
		causes := table.Table{Columns: []table.Column{{Title: "first rule broken"}, {Title: "extra", Right: true}}}
		for _, c := range r.Causes[:min(len(r.Causes), shownCauses)] {
			causes.Rows = append(causes.Rows, []string{c.Cause, strconv.FormatInt(c.Count, 10)})
		}
		if more := len(r.Causes) - shownCauses; more > 0 {
			causes.Rows = append(causes.Rows, []string{fmt.Sprintf("and %d more, which --format json lists", more), ""})
		}
		text.WriteString("\n")
		if err := causes.Text(&text); err != nil {
			return err
		}
	}
	for _, hint := range r.Hints {
		fmt.Fprintf(&text, "\nHint: %s\n", hint)
	}
	if !r.Complete() {
		fmt.Fprintf(&text, "\nListing stopped at the cap of %d; --cap raises it.", r.Cap)
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n", text.String(), r.conclusion())
	return err
}

// WriteJSON writes the report for a program.
func (r Report) WriteJSON(w io.Writer) error {
	atLeast := []string{}
	for i, t := range []Tally{r.Boards, r.Missing, r.Extra} {
		if t.AtLeast {
			atLeast = append(atLeast, []string{"boards", "missing", "extra"}[i])
		}
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(struct {
		Format         int      `json:"format"`
		Boards         int64    `json:"boards,string"`
		Missing        int64    `json:"missing,string"`
		Extra          int64    `json:"extra,string"`
		AtLeast        []string `json:"at_least"`
		Unique         bool     `json:"unique"`
		Cap            int64    `json:"cap"`
		MissingExample *Example `json:"missing_example,omitempty"`
		ExtraExample   *Example `json:"extra_example,omitempty"`
		Causes         []Cause  `json:"causes"`
		Hints          []string `json:"hints,omitempty"`
		Conclusion     string   `json:"conclusion"`
	}{1, r.Boards.Count, r.Missing.Count, r.Extra.Count, atLeast, r.Problem.Unique(), r.Cap, r.Missing.Example, r.Extra.Example, r.Causes, r.Hints, r.conclusion()})
}
