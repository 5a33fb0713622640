// Runs the scenario that its first argument names on the module in its second.

#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"
#include "llvm-c/Tags.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME(Text) Text, sizeof(Text) - 1

typedef size_t Getter(LLVMValueRef, const char *, size_t, LLVMMetadataRef *,
                      size_t);

static LLVMContextRef Context;
static LLVMModuleRef Module;

static void report(LLVMErrorRef Error) {
  if (!Error)
    return;
  char *Message = LLVMGetErrorMessage(Error);
  printf("refused: %s\n", Message);
  LLVMDisposeErrorMessage(Message);
}

static LLVMMetadataRef string(const char *Text) {
  return LLVMMDStringInContext2(Context, Text, strlen(Text));
}

static LLVMMetadataRef node(const char *Text) {
  LLVMMetadataRef Operand = string(Text);
  return LLVMMDNodeInContext2(Context, &Operand, 1);
}

static LLVMValueRef instruction(const char *Function, unsigned Index) {
  LLVMValueRef F = LLVMGetNamedFunction(Module, Function);
  for (LLVMBasicBlockRef Block = LLVMGetFirstBasicBlock(F); Block;
       Block = LLVMGetNextBasicBlock(Block))
    for (LLVMValueRef I = LLVMGetFirstInstruction(Block); I;
         I = LLVMGetNextInstruction(I))
      if (Index-- == 0)
        return I;
  abort();
}

static void show(Getter *Get, LLVMValueRef I, const char *Kind, size_t Room) {
  LLVMMetadataRef Nodes[8] = {0};
  printf("%zu of %s:", Get(I, Kind, strlen(Kind), Room ? Nodes : NULL, Room),
         Kind);
  for (LLVMMetadataRef *Node = Nodes; *Node; ++Node) {
    LLVMValueRef Operand;
    LLVMGetMDNodeOperands(LLVMMetadataAsValue(Context, *Node), &Operand);
    char *Text = LLVMPrintValueToString(Operand);
    printf(" %s", Text);
    LLVMDisposeMessage(Text);
  }
  puts("");
}

static void chooseKinds(void) {
  report(LLVMAddCarriedKind(Module, "my.tag, and more", 6,
                            LLVMCarryPolicyDefault));
  report(LLVMAddCarriedKind(Module, NAME("checked"), LLVMCarryPolicyAll));
  report(LLVMAddCarriedKind(Module, NAME("checked"), LLVMCarryPolicyAll));
}

static void attach(void) {
  chooseKinds();
  LLVMValueRef Load = instruction("bump", 0), Store = instruction("bump", 2);
  LLVMValueRef Number = LLVMConstInt(LLVMInt32TypeInContext(Context), 7, 0);
  report(LLVMAddTag(Load, NAME("my.tag"), node("one")));
  report(LLVMAddTag(Load, NAME("my.tag"), string("two")));
  report(LLVMAddTag(Load, NAME("my.tag"), string("one")));
  report(LLVMAddTag(Load, NAME("checked"), node("bounds")));
  report(LLVMAddTag(Store, NAME("checked"), node("bounds")));
  report(LLVMAddTag(Store, NAME("my.tag"), LLVMValueAsMetadata(Number)));
  LLVMDropTags(instruction("bump", 1), NAME("my.tag"));
}

static void tagLoop(void) {
  LLVMValueRef Latches[] = {instruction("spin", 1), instruction("spin", 2)};
  report(LLVMAddLoopTag(Latches, 2, NAME("my.tag"), node("hot")));
  report(LLVMAddLoopTag(Latches, 2, NAME("my.tag"), string("hot")));
  report(LLVMAddLoopTag(Latches, 2, NAME("other"), node("spin")));
}

static void readBack(void) {
  printf("version %s\n",
         LLVMGetTagsAPIVersion() == LLVM_TAGS_API_VERSION ? "same" : "differs");
  chooseKinds();
  size_t Size;
  LLVMCarryPolicy Policy;
  const char *Kind;
  for (size_t I = 0; (Kind = LLVMGetCarriedKind(Module, I, &Size, &Policy));
       ++I)
    printf("kind %.*s, all: %d\n", (int)Size, Kind,
           Policy == LLVMCarryPolicyAll);
  LLVMValueRef Add = instruction("bump", 1);
  show(LLVMGetTags, Add, "my.tag", 7);
  show(LLVMGetTags, Add, "my.tag", 1);
  show(LLVMGetTags, Add, "my.tag", 0);
  show(LLVMGetTags, Add, "unknown", 7);
  show(LLVMGetTags, LLVMGetOperand(Add, 1), "my.tag", 7);
  tagLoop();
  show(LLVMGetLoopTags, instruction("spin", 2), "my.tag", 7);
  show(LLVMGetLoopTags, instruction("spin", 0), "my.tag", 7);
}

static void misuse(void) {
  LLVMValueRef Load = instruction("bump", 0), Return = instruction("bump", 3);
  LLVMValueRef Folded = LLVMConstInt(LLVMInt32TypeInContext(Context), 7, 0);
  LLVMValueRef Unrelated[] = {instruction("spin", 0), instruction("spin", 1)};
  report(LLVMAddCarriedKind(Module, NAME(""), LLVMCarryPolicyDefault));
  report(LLVMAddCarriedKind(Module, NAME("my.tag"), LLVMCarryPolicyAll));
  report(LLVMAddTag(Load, NAME(""), node("x")));
  report(LLVMAddTag(Folded, NAME("my.tag"), node("x")));
  report(LLVMAddTag(Load, NAME("my.tag"), NULL));
  report(LLVMAddTag(Load, NAME("my.tag"), LLVMValueAsMetadata(Load)));
  report(LLVMAddTag(Load, NAME("dbg"), node("x")));
  report(LLVMAddLoopTag(NULL, 0, NAME("my.tag"), node("x")));
  report(LLVMAddLoopTag(&Load, 1, NAME("my.tag"), node("x")));
  report(LLVMAddLoopTag(&Return, 1, NAME("my.tag"), node("x")));
  report(LLVMAddLoopTag(Unrelated, 2, NAME("my.tag"), node("x")));
}

int main(int Count, char **Arguments) {
  Context = LLVMContextCreate();
  LLVMMemoryBufferRef Input;
  char *Message;
  if (Count != 3 ||
      LLVMCreateMemoryBufferWithContentsOfFile(Arguments[2], &Input,
                                               &Message) ||
      LLVMParseIRInContext(Context, Input, &Module, &Message))
    return 1;
  if (!strcmp(Arguments[1], "attach"))
    attach();
  if (!strcmp(Arguments[1], "loop"))
    tagLoop();
  if (!strcmp(Arguments[1], "read"))
    readBack();
  if (!strcmp(Arguments[1], "misuse"))
    misuse();
  fputs(LLVMPrintModuleToString(Module), stdout);
  return 0;
}
