#include <throughline.h>

typedef short words __attribute__((vector_size(16)));

int report(int value);

// One machine instruction gets both tags.
void bump(int *counter, int step) {
  int old;
  THROUGHLINE_TAG(("step", "read"), old = *counter);
  THROUGHLINE_TAG(("step", "write", -5), *counter = old + step);
}

int total(const int *values, int count) {
  int sum = 0;
  THROUGHLINE_TAG_LOOP("kernel", "total", 2);
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < count; i++)
    THROUGHLINE_TAG(("checked:all", "bounds"), sum += values[i]);
  return sum;
}

// Its call is on one path only.
int notify(int value) {
  if (value > 0)
    THROUGHLINE_TAG(("step", "call"), value *= report(value));
  return value;
}

// Its MIR has an opcode and a register class that LLVM 22 knows otherwise.
words replace(words all, short third) {
  THROUGHLINE_TAG(("step", "insert"), all[2] = third);
  __asm__ volatile("" : "+x"(all));
  return all;
}
