#include "events.h"

int main(int count, char **words) {
  open_twice(count);
  dispatch(count, 7);
  on_error(count); // No tag: no file takes the address.
  on_close(count);
  return 0;
}
