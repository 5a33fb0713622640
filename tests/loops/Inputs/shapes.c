#include <throughline.h>

#define LOOP(name) THROUGHLINE_TAG_LOOP("loop", name)

void work(int);
int ask(int);

void rotated(int n) {
  LOOP("a");
  while (ask(n))
    work(n);
}

void unswitched(int n, int mode) {
  LOOP("a");
  for (int i = 0; i < n; i++)
    if (mode)
      work(i);
    else
      ask(i);
}

void unrolled(int n) {
  LOOP("a");
#pragma unroll 4
  for (int i = 0; i < n; i++)
    work(i);
}

void vectorized(int *restrict to, int *restrict from, long n) {
  LOOP("a");
#pragma clang loop vectorize_width(4) interleave_count(1) unroll(disable)
  for (long i = 1; i < n; i++)
    to[i] = from[i] * 3;
}

void continued(int n) {
  LOOP("a");
  while (ask(n)) {
    if (ask(1))
      continue;
    work(n++);
  }
}

void switched(int n) {
  LOOP("a");
  for (;;)
    switch (ask(n)) {
    case 0:
      return;
    case 1:
      work(1);
      continue;
    case 2:
      ask(2);
      continue;
    default:
      work(ask(3));
    }
}

void nested(int n) {
  LOOP("outer");
  for (int i = 0; ask(i); i++) {
    LOOP("inner");
    for (int j = 0; ask(j); j++)
      work(j);
  }
}

void only_inner(int n) {
  for (int i = 0; ask(i); i++) {
    LOOP("inner");
    for (int j = 0; ask(j); j++)
      work(j);
  }
}

void only_outer(int n) {
  LOOP("outer");
  for (int i = 0; ask(i); i++)
    for (int j = 0; ask(j); j++)
      work(j);
}

void inner_unrolled(int n) {
  for (int i = 0; ask(i); i++) {
    LOOP("inner");
    for (int j = 0; j < 3; j++)
      work(j);
  }
}

static void repeat(int n) {
  LOOP("callee");
  for (int j = 0; j < n; j++)
    work(j);
}

void inlined(int n) {
  LOOP("caller");
  for (int i = 0; ask(i); i++)
    repeat(n);
}

void inlined_once(void) {
  while (ask(0))
    repeat(1);
}

void filled(char *p, long n) {
  LOOP("a");
  for (long i = 0; i < n; i++)
    p[i] = 0;
}

void with_atomic(int *p) {
  LOOP("a");
  while (ask(__atomic_fetch_nand(p, 1, __ATOMIC_SEQ_CST)))
    work(0);
}

void use(void *);

void with_probe(int n) {
  LOOP("a");
  do
    use(__builtin_alloca(n));
  while (ask(n));
}

// The optimizer makes one loop of the two, and code generation two again.
void joined(void) {
  LOOP("outer");
  while (ask(3)) {
    LOOP("inner");
    while (ask(4))
      ;
  }
}
