package audit

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

const shownCauses = 10

func (t Tally) known() bool { return t.Exact || t.Count > 0 }

func (t Tally) String() string {
	switch {
	case t.Exact:
		return strconv.FormatInt(t.Count, 10)
	case t.known():
		return "at least " + strconv.FormatInt(t.Count, 10)
	}
	return "unknown"
}

// MarshalJSON writes the count as a string, or null if nothing is known.
func (t Tally) MarshalJSON() ([]byte, error) {
	if !t.known() {
		return []byte("null"), nil
	}
	return json.Marshal(strconv.FormatInt(t.Count, 10))
}

// A finding is the state of one of the two claims that make a formula right.
type finding struct {
	Claim   string   `json:"claim"`
	Verdict Verdict  `json:"verdict"`
	Methods []string `json:"methods"`
	Open    string   `json:"open,omitempty"`
}

func newFinding(claim string, a prove.Answer, refutation *Example) finding {
	f := finding{Claim: claim, Verdict: Open, Methods: []string{}, Open: a.Open}
	if refutation != nil {
		f.Verdict, f.Open = Faulty, ""
	} else if a.Proved {
		f.Verdict = Proved
	}
	for _, m := range a.Methods {
		f.Methods = append(f.Methods, m.String())
	}
	return f
}

func (d Decision) findings() []finding {
	noneMissing := "every solution is allowed"
	if d.UpToSymmetry {
		noneMissing = "a solution of every symmetry class is allowed"
	}
	return []finding{
		newFinding("every allowed board is a solution", d.noExtra, d.Extra),
		newFinding(noneMissing, d.noneMissing, d.Missing),
	}
}

func (d Decision) openClaims() string {
	var claims []string
	for _, f := range d.findings() {
		if f.Verdict == Open {
			claims = append(claims, f.Claim)
		}
	}
	return strings.Join(claims, ", and whether ")
}

// sentence is empty for a claim that is refuted, as its example says it all.
func (f finding) sentence() string {
	methods := list(f.Methods, len(f.Methods))
	switch {
	case f.Verdict == Faulty:
		return ""
	case f.Verdict == Proved:
		return fmt.Sprintf("Proved: %s, by %s.\n", f.Claim, methods)
	case methods == "":
		return fmt.Sprintf("Open: whether %s. There was no time to try.\n", f.Claim)
	case f.Open == "":
		return fmt.Sprintf("Open: whether %s. Tried: %s.\n", f.Claim, methods)
	}
	return fmt.Sprintf("Open: whether %s. Not ruled out: %s. Tried: %s.\n", f.Claim, f.Open, methods)
}

func (r Report) conclusion() string {
	f := r.Figures
	total := ""
	if f.Boards.known() {
		total = fmt.Sprintf(", %v in all", f.Boards)
	}
	if f.Boards.known() && r.UpToSymmetry { // A bare number would read as that of the classes.
		total = fmt.Sprintf(". The number of its boards is %v", f.Boards)
	}
	missing := fmt.Sprintf("%v missing", f.Missing)
	if r.UpToSymmetry && f.Missing.Count == 1 {
		missing = fmt.Sprintf("%v class missing", f.Missing)
	} else if r.UpToSymmetry {
		missing = fmt.Sprintf("%v classes missing", f.Missing)
	}
	switch verdict := r.Verdict(); {
	case verdict == Open:
		return "No fault was found, but the audit is incomplete: the time ran out, and --timeout raises it."
	case verdict == Faulty && !f.Missing.known():
		return fmt.Sprintf("The formula is faulty: %v extra.", f.Extra)
	case verdict == Faulty && !f.Extra.known():
		return fmt.Sprintf("The formula is faulty: %s.", missing)
	case verdict == Faulty:
		return fmt.Sprintf("The formula is faulty: %s, %v extra.", missing, f.Extra)
	}
	right, allows := "right", "exactly the solutions"
	if r.UpToSymmetry {
		right, allows = "right up to symmetry", "only solutions, and at least one of each symmetry class"
	} else if r.Board.Problem.Unique() {
		right, allows = "right for --unique", "exactly one solution of each symmetry class"
	}
	if r.Board.Mirrored != "" {
		right += ", but only for a mirror image of the problem, " + r.Board.Mirrored
	}
	return fmt.Sprintf("The formula is %s: it allows %s%s.", right, allows, total)
}

// WriteText writes the report for a person.
func (r Report) WriteText(w io.Writer, color bool) error {
	var text strings.Builder
	counts := table.Table{
		Columns: []table.Column{{Title: "boards", Right: true}, {Title: "missing", Right: true}, {Title: "extra", Right: true}},
		Rows:    [][]string{{r.Figures.Boards.String(), r.Figures.Missing.String(), r.Figures.Extra.String()}},
	}
	if err := counts.Text(&text); err != nil {
		return err
	}
	missing := "A missing board, which is a solution that the formula forbids:"
	if r.UpToSymmetry {
		missing = "A lost class. The formula forbids this solution, and every turn and mirror image of it:"
	}
	r.writeExample(&text, missing, r.Missing, color)
	extra := "An extra assignment, which the formula allows and is no solution:"
	if r.Board.Problem.Unique() {
		extra = "An extra assignment, which the formula allows and --unique does not:"
	}
	r.writeExample(&text, extra, r.Extra, color)
	if err := r.writeCauses(&text); err != nil {
		return err
	}
	for _, hint := range r.Hints {
		fmt.Fprintf(&text, "\nHint: %s\n", printable.Line(hint))
	}
	if r.Propagation != nil {
		text.WriteString("\n" + r.Propagation.text())
	}
	fmt.Fprintf(&text, "\nBoard: N=%d, from %s.\n", r.Board.Problem.Size(), printable.Line(r.Board.How))
	for _, f := range r.findings() {
		text.WriteString(f.sentence())
	}
	if r.capped {
		fmt.Fprintf(&text, "Listing stopped at the cap of %d; --cap raises it.\n", r.Cap)
	}
	_, err := fmt.Fprintf(w, "%s%s\n", text.String(), r.conclusion())
	return err
}

func (r Report) writeExample(text *strings.Builder, title string, e *Example, color bool) {
	if e == nil {
		return
	}
	fmt.Fprintf(text, "\n%s\n%s", title, draw.Marked(r.Board.Problem, e.Queens, e.Marks, color))
	if r.Board.Problem.Size() > draw.MaxMarkedSize {
		text.WriteString("--format json has all its queens.\n")
	}
	fmt.Fprintf(text, "Cause: %s\n", printable.Line(e.Cause))
	if len(e.Clauses) == 1 { // The cause quotes it.
		return
	}
	for _, c := range e.Clauses[:min(len(e.Clauses), namedClauses)] {
		fmt.Fprintf(text, "  line %d: %s", c.Line, c.text)
		if c.squares != "" {
			fmt.Fprintf(text, ", where %s", c.squares)
		}
		text.WriteString("\n")
	}
}

func (r Report) writeCauses(text *strings.Builder) error {
	if len(r.Causes) < 2 {
		return nil
	}
	causes := table.Table{Columns: []table.Column{{Title: "first rule broken"}, {Title: "extra", Right: true}}}
	for _, c := range r.Causes[:min(len(r.Causes), shownCauses)] {
		causes.Rows = append(causes.Rows, []string{c.Cause, strconv.FormatInt(c.Count, 10)})
	}
	if more := len(r.Causes) - shownCauses; more > 0 {
		causes.Rows = append(causes.Rows, []string{fmt.Sprintf("and %d more, which --format json lists", more), ""})
	}
	text.WriteString("\n")
	return causes.Text(text)
}

// An Object is a report as JSON has it. docs/auditing.md describes the fields.
type Object struct {
	Format         int          `json:"format"`
	Verdict        Verdict      `json:"verdict"`
	Size           int          `json:"size"`
	Numbering      string       `json:"numbering"`
	Mirrored       string       `json:"mirrored,omitempty"`
	Claims         []finding    `json:"claims"`
	Boards         Tally        `json:"boards"`
	Missing        Tally        `json:"missing"`
	Extra          Tally        `json:"extra"`
	AtLeast        []string     `json:"at_least"`
	Unique         bool         `json:"unique"`
	UpToSymmetry   bool         `json:"up_to_symmetry"`
	Cap            int64        `json:"cap"`
	MissingExample *Example     `json:"missing_example,omitempty"`
	ExtraExample   *Example     `json:"extra_example,omitempty"`
	Causes         []Cause      `json:"causes"`
	Hints          []string     `json:"hints,omitempty"`
	Propagation    *Propagation `json:"propagation"`
	Conclusion     string       `json:"conclusion"`
}

// Object returns the report for a program.
func (r Report) Object() Object {
	f := r.Figures
	atLeast := []string{}
	for i, t := range []Tally{f.Boards, f.Missing, f.Extra} {
		if t.known() && !t.Exact {
			atLeast = append(atLeast, []string{"boards", "missing", "extra"}[i])
		}
	}
	return Object{
		Format: 1, Verdict: r.Verdict(), Size: r.Board.Problem.Size(), Numbering: r.Board.How, Mirrored: r.Board.Mirrored, Claims: r.findings(),
		Boards: f.Boards, Missing: f.Missing, Extra: f.Extra, AtLeast: atLeast,
		Unique: r.Board.Problem.Unique(), UpToSymmetry: r.UpToSymmetry, Cap: r.Cap,
		MissingExample: r.Missing, ExtraExample: r.Extra, Causes: append([]Cause{}, r.Causes...), Hints: r.Hints,
		Propagation: r.Propagation, Conclusion: r.conclusion(),
	}
}

// BareObject returns the Object of a verdict that no audit stands behind, such as that on an encoder that crashed.
func BareObject(v Verdict, p board.Problem, conclusion string) Object {
	return Object{Format: 1, Verdict: v, Size: p.Size(), Claims: []finding{}, AtLeast: []string{}, Unique: p.Unique(), Causes: []Cause{}, Conclusion: conclusion}
}

// WriteJSON writes the report for a program.
func (r Report) WriteJSON(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(r.Object())
}
