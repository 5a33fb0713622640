/* Compiles the file that it is given, runs it, and asks for its tags. */

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/OrcTags.h>
#include <llvm-c/Target.h>
#include <stdio.h>
#include <stdlib.h>

static LLVMOrcTagsRef Tags;

static void check(LLVMErrorRef Error) {
  if (Error) {
    puts(LLVMGetErrorMessage(Error));
    exit(1);
  }
}

static void print(const char *Question, LLVMOrcTagListRef List) {
  size_t Count;
  const LLVMTag *Tag = LLVMOrcGetTags(List, &Count);
  printf("%s:", Question);
  for (; Count; --Count, ++Tag)
    printf(" %s %s", Tag->Kind, LLVMTagGetString(Tag, 0));
  puts("");
  LLVMOrcDisposeTagList(List);
}

static void callback(void) {
  uintptr_t Caller = (uintptr_t)__builtin_return_address(0);
  print("the caller", LLVMOrcTagsOfCall(Tags, Caller));
  print("its function", LLVMOrcTagsAt(Tags, LLVMTagScopeFunction, Caller));
}

int main(int Count, char **Arguments) {
  LLVMContextRef Context = LLVMContextCreate();
  LLVMMemoryBufferRef Text;
  LLVMModuleRef Module;
  char *Message;
  if (Count != 2 ||
      LLVMCreateMemoryBufferWithContentsOfFile(Arguments[1], &Text, &Message) ||
      LLVMParseIRInContext2(Context, Text, &Module, &Message))
    return 1;

  LLVMOrcLLJITRef JIT;
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  check(LLVMOrcCreateLLJIT(&JIT, NULL));
  check(LLVMOrcCreateTags(&Tags, LLVMOrcLLJITGetObjLinkingLayer(JIT)));
  LLVMOrcResourceTrackerRef Code =
      LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(JIT));
  check(LLVMOrcLLJITAddLLVMIRModuleWithRT(
      JIT, Code,
      LLVMOrcCreateNewThreadSafeModule(
          Module, LLVMOrcCreateNewThreadSafeContextFromLLVMContext(Context))));
  LLVMOrcExecutorAddress Run;
  check(LLVMOrcLLJITLookup(JIT, &Run, "run"));
  ((void (*)(void (*)(void)))Run)(callback);

  LLVMTagOperand Second = {LLVMTagOperandString, .Text = "second", .Length = 6};
  print("by value",
        LLVMOrcFindTags(Tags, LLVMTagScopeInstruction, "k", 1, &Second, 1));
  check(LLVMOrcResourceTrackerRemove(Code));
  print("removed",
        LLVMOrcFindTags(Tags, LLVMTagScopeInstruction, "k", 1, NULL, 0));
  LLVMOrcReleaseResourceTracker(Code);
  check(LLVMOrcDisposeLLJIT(JIT));
  LLVMOrcDisposeTags(Tags);
  return 0;
}
