/* An IPASIR library for tests: a plain DPLL solver, with the fault that $PLANTED
 * names, or none. It traps at any call that IPASIR leaves undefined, and takes
 * the liberty of answering val with 0 where either value will do. */
#include <assert.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VARIABLES (1 << 15)

typedef struct { int32_t *at; int count, capacity; } List;

typedef struct {
  List clauses, next, assumed, trail;
  int clause_start, solves, state, stuck, backtracked;
  signed char value[VARIABLES], known[VARIABLES];
} Solver;

static const char *fault = "";
static int planted(const char *name) { return strcmp(fault, name) == 0; }

__attribute__((constructor)) static void load(void) {
  FILE *log = getenv("PLANTED_PIDS") ? fopen(getenv("PLANTED_PIDS"), "a") : NULL;
  if (log) {
    fprintf(log, "%d\n", (int)getpid());
    fclose(log);
  }
  if (getenv("PLANTED")) fault = getenv("PLANTED");
  if (planted("dies-in-loading")) raise(SIGSEGV);
  if (planted("chatters")) {
    puts("a banner before main");
    fflush(stdout);
    getchar();
  }
}

static void require(int condition, const char *what) {
  if (condition) return;
  fprintf(stderr, "undefined: %s\n", what);
  raise(SIGILL);
}

static void push(List *l, int32_t lit) {
  if (l->count == l->capacity) {
    l->capacity = 2 * l->capacity + 16;
    l->at = (int32_t *)realloc(l->at, l->capacity * sizeof *l->at);
  }
  l->at[l->count++] = lit;
}

static int value(Solver *s, int32_t lit) { return lit > 0 ? s->value[lit] : -s->value[-lit]; }

static void assign(Solver *s, int32_t lit) {
  s->value[abs(lit)] = lit > 0 ? 1 : -1;
  push(&s->trail, lit);
}

static void backtrack(Solver *s, int count) {
  while (s->trail.count > count) s->value[abs(s->trail.at[--s->trail.count])] = 0;
}

/* Returns 0 at a conflict. Otherwise *branch is a literal of an open clause, or 0.
 * The rows' clauses are long, and the best to branch on. */
static int propagate(Solver *s, int32_t *branch) {
  int before, fewest, i;
  do {
    before = s->trail.count;
    fewest = *branch = 0;
    for (i = 0; i < s->clauses.count; i++) {
      int start = i, satisfied = 0, open = 0;
      int32_t last = 0;
      for (; s->clauses.at[i]; i++) {
        int32_t lit = s->clauses.at[i];
        if (value(s, lit) > 0) satisfied = 1;
        if (value(s, lit) == 0) open++, last = lit;
      }
      if (satisfied) continue;
      if (open == 0) return 0;
      if (open == 1) assign(s, last);
      if (i - start < 4) open += VARIABLES;
      if (!*branch || open < fewest) fewest = open, *branch = last;
    }
  } while (s->trail.count > before);
  return 1;
}

static int search(Solver *s) {
  int32_t branch;
  int level;
  if (!propagate(s, &branch)) return 0;
  if (!branch) return 1;
  level = s->trail.count;
  assign(s, branch);
  if (search(s)) return 1;
  backtrack(s, level);
  s->backtracked = 1;
  assign(s, -branch);
  return search(s);
}

static int decide(Solver *s) {
  int i;
  backtrack(s, 0);
  for (i = 0; i < s->assumed.count && !(i == 2 && planted("takes-two-assumptions")); i++) {
    if (value(s, s->assumed.at[i]) < 0) return 0;
    assign(s, s->assumed.at[i]);
  }
  return search(s);
}

const char *ipasir_signature(void) { return "planted 1"; }

void *ipasir_init(void) { return calloc(1, sizeof(Solver)); }

static void mention(Solver *s, int32_t lit) {
  require(abs(lit) < VARIABLES, "too many variables");
  s->known[abs(lit)] = 1;
  s->state = 0;
}

static void refuse_more(Solver *s) {
  if ((s->solves && planted("aborts-at-second-call")) || (s->backtracked && planted("refuses-after-search"))) {
    fputs("incremental solving not supported\n", stderr);
    abort();
  }
}

void ipasir_add(void *solver, int32_t lit) {
  Solver *s = (Solver *)solver;
  refuse_more(s);
  if (s->solves && planted("aborts-at-late-clause")) abort();
  mention(s, lit);
  push(&s->clauses, lit);
  if (lit) return;
  if (s->solves && s->clauses.count - s->clause_start == 3 && planted("loses-late-pairs")) s->clauses.count -= 3;
  s->clause_start = s->clauses.count;
}

void ipasir_assume(void *solver, int32_t lit) {
  Solver *s = (Solver *)solver;
  require(lit != 0, "assuming 0");
  if (planted("aborts-at-second-call")) abort();
  mention(s, lit);
  push(&s->next, lit);
}

static void misbehave(Solver *s) {
  if (planted("chatters")) {
    puts("s UNSATISFIABLE");
    fputs("c solving\n", stderr);
    fflush(stdout);
  }
  if (planted("scribbles") && write(4, "scribble", 8) < 0) abort();
  if (s->solves == 2 && planted("exits-at-second-call")) exit(1);
  assert(s->solves < 2 || !planted("asserts-at-second-call"));
  if (s->solves == 2 && planted("crashes-at-second-call")) raise(SIGSEGV);
  if (s->solves == 3 && planted("aborts-at-third-call")) abort();
  while (planted("hangs") || (s->next.count > 1 && planted("hangs-on-two-assumptions"))) pause();
  if (planted("hoards")) {
    enum { BYTES = 200 << 20 };
    volatile char *hoard = (char *)malloc(BYTES);
    int i;
    for (i = 0; i < BYTES; i += 4096) hoard[i] = 1;
    pause();
  }
}

int ipasir_solve(void *solver) {
  Solver *s = (Solver *)solver;
  int i;
  require(s->clause_start == s->clauses.count, "solving inside a clause");
  refuse_more(s);
  s->solves++;
  misbehave(s);
  if (planted("gives-up") || (s->solves > 1 && planted("declines-second-call"))) return 0;
  if (planted("answers-1")) return 1;
  if (!planted("keeps-assumptions")) s->assumed.count = 0;
  for (i = 0; i < s->next.count; i++) push(&s->assumed, s->next.at[i]);
  s->next.count = 0;
  s->state = !s->stuck && decide(s) ? 10 : 20;
  s->stuck = s->state == 20 && planted("stays-unsat");
  return s->state;
}

int32_t ipasir_val(void *solver, int32_t lit) {
  Solver *s = (Solver *)solver;
  require(s->state == 10, "val without a model");
  require(lit != 0 && abs(lit) < VARIABLES && s->known[abs(lit)], "val of an unknown variable");
  if (planted("val-ignores-sign")) return value(s, lit) * abs(lit);
  if (planted("val-is-a-sign")) return value(s, lit);
  if (planted("val-hides-false")) return value(s, abs(lit)) > 0 ? abs(lit) : 0;
  return value(s, lit) * lit;
}

int ipasir_failed(void *solver, int32_t lit) {
  Solver *s = (Solver *)solver;
  int i = 0;
  require(s->state == 20, "failed without UNSAT");
  while (i < s->assumed.count && s->assumed.at[i] != lit) i++;
  require(i < s->assumed.count, "failed of what was not assumed");
  return !(i > 0 && i == s->assumed.count - 1 && planted("last-never-fails"));
}

void ipasir_release(void *solver) {
  Solver *s = (Solver *)solver;
  if (planted("crashes-in-release")) raise(SIGSEGV);
  free(s->clauses.at);
  free(s->next.at);
  free(s->assumed.at);
  free(s->trail.at);
  free(s);
}
