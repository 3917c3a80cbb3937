package frame

import (
	"slices"

	"queens.test/queens.git/board"
)

// Unmatchable reports whether it can prove that the open rows cannot each have
// a column of their own, so that not even rooks would fit. Backtracking takes
// exponential time to notice that.
func (f *Frame) Unmatchable() bool {
	size := len(f.Rows)
	if tooFewToUnmatch(size, f.Constraints) {
		return false
	}
	m := matching{
		frame:  f,
		colOf:  slices.Repeat([]int{none}, size),
		rowOf:  slices.Repeat([]int{none}, size),
		probes: 4*MaxOpen*MaxOpen + 32*int64(size+len(f.Blocked)),
	}
	for unmatched := size; unmatched > 0; {
		gained := m.grow()
		if gained == 0 {
			return m.probes > 0
		}
		unmatched -= gained
	}
	return false
}

// tooFewToUnmatch reports whether a matching exists, whatever the constraints'
// places. By Hall's theorem there is one unless a rectangle of closed squares
// has a side above size/2, and a diagonal closes one square of such a side.
func tooFewToUnmatch(size int, c board.Constraints) bool {
	return 2*len(c.Queens)+len(c.Excluded)+len(c.Blocked) <= size/2
}

const none = -1

// A matching pairs open rows with open columns, both named by their ranks.
type matching struct {
	frame        *Frame
	colOf, rowOf []int
	// Excluded diagonals can close a huge area at little cost to the input, so
	// the squares that may still be looked at are counted.
	probes int64
}

// grow searches breadth first from all unmatched rows at once, and turns over
// each path that ends in an unmatched column. It returns their number.
//
// A row looks only at the columns that none has reached. So the time goes with
// the lines and the closed squares, and not with the open ones.
func (m *matching) grow() (gained int) {
	type visit struct{ row, root int }
	var queue []visit
	var unreached []int
	for i, col := range m.colOf {
		if col == none {
			queue = append(queue, visit{i, i})
		}
		unreached = append(unreached, i)
	}
	reachedFrom := make([]int, len(unreached))
	for ; len(queue) > 0 && m.probes > 0; queue = queue[1:] {
		v := queue[0]
		for k := len(unreached) - 1; k >= 0 && m.colOf[v.root] == none; k-- {
			col := unreached[k]
			m.probes--
			if m.frame.closed(m.frame.Rows[v.row], m.frame.Cols[col]) {
				continue
			}
			last := len(unreached) - 1
			unreached[k], unreached = unreached[last], unreached[:last]
			reachedFrom[col] = v.row
			if next := m.rowOf[col]; next != none {
				queue = append(queue, visit{next, v.root})
			} else {
				m.turnOver(col, reachedFrom)
				gained++
			}
		}
	}
	return gained
}

// turnOver gives each column on the path to col to the row that reached it.
func (m *matching) turnOver(col int, reachedFrom []int) {
	for col != none {
		row := reachedFrom[col]
		m.rowOf[col] = row
		col, m.colOf[row] = m.colOf[row], col
	}
}
