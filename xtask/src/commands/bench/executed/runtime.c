// Calls each function of a random program with several arguments. A store to
// `m.round` starts each call. The declarations of program.rs come before this.

#include <setjmp.h>
#include <stddef.h>
#include <stdio.h>

extern int (*const functions[])(int, int);

__attribute__((section(".arena"))) struct Arena m;

static jmp_buf failed_check;

void check(int holds) {
  if (!holds)
    longjmp(failed_check, 1);
}

void log_access(long number, long writes, void *address, long size) {
  printf("%ld %ld %lu %ld\n", number, writes, (unsigned long)address, size);
}

// The C library's own would read and write some bytes twice, or not one by one.
void *fill(void *to, int byte, size_t size) {
  for (size_t i = 0; i != size; ++i)
    ((char *)to)[i] = (char)byte;
  return to;
}

void *copy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i != size; ++i) {
    size_t at = to < from ? i : size - 1 - i;
    ((char *)to)[at] = ((const char *)from)[at];
  }
  return to;
}

int main(void) {
  static const int arguments[][2] = {{0, 0}, {37, 5}, {2, 7}, {63, 2}, {9, 9}};
  for (int i = 0; i != 96; ++i)
    m.index[i] = i * 29 % 90;
  for (int f = 0; functions[f]; ++f)
    for (int i = 0; i != 5; ++i) {
      m.round = 1;
#ifdef LOGGED
      log_access(0, 1, &m.round, sizeof m.round);
#endif
      if (!setjmp(failed_check))
        functions[f](arguments[i][0], arguments[i][1]);
    }
  return 0;
}
