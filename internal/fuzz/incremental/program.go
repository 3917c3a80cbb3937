package incremental

import (
	"fmt"
	"path/filepath"
	"strings"

	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/bridge"
	"queens.test/queens.git/internal/text/shellwords"
)

const programHead = `// %s
//
// This program needs only the library. It exits 1, crashes or hangs as long as
// the library does the same again, and otherwise exits 0:
//
//   %s

#include <stdint.h>
#include <stdio.h>

void *ipasir_init(void);
void ipasir_add(void *solver, int32_t lit);
void ipasir_assume(void *solver, int32_t lit);
int ipasir_solve(void *solver);
int32_t ipasir_val(void *solver, int32_t lit);
int ipasir_failed(void *solver, int32_t lit);
void ipasir_release(void *solver);

static int show(const char *call, int answer) {
  printf("%%s = %%d\n", call, answer);
  fflush(stdout);
  return answer;
}
#define SHOW(call) show(#call, call)

int main(void) {
  void *s = ipasir_init();
  int answer = 0, fault = 0;
`

const programTail = `  ipasir_release(s);
  puts(fault ? "FAULT: these answers cannot all be right." : "The fault does not show.");
  return fault;
}
`

// CompileCommand returns a shell's line that builds and runs replay.c in dir,
// or "" for a solver that is no IPASIR library.
func (s Solver) CompileCommand(dir string) string {
	solver := s.New()
	defer sat.Close(solver)
	l, isLibrary := solver.(library)
	if !isLibrary {
		return ""
	}
	program := filepath.Join(dir, "replay")
	if !filepath.IsAbs(program) {
		program = "./" + program
	}
	return shellwords.Join(l.Library().Link(program, program+".c")...) + " && " + shellwords.Join(program)
}

// Program returns the trace in C. If the fault is a wrong answer, the answers from
// the last solve on cannot all be right, so the program fails if they come again.
func (t Trace) Program(f fault.Finding, compileCommand string) string {
	var text strings.Builder
	fmt.Fprintf(&text, programHead, oneLine(f.Error())+".", oneLine(compileCommand))
	last := len(t)
	for i, c := range t {
		if c.function == solve && f.Kind.Verdict() == run.Wrong {
			last = i
		}
	}
	for _, c := range t[:last] {
		writeStatements(&text, c)
	}
	var same []string
	for _, c := range t[last:] {
		for i, expression := range c.expressions() {
			if c.function == solve {
				same = append(same, fmt.Sprintf("(answer = SHOW(%s)) == %d", expression, c.answers[i]))
			} else {
				same = append(same, fmt.Sprintf("SHOW(%s) == %d", expression, c.answers[i]))
			}
		}
	}
	if len(same) > 0 {
		fmt.Fprintf(&text, "  fault = %s;\n", strings.Join(same, " &&\n          "))
	}
	return text.String() + programTail
}

// writeStatements asks val and failed only where IPASIR allows it, since a mended library may answer otherwise.
func writeStatements(text *strings.Builder, c call) {
	for _, expression := range c.expressions() {
		switch c.function {
		case add, assume:
			fmt.Fprintf(text, "  %s;\n", expression)
		case solve:
			fmt.Fprintf(text, "  answer = SHOW(%s);\n", expression)
		case val:
			fmt.Fprintf(text, "  if (answer == %d) SHOW(%s);\n", bridge.Satisfiable, expression)
		case failed:
			fmt.Fprintf(text, "  if (answer == %d) SHOW(%s);\n", bridge.Unsatisfiable, expression)
		}
	}
}

func (c call) expressions() (inC []string) {
	if c.function == solve {
		return []string{"ipasir_solve(s)"}
	}
	for _, l := range c.arguments() {
		inC = append(inC, fmt.Sprintf("ipasir_%s(s, %d)", c.function, l))
	}
	return inC
}
