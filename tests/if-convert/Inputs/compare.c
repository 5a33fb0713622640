// Runs the loops of random_loops.py, converted against plain. Each site that
// the plain loop does not reach is fatal: a guard page for a load, a read-only
// page for a store, and 0 or -1 for a divisor.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { Sites = 48, Rows = 24, Cell = 64, Cells = 16, Trials = 50 };
enum Use { Read, Write, Divisor };

typedef struct {
  uint64_t Site[Sites];
  uint64_t Noise;
} Row;

typedef struct {
  _Alignas(Cell) unsigned char Variables[Cells][Cell];
  unsigned char Data[Cells][Cell];
} Memory;

typedef void Loop(uint64_t Trips, Row *Table, void *Variables, void *Reached);
extern Loop *const plain[], *const traced[], *const converted[];

static Row Table[Rows];
static unsigned char Reached[Rows][Sites];
static Memory Initial, Current;

static uint64_t randomWord(void) {
  return (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
}

static uint64_t mapPage(int Protection) {
  void *Page = mmap(NULL, Cell, Protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Page == MAP_FAILED)
    abort();
  return (uintptr_t)Page;
}

static void makeInput(void) {
  for (size_t I = 0; I != sizeof Initial; ++I)
    ((unsigned char *)&Initial)[I] = lrand48();
  for (int R = 0; R != Rows; ++R) {
    Table[R].Noise = randomWord();
    for (int S = 0; S != Sites; ++S)
      Table[R].Site[S] = S % 3 == Divisor
                             ? 1 + (uint64_t)lrand48() % 7
                             : (uintptr_t)Current.Data[lrand48() % Cells];
  }
}

static Memory run(Loop *Variant, uint64_t Trips) {
  Current = Initial;
  Variant(Trips, Table, Current.Variables, Reached);
  return Current;
}

int main(void) {
  uint64_t Guard = mapPage(PROT_NONE), ReadOnly = mapPage(PROT_READ);
  srand48(1);
  int Number = 0;
  for (; plain[Number]; ++Number)
    for (int Trial = 0; Trial != Trials; ++Trial) {
      uint64_t Trips = 1 + lrand48() % Rows;
      makeInput();
      memset(Reached, 0, sizeof Reached);
      run(traced[Number], Trips);

      uint64_t Fatal[] = {Guard, ReadOnly, Trial % 2 ? 0 : -1};
      for (int R = 0; R != Rows; ++R)
        for (int S = 0; S != Sites; ++S)
          if (!Reached[R][S])
            Table[R].Site[S] = Fatal[S % 3];

      Memory Expected = run(plain[Number], Trips);
      Memory Actual = run(converted[Number], Trips);
      if (memcmp(&Expected, &Actual, sizeof Actual)) {
        printf("loop%d differs in trial %d\n", Number, Trial);
        return 1;
      }
    }
  printf("%d loops agree\n", Number);
}
