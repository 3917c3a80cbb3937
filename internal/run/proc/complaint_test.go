package proc

import (
	"slices"
	"testing"
)

// These are shortened from the output of programs that gcc 12 has built.
const (
	overflow = `=================================================================
==2670==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000014 at pc 0x7fe711248061
WRITE of size 8 at 0x602000000014 thread T0
    #0 0x7fe711248060 in __interceptor_memcpy ../src/libsanitizer/sanitizer_common/sanitizer_common_interceptors.inc:827
    #1 0x5610e4a5932c in Solver::grow(int) src/a.cc:7

` + overflowSummary + "\n==2670==ABORTING\n"
	overflowSummary = "SUMMARY: AddressSanitizer: heap-buffer-overflow ../src/libsanitizer/sanitizer_common/sanitizer_common_interceptors.inc:827 in __interceptor_memcpy"

	leak = `==2675==ERROR: LeakSanitizer: detected memory leaks

Direct leak of 4 byte(s) in 1 object(s) allocated from:
    #0 0x7fe75a4b89cf in __interceptor_malloc ../src/libsanitizer/asan/asan_malloc_linux.cpp:69
    #1 0x55a886840201 in main (/bin/a+0x12e4)

` + leakSummary + "\n"
	leakSummary = "SUMMARY: AddressSanitizer: 4 byte(s) leaked in 1 allocation(s)."

	shift = "a.c:9:19: runtime error: shift exponent 42 is too large for 32-bit type 'int'"
)

func TestSanitizerReportsNameTheProgramsOwnPlace(t *testing.T) {
	for output, want := range map[string][]SanitizerReport{
		overflow:                           {{overflowSummary, "src/a.cc:7"}},
		leak:                               {{leakSummary, "(/bin/a+0x12e4)"}},
		shift + "\n" + shift + "\n" + leak: {{shift, "a.c:9"}, {leakSummary, "(/bin/a+0x12e4)"}},
		shift + "\nSUMMARY: UndefinedBehaviorSanitizer: undefined-behavior a.c:9:19 in\n": {{shift, "a.c:9"}},
		"SUMMARY: ThreadSanitizer: data race b.c:3 in work":                               {{"SUMMARY: ThreadSanitizer: data race b.c:3 in work", "b.c:3"}},

		"panic: runtime error: index out of range [3]\n":        nil,
		"c built with AddressSanitizer: yes\n":                  nil,
		"FATAL: ThreadSanitizer: unexpected memory mapping 0x5": nil,
	} {
		if got := SanitizerReports(output); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q for\n%s", got, want, output)
		}
	}
}

func TestComplaintIsTheLineThatMatters(t *testing.T) {
	const frames = "Traceback (most recent call last):\n  File \"s.py\", line 3, in <module>\n    raise error\n"
	for output, want := range map[string]string{
		overflow: overflowSummary,
		"warning: unknown option\n" + frames + "KeyError: 3\n\nDuring handling of the above exception, another exception occurred:\n\n" +
			frames + "solver.Stuck: no decision\n": "solver.Stuck: no decision",
		"usage: s FILE\n  -e  stop at an error\ns: unknown option -x\n": "s: unknown option -x",
		"thread 'main' panicked at src/main.rs:2:5:\nboom\n":            "thread 'main' panicked at src/main.rs:2:5:",
		"c error rate 0\ns UNKNOWN\n":                                   "",
	} {
		if got := Complaint(output); got != want {
			t.Errorf("got %q, want %q for\n%s", got, want, output)
		}
	}
}
