//go:build unix

package main

import "fmt"

// A recipe is a shell script that makes files for the commands. Its time does not count.
type recipe string

func formula(args, file string) recipe { return recipe("queens encode " + args + " -o " + file) }

func halfBlocked(n int) recipe {
	return recipe(fmt.Sprintf("queens generate blocked %d --count %d >%[1]d.param", n, n*n/2))
}

// recordedCalls keeps each formula that a job of queens gives to cadical.
func recordedCalls(job, dir string) recipe {
	return recipe(fmt.Sprintf(`mkdir %s
		echo 'cp "$1" "$(mktemp %[1]s/XXXXXX)"; exec cadical -q "$1"' >%[1]s.sh
		queens %s --solver 'sh %[1]s.sh {cnf}'`, dir, job))
}

// variablesOf prints the variable of each queen of one solution, a line each.
func variablesOf(n int) string {
	return fmt.Sprintf("queens solve %d --format columns | awk '{ for (i = 1; i <= NF; i++) print (i-1)*NF + $i + 1 }'", n)
}

// solved makes a formula and cadical's model of it, auxiliaries and all. The
// solver is given the queens, since it would take long to find them.
func solved(n int) recipe {
	return recipe(fmt.Sprintf(`queens encode %d --encoding sequential -o %[1]d.cnf
		{ cat %[1]d.cnf; %s | sed 's/$/ 0/'; } | cadical -q -f >%[1]d.out || [ $? = 10 ]`, n, variablesOf(n)))
}

var (
	pairwise13    = formula("13 --encoding pairwise+cols", "13.cnf")
	sequential100 = formula("100 --encoding sequential+cols", "s100.cnf")

	forbiddenSolution = recipe("{ cat s100.cnf; " + variablesOf(100) + ` | awk '{ printf "-%s ", $1 } END { print 0 }'; } >single.cnf`)
)

const (
	listed13      recipe = "clasp -n 0 13.cnf >13.out || [ $? = 30 ]"
	droppedClause recipe = "queens encode 100 --encoding pairwise | grep -vx -e '-4041 -4546 0' >dropped.cnf"
	shortRow      recipe = "sed '/^5001 5002 /s/ 5100 0$/ 0/' s100.cnf >short.cnf"
)
