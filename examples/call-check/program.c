// With an argument, it calls a function through a pointer of another type.

#include <stdio.h>

typedef int Operation(int);

static int twice(int value) { return 2 * value; }
static double half(double value) { return value / 2; }

Operation *volatile chosen = twice;
Operation *table[] = {twice, twice};

__attribute__((noinline)) int apply(Operation **operations, int value) {
  return operations[1](operations[0](value));
}

int main(int count, char **words) {
  printf("%d\n", apply(table, 10) + chosen(1));
  fflush(stdout);
  if (count > 1) {
    chosen = (Operation *)half;
    printf("the wrong call returned %d\n", chosen(1));
  }
}
