package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/text/printable"
)

type jsonRanking struct {
	Of      analysis.Dimension `json:"of"`
	Within  jsonText           `json:"within"`
	Entries []jsonEntry        `json:"entries"`
}

type jsonEntry struct {
	jsonContender
	Place    *int     `json:"place"`
	Mean     *float64 `json:"mean"`
	Baseline bool     `json:"baseline"`
	jsonRatio
	Ties         []int `json:"ties"`
	Unsolved     int   `json:"unsolved"`
	Disqualified bool  `json:"disqualified"`
}

type jsonRatio struct {
	Ratio *float64 `json:"ratio"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
	P     *float64 `json:"p"`
	Bound string   `json:"bound,omitempty"`
}

type jsonPivot struct {
	Rows    analysis.Dimension `json:"rows"`
	Columns analysis.Dimension `json:"columns"`
	Cells   []jsonCell         `json:"cells"`
}

type jsonCell struct {
	Table    jsonText `json:"table"`
	Row      jsonText `json:"row"`
	Column   jsonText `json:"column"`
	Median   *float64 `json:"median"`
	Best     bool     `json:"best"`
	Verdict  string   `json:"verdict"`
	Samples  int      `json:"samples"`
	Unsolved int      `json:"unsolved"`
}

func newJSONRankings(rankings []analysis.Ranking) []jsonRanking {
	all := []jsonRanking{}
	for _, r := range rankings {
		ranking := jsonRanking{Of: r.Dimension, Within: jsonText(r.Within)}
		for _, e := range r.Entries {
			ranking.Entries = append(ranking.Entries, jsonEntry{newJSONContender(e.Contender), orNull(e.Place), orNull(e.Mean),
				e.Base, newJSONRatio(e.Ratio), orEmpty(e.Ties), e.Censored, e.Disqualified})
		}
		all = append(all, ranking)
	}
	return all
}

func newJSONRatio(r analysis.Ratio) jsonRatio {
	ratio := jsonRatio{Ratio: orNull(r.Value), Bound: boundOf(r)}
	if r.Tested {
		ratio.Low, ratio.High, ratio.P = &r.Low, &r.High, &r.P
	}
	return ratio
}

func boundOf(r analysis.Ratio) string {
	return map[string]string{"≥": "lower", "≤": "upper", "≈": "neither"}[boundMark(r)]
}

func newJSONPivot(a *analysis.Analysis, opts Options) *jsonPivot {
	pivot := &jsonPivot{Rows: opts.Rows, Columns: opts.Columns, Cells: []jsonCell{}}
	for _, p := range a.Pivots(opts.Rows, opts.Columns, opts.Metric) {
		for i, row := range p.Rows {
			for j, c := range p.Cells[i] {
				cell := jsonCell{jsonText(p.Within), jsonText(row), jsonText(p.Columns[j]), nil, c.Best, string(c.Verdict), c.Samples, c.Censored}
				if c.Finite() {
					cell.Median = &c.Median
				}
				if c.Samples > 0 {
					pivot.Cells = append(pivot.Cells, cell)
				}
			}
		}
	}
	return pivot
}

// A jsonText is a user's text. JSON has no escape for a byte that is not UTF-8,
// and would give two such names the same look.
type jsonText string

func (t jsonText) MarshalText() ([]byte, error) {
	if utf8.ValidString(string(t)) {
		return []byte(t), nil
	}
	return []byte(printable.Lines(string(t))), nil
}

func jsonTexts(texts []string) []jsonText {
	all := make([]jsonText, len(texts))
	for i, text := range texts {
		all[i] = jsonText(text)
	}
	return all
}

// marshal also escapes the invisible characters that JSON allows, as some steer a terminal.
func marshal[T jsonReport | jsonContrast](report T) ([]byte, error) {
	text, err := json.MarshalIndent(report, "", "  ")
	var out bytes.Buffer
	for _, r := range string(text) {
		if r < 0x7f || strconv.IsGraphic(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return append(out.Bytes(), '\n'), err
}
