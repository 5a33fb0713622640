#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Module.h"

extern "C" size_t countCarriedKinds() {
  llvm::LLVMContext Context;
  llvm::Module M("shim", Context);
  llvm::addCarriedKind(M, "my.tag");
  return llvm::getCarriedKinds(M).size();
}
