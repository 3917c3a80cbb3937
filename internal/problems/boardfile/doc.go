// Package boardfile turns PROBLEM arguments into problems, reads lists of
// solutions, and writes grids and CSPLib's .param files.
//
// Start with read.go for one problem, list.go for a list, and load.go for
// arguments, folders and archives.
//
// People write boards in many ways, and two rules cover them:
//
//   - A board on one line is its integers: N columns, a label and N columns, or
//     N pairs. The words and marks around them do not matter (record.go).
//   - A grid is N rows of N marks. In a solution, the queen is the mark that
//     stands N times (row.go, grid.go and marks.go).
//
// The first whole board of a file shows how the file is written. Any other line
// that could be a board is an error, since skipping it might change a verdict.
package boardfile
