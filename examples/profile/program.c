#include <stdio.h>

enum { Lanes = 24, Rounds = 20000000 };

// More values are live than x86 has registers.
__attribute__((noinline)) static unsigned long crowded(unsigned long seed) {
  unsigned long lanes[Lanes];
  for (int i = 0; i < Lanes; i++)
    lanes[i] = seed + i;
  for (int round = 0; round < Rounds; round++)
#pragma unroll
    for (int i = 0; i < Lanes; i++)
      lanes[i] = lanes[i] * 5 + (lanes[(i + Lanes - 1) % Lanes] >> 3);
  return lanes[0];
}

__attribute__((noinline)) static unsigned long roomy(unsigned long value) {
  for (int round = 0; round < Rounds * 10; round++)
    value = value * 5 + (value >> 3);
  return value;
}

int main(int count, char **arguments) {
  printf("%lu\n", roomy(crowded(count)));
}
