#include "marks.h"

// CHECK:      counted:
// CHECK-NEXT: latch (llvm.loop.tag, a, (1)) (llvm.loop.if_convert)
void counted(float *restrict to, const float *from, int n) {
  LOOP("a", 1)
  IF_CONVERT for (int i = n > 9 ? 9 : 0; i < n; i++) to[i] += from[i];
}

// CHECK-NEXT: nest:
// CHECK-NEXT: latch (llvm.loop.tag, a, (inner))
// CHECK-NEXT: latch
// CHECK-NEXT: latch (llvm.loop.tag, a, (outer))
void nest(volatile int *p) {
  LOOP("a", "outer") do {
    LOOP("a", "inner") while (p[0]) p[1]++;
    while (p[2])
      ;
  }
  while (p[3])
    ;
}

// CHECK-NEXT: latches:
// CHECK-COUNT-3: latch (llvm.loop.tag, a, ())
void latches(volatile int *p) {
  LOOP("a") while (*p) {
    switch (p[1]) {
    case 1:
      continue;
    case 2:
      p[2] = 0;
      continue;
    }
    p[3] = 0;
  }
}

// CHECK-NEXT: endless:
// CHECK-NEXT: latch (llvm.loop.tag, a, (1))
// CHECK-NEXT: latch (llvm.loop.tag, a, (2))
void endless(volatile int *p) {
  LOOP("a", 1) for (;;) if (*p) break;
  LOOP("a", 2) while (1);
}

// CHECK-NEXT: unrolled:
// CHECK-NEXT: latch (llvm.loop.unroll.count, i32 4) (llvm.loop.tag, a, ())
void unrolled(volatile int *p, int n) {
  LOOP("a")
#pragma unroll 4
  for (int i = 0; i < n; i++)
    *p = i;
}

// Neither the loop inside nor the one around is taken for one that runs once.
// CHECK-NEXT: once:
// CHECK-NEXT: latch
// CHECK-NEXT: latch
// CHECK-NEXT: latch
// CHECK-NOT:  {{.}}
void once(volatile int *p) {
  while (p[0]) {
    // WARNING: loops.c:[[@LINE+1]]:{{.*}} no loop is marked
    LOOP("a") while (p[1]) {
      while (p[2])
        ;
      break;
    }
    // WARNING: loops.c:[[@LINE+1]]:{{.*}} no loop is marked
    IF_CONVERT do {
      while (p[3])
        ;
    }
    while (0)
      ;
  }
}
