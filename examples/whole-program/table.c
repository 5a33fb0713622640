#include "events.h"

static const handler table[] = {on_open, on_close};

__attribute__((noinline)) void dispatch(int event, int code) {
  table[event % 2](code);
  on_close(code); // No tag: only this file takes the address.
}
