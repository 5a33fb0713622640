#include "events.h"
#include <stdio.h>

// An inlined call would leave no call to tag.
__attribute__((noinline)) void on_open(int code) { printf("open %d\n", code); }
__attribute__((noinline)) void on_close(int code) {
  printf("close %d\n", code);
}
__attribute__((noinline)) void on_error(int code) {
  printf("error %d\n", code);
}

// The linker inlines this into main, with its tags.
void open_twice(int code) {
  on_open(code);
  on_open(code + 1);
}
