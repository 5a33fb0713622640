#define AS_ONE_BLOCK _Pragma("throughline if_convert")

struct Node {
  struct Node *Left, *Right;
  int Key;
};

int skip(int *Items, int Count) {
  int Sum = 0, I = 0;
  AS_ONE_BLOCK
  while (I < Count) {
    int Item = Items[I++];
    if (Item < 0)
      continue;
    Sum += Item / 3;
    Items[I] = Sum;
  }
  return Sum;
}

int rightTurns(struct Node *Tree, int Key) {
  int Turns = 0;
  AS_ONE_BLOCK
  while (Tree) {
    if (Key < Tree->Key) {
      Tree = Tree->Left;
      continue;
    }
    ++Turns;
    Tree = Tree->Right;
  }
  return Turns;
}

double mix(int *Kinds, double *In, double *Out, int Count) {
  double Sum = 0;
  AS_ONE_BLOCK
  for (int I = 0; I < Count; ++I)
    if (Kinds[I] > 3) {
      if (Kinds[I] & 1)
        Sum += In[I];
      else
        Out[I] = Sum * 2;
    } else if (Kinds[I] < 0) {
      Sum = -Sum;
    }
  return Sum;
}

int filter(struct Node *In, struct Node *Out, int Count) {
  int Kept = 0;
  AS_ONE_BLOCK
  for (int I = 0; I < Count; ++I)
    if (In[I].Left && In[I].Left->Key > 0) {
      struct Node Copy = In[I];
      Out[Kept++] = Copy;
    }
  return Kept;
}

int unquote(const char *Text, char *Out) {
  enum { Outside, Inside, Escaped } State = Outside;
  int Length = 0;
  AS_ONE_BLOCK
  for (; *Text; ++Text)
    switch (State) {
    case Outside:
      State = *Text == '"' ? Inside : Outside;
      break;
    case Inside:
      if (*Text == '\\' || *Text == '"') {
        State = *Text == '"' ? Outside : Escaped;
        continue;
      }
      // Falls through.
    case Escaped:
      Out[Length++] = *Text;
      State = Inside;
    }
  return Length;
}
