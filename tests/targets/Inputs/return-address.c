#include "llvm-c/TagLookup.h"
#include <stdio.h>

#define APART __attribute__((noinline))

#pragma throughline tag("variable", "first")
static int First;
static int Untagged;
#pragma throughline tag("variable", "last")
static int Last;

static void print(const char *What, size_t Count, const LLVMTag *Tag) {
  printf("%s: %s\n", What, Count ? LLVMTagGetString(Tag, 0) : "none");
}

APART void report(void) {
  LLVMTag Tag;
  const char *Return = __builtin_return_address(0);
  print("call", LLVMTagsOfCall(Return, &Tag, 1), &Tag);
  print("loop", LLVMTagsInScope(LLVMTagScopeLoop, Return - 2, &Tag, 1), &Tag);
}

APART static void reportGlobal(const int *Global) {
  LLVMTag Tag;
  print("global", LLVMTagsInScope(LLVMTagScopeGlobal, Global, &Tag, 1), &Tag);
}

int main(int Count, char **Words) {
  (void)Words;
#pragma throughline tag("site", "one")
  report();
  // After a call, a Thumb address points one byte into the next instruction.
#pragma throughline tag("site", "two")
  report();
  report();
#pragma throughline tag("site", "repeated")
  for (int Turn = 0; Turn != Count; ++Turn)
    report();
  First = Untagged = Last = Count;
  reportGlobal(&First);
  reportGlobal(&Untagged);
  reportGlobal(&Last);
  return 0;
}
