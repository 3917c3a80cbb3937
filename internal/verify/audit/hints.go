package audit

import (
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/witness"
)

// hints looks for signs that a formula numbers its squares in another way. That
// makes every cause in the report a mere symptom.
func (j Job) hints(r Report) (hints []string) {
	n := j.Problem.Size()
	if !r.Faulty() || !j.numberedByRows() {
		return nil
	}
	used := make([]bool, n*n+1)
	hasEmpty, rowLength := false, 0
	for clause := range j.Formula.Clauses() {
		for _, l := range clause {
			if int(l.Var()) <= n*n {
				used[l.Var()] = true
			}
		}
		if hasEmpty = hasEmpty || len(clause) == 0; countsFromOne(clause) {
			rowLength = max(rowLength, len(clause))
		}
	}
	if hasEmpty {
		hints = append(hints, "A clause is empty. 0 ends a clause, so variables count from 1.")
	} else if rowLength > 1 && rowLength != n && rowLength*rowLength <= r.variables {
		hints = append(hints, fmt.Sprintf("A clause asks for one of the variables 1 to %d, as the first row would for N=%d. Is the size %d right?", rowLength, rowLength, n))
	}
	if first := slices.Index(used[1:], false) + 1; first > 0 {
		hints = append(hints, fmt.Sprintf("Variable %d is in no clause. It should be the square %v: row*%d+col+1, with rows and columns from 0.",
			first, board.Square{Row: (first - 1) / n, Col: (first - 1) % n}, n))
	}
	if r.Missing.Count > 0 && r.Extra.Example != nil && j.solvesMirrored(r.Extra.Example.Queens) {
		hints = append(hints, fmt.Sprintf("The extra board is a solution with rows and columns swapped. Variables go row by row: row*%d+col+1.", n))
	}
	return hints
}

func (j Job) numberedByRows() bool {
	n, count := j.Problem.Size(), 0
	for s, lit := range j.Layout.Squares() {
		if count++; int(lit) != s.Row*n+s.Col+1 {
			return false
		}
	}
	return count == n*n
}

func countsFromOne(clause []cnf.Lit) bool {
	for i, l := range clause {
		if int(l) != i+1 {
			return false
		}
	}
	return true
}

func (j Job) solvesMirrored(queens []board.Square) bool {
	var swapped []board.Square
	for _, q := range queens {
		swapped = append(swapped, board.MirrorFalling.Square(j.Problem.Size(), q))
	}
	_, invalid := witness.Board(j.Problem, swapped)
	return invalid == nil && !j.Problem.Unique()
}
