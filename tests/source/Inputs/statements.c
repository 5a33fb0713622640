#include "marks.h"

int in(void), out(void);
_Noreturn void stop(void);

// CHECK:      values:
// CHECK-NEXT: in a()
// CHECK-NEXT: in a(text, 7, -1, 255, 1)
// CHECK-NEXT: in b(x, \22y\22\0A\01A)
// CHECK-NEXT: out
#define SEVEN 7
void values(void) {
  TAG(("a"), in());
  TAG(("a", "text", SEVEN, -1, 0xffu, 1L), in());
  TAG(("b:all", "x, \"y\"\n\1\x41"), in());
  out();
}

// CHECK-NEXT: nested:
// CHECK-NEXT: in a(1)
// CHECK-NEXT: in a(llvm.carry.set, (1), (2))
// CHECK-NEXT: in a(1) c(3)
// CHECK-NEXT: in a(1)
// CHECK-NEXT: out
void nested(void) {
  TAG(("a", 1), {
    in();
    TAG(("a", 2), in());
    TAG(("c", 3), in());
    TAG(("a", 1), in());
  });
  out();
}

// CHECK-NEXT: returns:
// CHECK-NEXT: out
// CHECK-NEXT: in a()
// CHECK-NEXT: out
// CHECK-NEXT: in a()
// CHECK-NEXT: in a()
int returns(void) {
  if (out())
    TAG(("a"), return in());
  out();
  TAG(("a"), return in() ? in() : 0);
}

// CHECK-NEXT: jumps:
// CHECK-NEXT: in a()
// CHECK-NEXT: out
// CHECK-NEXT: in a()
// CHECK-NEXT: out
// CHECK-NEXT: stop a()
// CHECK-NEXT: out
void jumps(void) {
  for (;;)
    TAG(("a"), {
      in();
      break;
    });
  if (out())
    TAG(("a"), ({
          in();
          goto last;
        }));
  if (out())
    TAG(("a"), stop());
last:
  out();
}

// CHECK-NEXT: cases:
// CHECK-NEXT: out
// CHECK-NEXT: in a(1)
// CHECK-NEXT: in a(2)
// CHECK-NEXT: out
// CHECK-NEXT: out
void cases(void) {
  switch (out()) {
  case 1:
    TAG(("a", 1), in());
  case 2:
    TAG(("a", 2), if (in()) break);
    out();
  }
  out();
}

// The else is the outer if's.
// CHECK-NEXT: dangling:
// CHECK-NEXT: out
// CHECK-NEXT: in a()
// CHECK-NEXT: out
void dangling(void) {
  if (out())
    TAG(("a"), in());
  else
    out();
}

// CHECK-NEXT: last:
// CHECK-NEXT: out
// CHECK-NEXT: in a()
// CHECK-NEXT: in a()
// CHECK-NOT:  {{.}}
void last(void) {
  if (out())
    return;
  TAG(("a"), if (in()) in());
}
