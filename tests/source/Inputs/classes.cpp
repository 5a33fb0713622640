#include "marks.h"

extern "C" int in(), out();
extern "C" void release() noexcept;

struct Guard {
  __attribute__((always_inline)) ~Guard() { release(); }
};

// A landing pad is no part of the statement that happens to make it.
// CHECK:      unwinds:
// CHECK-NEXT: out
// CHECK-NEXT: in a()
// CHECK-NEXT: out
// CHECK-NEXT: release
// CHECK-NEXT: release
extern "C" void unwinds() {
  Guard guard;
  out();
  TAG(("a"), in());
  out();
}

constexpr int sum(int n) {
  int total = 0;
  LOOP("a", "constexpr") for (int i = 1; i <= n; i++) TAG(("c"), total += i);
  TAG(("c"), return total);
}
static_assert(sum(4) == 10);

template <int N> struct Box {
  int member() { TAG(("a", "member"), return in() + N); }
  template <typename T> static auto both(T x) {
    TAG(("a", "both"), return in() + x);
  }
  friend int befriended(Box) { TAG(("a", "friend"), return in()); }
  int (*initialized)() = [] { TAG(("a", "initializer"), return in()); };
};

namespace space {
auto global = [] { TAG(("a", "global"), return in()); };
} // namespace space

extern "C" int users(int n) {
  auto generic = [](auto x) { TAG(("a", "generic"), return in() + x); };
  struct Local {
    static int run() { TAG(("a", "local"), return in()); }
  };
  int list[] = {n, n}, total = 0;
  LOOP("a", "range") for (int x : list) total += x;
  return total + Box<1>().member() + Box<2>().member() + Box<1>::both(n) +
         befriended(Box<1>()) + generic(1) + generic(1L) + Local::run() +
         space::global() + sum(n);
}

// Clang chooses the order of these functions.
// CHECK-DAG: latch (llvm.loop.tag, a, (range))
// CHECK-DAG: latch (llvm.loop.tag, a, (constexpr))
// CHECK-DAG: in a(member)
// CHECK-DAG: in a(member)
// CHECK-DAG: in a(both)
// CHECK-DAG: in a(friend)
// CHECK-DAG: in a(initializer)
// CHECK-DAG: in a(initializer)
// CHECK-DAG: in a(global)
// CHECK-DAG: in a(generic)
// CHECK-DAG: in a(generic)
// CHECK-DAG: in a(local)
