// Prints the tags of two folded functions, as the program finds them itself.

#include "llvm-c/TagLookup.h"
#include <stdio.h>

void same_2(void), bare_2(void), same_1(void), bare_1(void);

static void list(void (*Function)(void), size_t Stores) {
  const size_t StoreSize = 10;
  for (size_t Store = 0; Store != Stores; ++Store) {
    LLVMTag Tags[4];
    size_t Count =
        LLVMTagsAt((const char *)Function + Store * StoreSize, Tags, 4);
    printf("store:");
    for (size_t Index = 0; Index != Count; ++Index) {
      const char *Text = LLVMTagGetString(&Tags[Index], 0);
      int64_t Number;
      if (LLVMTagGetInteger(&Tags[Index], 0, &Number))
        printf(" %s=%d", Tags[Index].Kind, (int)Number);
      else
        printf(" %s=%s", Tags[Index].Kind, Text);
    }
    puts("");
  }
}

int main(void) {
  same_1();
  bare_1();
  list(same_2, 4);
  list(bare_2, 1);
}
