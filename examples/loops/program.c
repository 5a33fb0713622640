#include <stdio.h>
#include <throughline.h>

// The vectorizer makes several loops of this one, and each has the tag.
__attribute__((noinline)) void scale(float *values, int count, float factor) {
#pragma throughline tag("kernel", "scale", 1)
  for (int i = 0; i < count; i++)
    values[i] *= factor;
}

// The conditional store would keep a branch in this loop.
__attribute__((noinline)) int gather(const float *values, int count,
                                     float *large) {
  int found = 0;
#pragma throughline tag("kernel", "gather", 2)
#pragma throughline if_convert
#pragma nounroll
  for (int i = 0; i < count; i++)
    if (values[i] > 100)
      large[found++] = values[i];
  return found;
}

int main(void) {
  float values[50], large[50];
  for (int i = 0; i < 50; i++)
    values[i] = i;
  THROUGHLINE_TAG(("step", "first"), scale(values, 50, 3));
#pragma throughline tag("step", "second")
  int found = gather(values, 50, large);
  printf("%d values are large, from %g on\n", found, large[0]);
}
