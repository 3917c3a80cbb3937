package boardfile

import (
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"queens.test/queens.git/internal/files"
)

var (
	lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	colour   = regexp.MustCompile(`\x1b\[[0-9;]*m`)

	// errorCell is what a spreadsheet shows for a formula that fails.
	errorCell = regexp.MustCompile(`^#(N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)`)

	// remarkAtEnd needs a word or a number, since # may be meant as a square.
	remarkAtEnd = regexp.MustCompile(`\s(#|//|%).*([[:alpha:]]{3}|[2-9]).*`)
)

// A source is the text of a file, with lines that end in "\n".
type source struct {
	text       string
	hashIsMark bool // # marks squares, so a line of marks that starts with it is no comment
}

func readSource(r io.Reader, limit int64) (source, error) {
	decoded, err := files.Text(r)
	if err != nil {
		return source{}, err
	}
	var all strings.Builder
	size, err := io.Copy(&all, io.LimitReader(decoded, limit+1))
	text := all.String()
	switch {
	case err != nil:
		return source{}, err
	case strings.Contains(text, "\x00"):
		return source{}, files.ErrZeroBytes
	case size > limit:
		return source{}, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
	case strings.Contains(text, "\r"):
		text = lineEnds.Replace(text)
	}
	if strings.Contains(text, "\x1b") {
		text = colour.ReplaceAllString(text, "")
	}
	return source{text: strings.TrimSuffix(text, "\x1a")}, nil // the end-of-file mark of DOS
}

// A line is a line of a file, or a part of one that stands for a line.
type line struct {
	number int // from 1
	text   string
}

// written yields the lines as they are written, without comments.
func (s source) written() iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		for text := range strings.Lines(s.text) {
			number++
			if isComment(text) && !(s.hashIsMark && !remarkAtEnd.MatchString(" "+text)) {
				continue
			}
			text = strings.TrimSuffix(text, "\n")
			if strings.ContainsAny(text, "#/%") {
				text = remarkAtEnd.ReplaceAllString(text, "")
			}
			if !yield(line{number, text}) {
				return
			}
		}
	}
}

func isComment(text string) bool {
	text = strings.TrimPrefix(strings.TrimSpace(text), `"`)
	if strings.HasPrefix(text, "#") && errorCell.MatchString(text) {
		return false
	}
	return strings.HasPrefix(text, "//") || text != "" && strings.ContainsAny(text[:1], "#$%")
}

// eachLine is [source.written] with nested lists laid out as lines and FEN
// drawn as a grid, so that no other code has to know them.
func (s source) eachLine(each func(line) error) error {
	nested := unnester{each: func(l line) error {
		if rows := drawFEN(l.text); rows != nil {
			return eachText(l.number, rows, each)
		}
		return each(l)
	}}
	for l := range s.written() {
		if err := nested.take(l); err != nil {
			return err
		}
	}
	return nested.finish()
}

// eachText hands on several lines that stand for one line of the file.
func eachText(number int, texts []string, each func(line) error) error {
	for _, text := range texts {
		if err := each(line{number, text}); err != nil {
			return err
		}
	}
	return nil
}

// padding is what a spreadsheet puts around the one cell of a line.
const padding = " \t\u00a0,;\"'"

func isBlank(text string) bool { return strings.Trim(text, padding) == "" }

var sizeStatement = regexp.MustCompile(`(?i)^([0-9]{1,9})$|\b(?:n|size)"*\s*[:=]\s*([0-9]{1,9})\b`)

// statedSize returns the size that a line such as "8" or "N = 8" gives, or 0.
func (s source) statedSize() (n int) {
	_ = s.eachLine(func(l line) error { // reading will meet the same error
		if match := sizeStatement.FindStringSubmatch(strings.Trim(l.text, padding)); match != nil {
			n = atoi(match[1] + match[2])
			return errSeenEnough
		}
		return nil
	})
	return n
}
