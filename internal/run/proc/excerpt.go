package proc

import (
	"cmp"
	"fmt"
	"io"
	"strings"
)

const (
	excerptBytes = 256 << 10 // kept from each end
	// MaxOutput is how much a program may print, besides models, before it is cut off.
	MaxOutput = 256 << 20
)

// An Excerpt is a writer that keeps the start and the end of any output.
type Excerpt struct {
	Overflow func() // called, if set, while more than MaxOutput has been written

	head, tail []byte
	total      int64
}

func (e *Excerpt) Write(p []byte) (int, error) {
	room := min(len(p), excerptBytes-len(e.head))
	e.head, e.tail = append(e.head, p[:room]...), append(e.tail, p[room:]...)
	if len(e.tail) > 2*excerptBytes {
		e.tail = e.tail[:copy(e.tail, e.tail[len(e.tail)-excerptBytes:])]
	}
	e.total += int64(len(p))
	if e.total > MaxOutput && e.Overflow != nil {
		e.Overflow()
	}
	return len(p), nil
}

// ReadFrom spares each call of a program the large buffer of [io.Copy].
func (e *Excerpt) ReadFrom(r io.Reader) (int64, error) {
	return io.CopyBuffer(struct{ io.Writer }{e}, struct{ io.Reader }{r}, make([]byte, 1024))
}

// String returns the output, with a line in place of what was left out.
func (e *Excerpt) String() string {
	if left := e.total - int64(len(e.head)+len(e.tail)); left > 0 {
		return fmt.Sprintf("%s\nc [%d bytes left out]\n%s", e.head, left, e.tail)
	}
	return string(e.head) + string(e.tail)
}

// Quote returns the first lines of text that are no DIMACS comment, short
// enough for a message, or "nothing".
func Quote(text string) string {
	const most = 3
	var quoted []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line == "c" || strings.HasPrefix(line, "c ") {
			continue
		}
		quoted = append(quoted, fmt.Sprintf("%.100q", line))
		if len(quoted) == most {
			break
		}
	}
	return cmp.Or(strings.Join(quoted, ", "), "nothing")
}
