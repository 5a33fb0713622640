#include <stdio.h>
#include <stdlib.h>
#include <throughline.h>

typedef void Handler(const char *);

static void greet(const char *name) { printf("hello, %s\n", name); }
static void part(const char *name) { printf("goodbye, %s\n", name); }

Handler *volatile on_arrival = greet, *volatile on_departure = part;

static Handler *checked(Handler *handler) {
  if (handler != greet && handler != part)
    abort();
  return handler;
}

// A claim: the call keeps it only if every call that it stands for had it.
#define CALL(handler, name)                                                    \
  do {                                                                         \
    Handler *volatile target = checked(handler);                               \
    THROUGHLINE_TAG(("cfi:all:nomerge", #handler), target(name));              \
  } while (0)

int main(void) {
  CALL(on_arrival, "world");
#ifdef MENDED
  CALL(on_departure, "world");
#else
  on_departure("world");
#endif
}
