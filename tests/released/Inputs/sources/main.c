#include "llvm-c/TagLookup.h"
#include <stdio.h>
#include <string.h>

void bump(int *counter, int step);
int total(const int *values, int count);
int notify(int value);

int report(int value) {
  LLVMTag Tags[4];
  size_t Count = LLVMTagsOfCall(__builtin_return_address(0), Tags, 4);
  for (size_t I = 0; I < Count && I < 4; I++)
    if (!strcmp(Tags[I].Kind, "step"))
      printf("called from step %s\n", LLVMTagGetString(&Tags[I], 0));
  return value;
}

int main(void) {
  int values[] = {1, 2, 3};
  bump(values, 1);
  printf("result %d\n", notify(total(values, 3)));
}
