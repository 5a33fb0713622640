#include "llvm-c/Tags.h"
#include <stdio.h>

int main(void) { printf("API %u\n", LLVMGetTagsAPIVersion()); }
