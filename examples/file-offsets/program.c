#include <stdio.h>

struct stream {
  int (*open)(int);
  int (*read)(int);
  int (*close)(int);
};

__attribute__((noinline)) int drain(const struct stream *stream, int name) {
  int handle = stream->open(name);
  printf("read %d\n", stream->read(handle));
  return stream->close(handle);
}

static int twice(int x) { return 2 * x; }
static int zero(int x) { return x - x; }

int main(void) {
  struct stream stream = {twice, twice, zero};
  return drain(&stream, 3);
}
