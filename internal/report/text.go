package report

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"queens.test/queens.git/internal/report/draw"
)

const (
	pageWidth = 100
	minWidth  = 60
	indent    = "  "
)

// A terminal writes a document within its width.
type terminal struct {
	out   *bytes.Buffer
	color bool
	width int
	short abbreviations
}

func writeText(out *bytes.Buffer, d document, opts Options) {
	t := &terminal{out: out, color: opts.Color, width: max(minWidth, min(cmp.Or(opts.Width, pageWidth), pageWidth))}
	for _, s := range d.Sections {
		if len(d.Sections) > 1 || !s.byProblem {
			t.paragraph("", "", s.Title, calm)
		}
		for _, part := range fit(s, t.width, &t.short) {
			t.table(part)
			out.WriteByte('\n')
		}
	}
	for _, line := range t.short.legend(t.width) {
		t.line(line, calm)
	}
	t.blankLine()
	for _, f := range d.Findings {
		t.finding(f)
	}
	t.blankLine()
	for _, note := range d.Notes {
		t.paragraph("Note: ", indent, note, calm)
	}
	t.blankLine()
	t.line(d.Conclusion, d.Tone)
}

func (t *terminal) table(f fitted) {
	lines := f.Lines()
	t.line(lines[0]+"\n"+lines[1], calm)
	for row, line := range lines[2:] {
		if f.headings != nil && (row == 0 || f.headings[row] != f.headings[row-1]) {
			t.paragraph("Problem ", indent, f.headings[row], calm)
		}
		t.line(line, f.Tones[row])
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
	for _, line := range wrap(first, rest, text, t.width) {
		t.line(line, of)
	}
}
