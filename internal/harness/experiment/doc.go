// Package experiment carries out comparisons and counts, which may be stored,
// resumed and divided into shards.
//
// Start with request.go, which turns what the user asks for into a plan.
// comparison.go schedules the plan's runs, and runner.go makes those of one
// problem. watch.go and resume.go see to it that a stored result describes
// what really ran.
package experiment
