// wrong val: val(-1) is 1, but val has said that -1 is true, so it must be -1.
//
// This program needs only the library. It exits 1, crashes or hangs as long as
// the library does the same again, and otherwise exits 0:
//
//   cc -o ./replay ./replay.c ./libcadical.a -lm -pthread -lstdc++ && ./replay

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
  printf("%s = %d\n", call, answer);
  fflush(stdout);
  return answer;
}
#define SHOW(call) show(#call, call)

int main(void) {
  void *s = ipasir_init();
  int answer = 0, fault = 0;
  ipasir_add(s, -1);
  ipasir_add(s, 0);
  fault = (answer = SHOW(ipasir_solve(s))) == 10 &&
          SHOW(ipasir_val(s, 1)) == -1 &&
          SHOW(ipasir_val(s, -1)) == 1;
  ipasir_release(s);
  puts(fault ? "FAULT: these answers cannot all be right." : "The fault does not show.");
  return fault;
}
