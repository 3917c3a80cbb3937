package deduce

import (
	"cmp"
	"slices"
)

// A queue holds the variables, with those of the latest conflict in front. Entry 0 closes the ring.
type queue struct {
	behind, ahead []int32
	stamps        []int64 // larger toward the front
	cursor        int     // all variables ahead of it are assigned
}

func newQueue(variables int) queue {
	size := variables + 1
	q := queue{behind: make([]int32, size), ahead: make([]int32, size), stamps: make([]int64, size), cursor: 1 % size}
	for v := range size {
		q.behind[v], q.ahead[v], q.stamps[v] = int32((v+1)%size), int32((v+variables)%size), int64((size-v)%size)
	}
	return q
}

// first returns the foremost variable that is free, or 0.
func (q *queue) first(free func(v int) bool) int {
	for q.cursor != 0 && !free(q.cursor) {
		q.cursor = int(q.behind[q.cursor])
	}
	return q.cursor
}

func (q *queue) release(v int) {
	if q.stamps[v] > q.stamps[q.cursor] {
		q.cursor = v
	}
}

// promote moves the variables to the front, in the order that they had.
func (q *queue) promote(variables []int) {
	slices.SortFunc(variables, func(a, b int) int { return cmp.Compare(q.stamps[a], q.stamps[b]) })
	for _, v := range variables {
		q.stamps[v] = q.stamps[q.behind[0]] + 1
		q.behind[q.ahead[v]], q.ahead[q.behind[v]] = q.behind[v], q.ahead[v]
		q.ahead[v], q.behind[v] = 0, q.behind[0]
		q.ahead[q.behind[0]], q.behind[0] = int32(v), int32(v)
	}
	q.cursor = int(q.behind[0])
}
