package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/text/phrase"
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
	short  phrase.Abbreviations
}

// writeText ends with the conclusion. A terminal shows the end of what it gets,
// so there the overview comes last; a file or a pager shows the start.
func writeText(out *bytes.Buffer, d document, opts Options) {
	t := &terminal{out: out, color: opts.Color, width: max(minWidth, min(cmp.Or(opts.Width, pageWidth), pageWidth))}
	t.titled = len(d.Overview) > 0 || len(d.Details) > 1
	if opts.Width > 0 {
		t.sections(d.Details)
		t.remarks(d)
		t.sections(d.Overview)
		t.answers(d)
	} else {
		if len(d.Overview) > 0 && len(d.Details) > 0 {
			t.line(d.Conclusion, d.Tone)
		}
		t.answers(d)
		t.sections(slices.Concat(d.Overview, d.Details))
		t.remarks(d)
	}
	t.line(d.Conclusion, d.Tone)
}

func (t *terminal) answers(d document) {
	for _, line := range d.Answers {
		t.paragraph("", indent, line, calm)
	}
	t.blankLine()
}

func (t *terminal) sections(all []section) {
	listed := len(t.short.Legend())
	for _, s := range all {
		if t.titled {
			t.paragraph("", "", s.Title, calm)
		}
		for _, part := range fit(s, t.width, &t.short) {
			t.table(part)
			t.blankLine()
		}
	}
	if len(t.short.Legend()) > listed {
		for _, entry := range t.short.Legend() {
			t.paragraph("", indent, entry, calm)
		}
		t.blankLine()
	}
}

func (t *terminal) remarks(d document) {
	for _, f := range d.Findings {
		t.finding(f)
	}
	t.blankLine()
	for _, note := range d.Notes {
		t.paragraph("Note: ", indent, note, calm)
	}
	t.blankLine()
}

func (t *terminal) table(s section) {
	s.Color = t.color
	lines := s.Lines()
	t.line(lines[0]+"\n"+lines[1], calm)
	for row, line := range lines[2:] {
		if heading := s.Heading(row); heading != "" {
			t.paragraph("", indent, heading, calm)
		}
		t.line(line, s.Tones[row])
	}
}

func (t *terminal) finding(f finding) {
	t.paragraph("", indent+indent, f.Headline, f.Tone)
	for _, line := range f.Lines {
		t.paragraph(indent, indent+indent, line, calm)
	}
	for _, e := range f.Exhibits {
		t.paragraph(indent, indent+indent, e.Caption, calm)
		for line := range strings.Lines(draw.Marked(e.problem, e.queens, e.marks, t.color)) {
			t.out.WriteString(indent + indent + line)
		}
	}
}

func (t *terminal) blankLine() {
	if t.out.Len() > 0 && !bytes.HasSuffix(t.out.Bytes(), []byte("\n\n")) {
		t.out.WriteByte('\n')
	}
}

func (t *terminal) line(text string, of tone) {
	const red, yellow, reset = "\x1b[31m", "\x1b[33m", "\x1b[0m"
	switch {
	case t.color && of == failure:
		text = red + text + reset
	case t.color && of == doubt:
		text = yellow + text + reset
	}
	fmt.Fprintln(t.out, text)
}

func (t *terminal) paragraph(first, rest, text string, of tone) {
	for _, line := range phrase.Wrap(first, rest, text, t.width) {
		t.line(line, of)
	}
}
