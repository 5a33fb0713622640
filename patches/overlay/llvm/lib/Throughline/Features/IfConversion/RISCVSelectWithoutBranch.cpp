//===- RISCVSelectWithoutBranch.cpp - Selects in a converted loop ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RISCVSubtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Throughline/Features/IfConversion/RISCVHooks.h"

using namespace llvm;

namespace {

/// Does the work of a select pseudo with the base instruction set.
class SelectExpander {
  MachineInstr &At;
  MachineBasicBlock &MBB = *At.getParent();
  MachineFunction &MF = *MBB.getParent();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();

  Register Result = At.getOperand(0).getReg();
  Register IfTrue = At.getOperand(4).getReg();
  Register IfFalse = At.getOperand(5).getReg();

  /// Its result is a new integer register.
  MachineInstrBuilder emit(unsigned Opcode) {
    return BuildMI(MBB, At, MIMetadata(At), TII.get(Opcode),
                   MRI.createVirtualRegister(&RISCV::GPRRegClass));
  }
  Register emit(unsigned Opcode, Register A, Register B) {
    return emit(Opcode).addReg(A).addReg(B).getReg(0);
  }
  Register compare();
  Register chooseByMask(Register Flag);
  Register chooseThroughStack(Register Flag);

public:
  explicit SelectExpander(MachineInstr &At) : At(At) {}

  void run() {
    Register Flag = compare();
    Register Chosen = At.getOpcode() == RISCV::Select_GPR_Using_CC_GPR
                          ? chooseByMask(Flag)
                          : chooseThroughStack(Flag);
    BuildMI(MBB, At, MIMetadata(At), TII.get(RISCV::COPY), Result)
        .addReg(Chosen);
    At.eraseFromParent();
  }
};

} // namespace

/// 1 or 0. Where only the opposite can be computed, the values change places.
Register SelectExpander::compare() {
  using namespace RISCVCC;
  Register Left = At.getOperand(1).getReg(), Right = At.getOperand(2).getReg();
  int64_t Condition = At.getOperand(3).getImm();
  if (Condition == COND_EQ || Condition == COND_GE || Condition == COND_GEU)
    std::swap(IfTrue, IfFalse);
  if (Condition == COND_EQ || Condition == COND_NE)
    return emit(RISCV::SLTU, RISCV::X0, emit(RISCV::XOR, Left, Right));
  bool IsSigned = Condition == COND_LT || Condition == COND_GE;
  return emit(IsSigned ? RISCV::SLT : RISCV::SLTU, Left, Right);
}

/// It reads each value once, since one may be undefined.
Register SelectExpander::chooseByMask(Register Flag) {
  Register Mask = emit(RISCV::SUB, RISCV::X0, Flag);
  Register Opposite = emit(RISCV::ADDI).addReg(Flag).addImm(-1).getReg(0);
  Register True = emit(RISCV::AND, IfTrue, Mask);
  return emit(RISCV::OR, True, emit(RISCV::AND, IfFalse, Opposite));
}

/// Stores both values side by side, and loads the one that the flag indexes.
Register SelectExpander::chooseThroughStack(Register Flag) {
  constexpr unsigned Stride = 8, BaseOperand = 1, OffsetOperand = 2;
  const TargetRegisterClass *Class = MRI.getRegClass(Result);
  int Slot = MF.getFrameInfo().CreateStackObject(2 * Stride, Align(Stride),
                                                 /*isSpillSlot=*/false);
  for (auto [Index, Value] : enumerate(std::array{IfFalse, IfTrue})) {
    TII.storeRegToStackSlot(MBB, At, Value, /*isKill=*/false, Slot, Class,
                            Register());
    At.getPrevNode()->getOperand(OffsetOperand).setImm(Index * Stride);
  }
  Register Start = emit(RISCV::ADDI).addFrameIndex(Slot).addImm(0).getReg(0);
  Register Offset =
      emit(RISCV::SLLI).addReg(Flag).addImm(Log2_32(Stride)).getReg(0);
  Register Address = emit(RISCV::ADD, Start, Offset);

  Register Chosen = MRI.createVirtualRegister(Class);
  TII.loadRegFromStackSlot(MBB, At, Chosen, Slot, Class, Register());
  At.getPrevNode()
      ->getOperand(BaseOperand)
      .ChangeToRegister(Address, /*isDef=*/false);
  return Chosen;
}

bool llvm::expandRISCVSelectWithoutBranch(MachineInstr &Select) {
  // Some vendors' extensions compare with a constant, in ways of their own.
  if (!Select.getOperand(2).isReg())
    return false;
  SelectExpander(Select).run();
  return true;
}
