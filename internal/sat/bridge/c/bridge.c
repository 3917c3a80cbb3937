/* Serves an IPASIR library over two pipes. It must compile as C and as C++.
 *
 * Everything is a 32-bit word in the machine's order. A request is an
 * operation, a count, and that many literals, or for SIGNATURE that many zeros
 * to hold its letters. ADD, ASSUME and INIT get no reply.
 * Any other reply is a count, that many answers, and then two 64-bit words:
 * the CPU microseconds so far, and the peak of memory in bytes. */
#define _DEFAULT_SOURCE 1
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { INIT, ADD, ASSUME, SOLVE, VAL, FAILED, RELEASE, SIGNATURE };
enum { REQUESTS = 3, REPLIES = 4 };

#define REQUIRED(X)                           \
  X(void *, ipasir_init, (void))              \
  X(void, ipasir_add, (void *, int32_t))      \
  X(void, ipasir_assume, (void *, int32_t))   \
  X(int, ipasir_solve, (void *))              \
  X(int32_t, ipasir_val, (void *, int32_t))   \
  X(int, ipasir_failed, (void *, int32_t))    \
  X(void, ipasir_release, (void *))

static void fail(const char *why) {
  fprintf(stderr, "%s\n", why);
  _exit(2);
}

#ifdef SHARED

/* Linking would let the loader's search path pick another file of the same name. */
#include <dlfcn.h>

#define DECLARE(result, name, parameters) static result(*name) parameters;
REQUIRED(DECLARE)
static const char *(*ipasir_signature)(void);

#define FIND(result, name, parameters)                     \
  name = (result(*) parameters)dlsym(library, #name);      \
  if (!name) missing = fprintf(stderr, "undefined symbol: %s\n", #name);

static void load(const char *path) {
  int missing = 0;
  void *library = dlopen(path, RTLD_NOW);
  if (!library) fail(dlerror());
  REQUIRED(FIND)
  if (missing) _exit(2);
  ipasir_signature = (const char *(*)(void))dlsym(library, "ipasir_signature");
}

#else

#ifdef __cplusplus
#define LINKAGE extern "C"
#else
#define LINKAGE
#endif
#define DECLARE(result, name, parameters) LINKAGE result name parameters;
REQUIRED(DECLARE)
LINKAGE const char *ipasir_signature(void) __attribute__((weak));

static void load(const char *path) { (void)path; }

#endif

static FILE *requests, *replies;
static int32_t *words; /* the literals of a request, which its answers replace */
static int32_t capacity;

static void reserve(int32_t count) {
  if (count <= capacity) return;
  capacity = count;
  words = (int32_t *)realloc(words, (size_t)count * sizeof *words);
  if (!words) fail("out of memory");
}

/* The requests end when nobody is left to read a reply. */
static void receive(int32_t *to, int32_t count) {
  if (fread(to, sizeof *to, (size_t)count, requests) != (size_t)count) _exit(0);
}

static int64_t microseconds(struct timeval t) { return (int64_t)t.tv_sec * 1000000 + t.tv_usec; }

static void reply(int32_t count) {
  struct rusage self, children;
  int64_t usage[2];
  getrusage(RUSAGE_SELF, &self);
  getrusage(RUSAGE_CHILDREN, &children);
  usage[0] = microseconds(self.ru_utime) + microseconds(self.ru_stime) +
             microseconds(children.ru_utime) + microseconds(children.ru_stime);
  usage[1] = self.ru_maxrss;
#ifndef __APPLE__
  usage[1] *= 1024;
#endif
  fwrite(&count, sizeof count, 1, replies);
  fwrite(words, sizeof *words, (size_t)count, replies);
  fwrite(usage, sizeof usage, 1, replies);
  fflush(replies);
}

int main(int argc, char **argv) {
  void *solver = NULL;
  requests = fdopen(REQUESTS, "rb");
  replies = fdopen(REPLIES, "wb");
  if (argc != 2 || !requests || !replies) fail("this program is for queens to start");
  fcntl(REQUESTS, F_SETFD, FD_CLOEXEC);
  fcntl(REPLIES, F_SETFD, FD_CLOEXEC);
  load(argv[1]);
  reserve(1);
  for (;;) {
    int32_t operation, count, i;
    const char *signature;
    receive(&operation, 1);
    receive(&count, 1);
    reserve(count);
    receive(words, count);
    switch (operation) {
    case INIT:
      solver = ipasir_init();
      break;
    case ADD:
      for (i = 0; i < count; i++) ipasir_add(solver, words[i]);
      ipasir_add(solver, 0);
      break;
    case ASSUME:
      for (i = 0; i < count; i++) ipasir_assume(solver, words[i]);
      break;
    case SOLVE:
      words[0] = ipasir_solve(solver);
      reply(1);
      break;
    case VAL:
      for (i = 0; i < count; i++) words[i] = ipasir_val(solver, words[i]);
      reply(count);
      break;
    case FAILED:
      for (i = 0; i < count; i++) words[i] = ipasir_failed(solver, words[i]);
      reply(count);
      break;
    case RELEASE:
      ipasir_release(solver);
      reply(0);
      break;
    case SIGNATURE:
      signature = ipasir_signature ? ipasir_signature() : NULL;
      for (i = 0; signature && signature[i] && i < count; i++) words[i] = (unsigned char)signature[i];
      reply(count);
      break;
    }
  }
}
