package render

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"queens.test/queens.git/internal/table"

	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/report/content"
)

const (
	pageWidth = 100
	minWidth  = 60
	indent    = "  "
)

// A terminal writes a document within its width.
type terminal struct {
	out    *bytes.Buffer
	color  bool
	width  int
	titled bool // each section has its title
	short  table.Abbreviations
}

// A Screen says how text is shown.
type Screen struct {
	Color bool // use ANSI colours
	Width int  // the columns of the terminal, or 0 for a file; from 60 to 100 are used
}

// Text writes d with its conclusion as the last line. A terminal shows the end
// of what it gets, so there the overview comes last. In a file it comes first.
func Text(out *bytes.Buffer, d content.Document, opts Screen) {
	t := &terminal{out: out, color: opts.Color, width: max(minWidth, min(cmp.Or(opts.Width, pageWidth), pageWidth))}
	t.titled = len(d.Overview) > 0 || len(d.Details) > 1
	if opts.Width > 0 {
		t.sections(d.Details)
		t.remarks(d)
		t.sections(d.Overview)
		t.answers(d)
	} else {
		t.answers(d)
		t.sections(d.Sections())
		t.remarks(d)
	}
	t.line(d.Conclusion, d.Tone)
}

func (t *terminal) answers(d content.Document) {
	for _, line := range d.Answers {
		t.paragraph("", indent, line, content.Calm)
	}
	t.blankLine()
}

func (t *terminal) sections(all []content.Section) {
	listed := len(t.short.Legend())
	for _, s := range all {
		if t.titled {
			t.paragraph("", "", s.Title, content.Calm)
		}
		for _, part := range fit(s, t.width, &t.short) {
			t.table(part)
			t.blankLine()
		}
	}
	if len(t.short.Legend()) > listed {
		for _, entry := range t.short.Legend() {
			t.paragraph("", indent, entry, content.Calm)
		}
		t.blankLine()
	}
}

func (t *terminal) remarks(d content.Document) {
	for _, f := range d.Findings {
		t.finding(f)
	}
	t.blankLine()
	for _, note := range d.AllNotes() {
		if note == content.BoldNote && !t.color {
			continue
		}
		t.paragraph("Note: ", indent, note, content.Calm)
	}
	t.blankLine()
}

func (t *terminal) table(s layout) {
	s.Color = t.color
	lines := s.Lines()
	t.line(lines[0]+"\n"+lines[1], content.Calm)
	for row, line := range lines[2:] {
		if heading := s.Heading(row); heading != "" {
			t.paragraph("", indent, heading, content.Calm)
		}
		t.line(line, s.Tones[row])
	}
}

func (t *terminal) finding(f content.Finding) {
	t.paragraph("", indent+indent, f.Headline, f.Tone)
	for _, line := range f.Lines {
		t.paragraph(indent, indent+indent, line, content.Calm)
	}
	for _, e := range f.Exhibits {
		t.paragraph(indent, indent+indent, e.Caption, content.Calm)
		for line := range strings.Lines(draw.Marked(e.Problem, e.Queens, e.Marks, t.color)) {
			t.out.WriteString(indent + indent + line)
		}
	}
}

func (t *terminal) blankLine() {
	if t.out.Len() > 0 && !bytes.HasSuffix(t.out.Bytes(), []byte("\n\n")) {
		t.out.WriteByte('\n')
	}
}

func (t *terminal) line(text string, of content.Tone) {
	const red, yellow, reset = "\x1b[31m", "\x1b[33m", "\x1b[0m"
	switch {
	case t.color && of == content.Failure:
		text = red + text + reset
	case t.color && of == content.Doubt:
		text = yellow + text + reset
	}
	fmt.Fprintln(t.out, text)
}

func (t *terminal) paragraph(first, rest, text string, of content.Tone) {
	for _, line := range table.Wrap(first, rest, text, t.width) {
		t.line(line, of)
	}
}
