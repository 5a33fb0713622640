struct point {
  double x, y;
};

static void place(struct point *p, double x, double y) {
  p->x = x;
  p->y = y;
}

// Inlined, and the two stores become one vector store.
void scale(struct point *p, double by) { place(p, p->x * by, p->y * by); }

// The stores of both sides become one.
void choose(int *to, int flag, int a, int b) {
  if (flag)
    *to = a;
  else
    *to = b;
}

// The loop becomes a call of memset.
void clear(char *bytes, long count) {
  for (long i = 0; i < count; i++)
    bytes[i] = 0;
}

// The first store is dead, and its tag goes with it.
void overwrite(int *to) {
  *to = 1;
  *to = 2;
}
