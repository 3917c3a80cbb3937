//go:build unix

package main

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"queens.test/queens.git/internal/table"
)

// harnessWork is what -only looks in to choose the second table.
const harnessWork = "compare, the harness"

// harness measures what compare costs for each run, at two numbers of runs. The
// problems are so small that all of the wall time is charged to the harness.
func harness(dir string) error {
	t := table.Table{Columns: []table.Column{{Title: "compare"}, {Title: "Runs", Right: true},
		{Title: "Wall time a run", Right: true}, {Title: "Peak memory", Right: true}}}
	for _, stored := range []bool{false, true} {
		for _, runs := range []int{240, 2400} {
			generate := fmt.Sprintf("queens generate diagonals 10 --count 12 --instances %d --out instances%d", runs/24, runs)
			compare, name := fmt.Sprintf("queens compare instances%d --diagonals 1..12 --engines gini --goal first", runs), "plain"
			if stored {
				compare, name = fmt.Sprintf("%s --results results%d", compare, runs), "with --results"
			}
			figures, err := measure(dir, []command{{line: compare, inputs: []recipe{recipe(generate)}}}, 1)
			if err != nil {
				return err
			}
			f := figures[compare]
			t.Rows = append(t.Rows, []string{name, strconv.Itoa(runs), table.Duration(f.wall / time.Duration(runs)), table.Bytes(f.memory)})
		}
	}
	fmt.Println()
	return t.Markdown(os.Stdout)
}
