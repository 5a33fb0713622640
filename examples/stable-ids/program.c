#include <stdlib.h>

int *cells[2];
char *buffer;

static int *box(int value) {
  int *cell = malloc(sizeof *cell);
  *cell = value;
  return cell;
}

int main(int argc, char **argv) {
  cells[0] = box(1);
  cells[1] = box(2);
  if (argc > 1)
    buffer = calloc(atoi(argv[1]), 1);
  else
    buffer = malloc(64);
  return 0;
}
