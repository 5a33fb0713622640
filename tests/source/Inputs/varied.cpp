// Something for each part of the back end to act on.

extern "C" double sin(double);
void risky(int);

struct Shape {
  virtual ~Shape();
  virtual int sides() const { return 0; }
};
Shape::~Shape() { risky(0); }
Shape Global;

thread_local int Calls;
int Zeroed[64];
const char *name() { return "name"; }

void scale(float *__restrict To, const float *From, int Count) {
  for (int I = 0; I < Count; I++)
    To[I] = To[I] * From[I] + 1;
}

void waves(double *Values) {
  for (int I = 0; I < 64; I++)
    Values[I] = sin(Values[I]);
}

void addFour(int *__restrict To, const int *From) {
  To[0] += From[0], To[1] += From[1], To[2] += From[2], To[3] += From[3];
}

__attribute__((target("no-avx"))) double smaller(double A, double B) {
  return A < B ? A : B;
}

int choose(const Shape &S, long Size) {
  char *Buffer = static_cast<char *>(__builtin_alloca(Size));
  try {
    risky(++Calls + Buffer[0]);
  } catch (int Thrown) {
    return Thrown;
  }
  switch (S.sides()) {
  case 0:
    risky(5);
  case 1:
    risky(7);
  case 2:
    risky(Zeroed[Size]);
  case 4:
    return __atomic_add_fetch(Zeroed, 1, __ATOMIC_SEQ_CST);
  }
  asm("nop # a comment");
  return -1;
}

#ifdef INCLUDES_BYTES
asm(".pushsection .rodata; .incbin \"marks.h\"; .popsection");
#endif
