package native

import "queens.test/queens.git/board"

// construct returns a solution of the empty board without searching, or nil
// for sizes 2 and 3, which have none. Queens a knight's move apart fill the
// odd columns and then the even ones. That fails only where n mod 6 is 2 or 3,
// and there moving a few columns mends it.
func construct(n int) board.Solution {
	if n == 2 || n == 3 {
		return nil
	}
	s := make(board.Solution, 0, n)
	everyOther := func(from int) {
		for col := from; col < n; col += 2 {
			s = append(s, col)
		}
	}
	switch n % 6 {
	case 2:
		everyOther(1)
		s = append(s, 2, 0)
		everyOther(6)
		s = append(s, 4)
	case 3:
		everyOther(3)
		s = append(s, 1)
		everyOther(4)
		s = append(s, 0, 2)
	default:
		everyOther(1)
		everyOther(0)
	}
	return s
}
