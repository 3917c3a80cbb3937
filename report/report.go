// Package report prints the results of [compare.Run] as "queens compare" does.
package report

import (
	"bytes"
	"cmp"
	"io"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/render"
	"queens.test/queens.git/internal/results"
)

// Write writes a table of what [compare.Run] returned for p and opts, then each
// fault with its boards, and last the conclusion. The text is for people, and
// its layout may change.
//
// A name that ends in an encoding, such as "gini pairwise", fills two columns.
func Write(w io.Writer, p board.Problem, opts compare.Options, runs []compare.Result) error {
	e := results.Experiment{Plan: results.Plan{
		Problems: []results.Problem{{Name: strconv.Itoa(p.Size()), Board: p}},
		Goal:     cmp.Or(opts.Goal, compare.All),
		Timeout:  opts.Timeout,
		Repeat:   1,
	}}
	for i, result := range runs {
		e.Plan.Contenders = append(e.Plan.Contenders, contender(result.Name))
		e.Samples = append(e.Samples, results.Sample{Contender: i, Result: result})
	}
	study, err := content.NewStudy(e, content.Options{})
	if err != nil {
		return err
	}
	var out bytes.Buffer
	render.Text(&out, study.Document(content.Text), render.Screen{})
	_, err = out.WriteTo(w)
	return err
}

func contender(name string) results.Contender {
	if i := strings.LastIndexByte(name, ' '); i > 0 {
		if _, err := encode.Parse(name[i+1:]); err == nil {
			return results.Contender{Engine: name[:i], Encoding: name[i+1:]}
		}
	}
	return results.Contender{Engine: name}
}
