package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

// The corpus's columns.
const (
	fileColumn = iota
	sizeColumn
	diagonalsColumn
	answerColumn
	solutionsColumn
)

// eachInstance runs test on each instance of the corpus, with the arguments that name it.
func eachInstance(t *testing.T, test func(t *testing.T, row, problem []string)) {
	for _, row := range testkit.Table(t, testkit.Corpus(t, "answers.tsv")) {
		problem := []string{testkit.Corpus(t, row[fileColumn])}
		if row[diagonalsColumn] != "-" {
			problem = append(problem, "--diagonals", row[diagonalsColumn])
		}
		t.Run(row[fileColumn], func(t *testing.T) { test(t, row, problem) })
	}
}

func isHard(t *testing.T, row []string) bool {
	n := testkit.Atoi(t, row[sizeColumn])
	return n >= 48 && n <= 56
}

func TestCorpusCounts(t *testing.T) {
	t.Parallel()
	eachInstance(t, func(t *testing.T, row, problem []string) {
		if isHard(t, row) {
			t.Skip("too hard to count")
		}
		for _, engine := range [][]string{nil, {"--engine", "gini", "--encoding", "pairwise+cols+prune"}} {
			if got := queens(t, 0, slices.Concat([]string{"count"}, problem, engine)...); got != row[solutionsColumn]+"\n" {
				t.Errorf("%v counts %s, want %s", engine, got, row[solutionsColumn])
			}
		}
	})
}

func TestCorpusAnswers(t *testing.T) {
	t.Parallel()
	for _, engine := range []string{"gini", "cadical", "minisat", "picosat", "cryptominisat", "clasp"} {
		t.Run(engine, func(t *testing.T) {
			if engine != "gini" {
				testkit.Program(t, strings.Replace(engine, "cryptominisat", "cryptominisat5", 1))
			}
			eachInstance(t, func(t *testing.T, row, problem []string) {
				got := queens(t, 0, append([]string{"solve", "--engine", engine, "--encoding", "pairwise+cols+prune", "--format", "columns"}, problem...)...)
				if (got != "") != (row[answerColumn] == "SAT") {
					t.Errorf("got %q, want %s", got, row[answerColumn])
				}
			})
		})
	}
}

func TestCorpusAudit(t *testing.T) {
	said := queens(t, 1, "audit", testkit.Corpus(t, "dimacs", "gophersat-8-queens.cnf"), "8", "--format", "json")
	var got struct{ Boards, Missing, Extra string }
	if err := json.Unmarshal([]byte(said), &got); err != nil || fmt.Sprint(got) != "{92 0 5150}" || !strings.Contains(said, "diagonal row") {
		t.Errorf("got %s, %v", said, err)
	}
}

func TestCorpusCertificate(t *testing.T) {
	testkit.Program(t, "cadical")
	said := queens(t, 0, "certify", testkit.Corpus(t, "blocked", "blockedqueens.28.1449787798.param"), "--engine", "cadical")
	if !strings.Contains(said, "Solutions: 0.") {
		t.Error(said)
	}
}
