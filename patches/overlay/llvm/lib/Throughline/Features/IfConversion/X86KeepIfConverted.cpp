//===- X86KeepIfConverted.cpp - No new branches ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IfConversionRequest.h"
#include "X86InstrBuilder.h"
#include "X86Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/MachineTagScope.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Throughline/Features/IfConversion/Hooks.h"

using namespace llvm;

namespace {

/// Builds code in front of one instruction.
class Emitter {
protected:
  MachineInstr &At;
  MachineBasicBlock &MBB;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const X86Subtarget &ST;

public:
  explicit Emitter(MachineInstr &At)
      : At(At), MBB(*At.getParent()), MF(*MBB.getParent()),
        MRI(MF.getRegInfo()), ST(MF.getSubtarget<X86Subtarget>()) {}

  MachineInstrBuilder emit(unsigned Opcode, Register Result) {
    return BuildMI(MBB, At, MIMetadata(At), ST.getInstrInfo()->get(Opcode),
                   Result);
  }

  /// Returns a new register of the class, which the instruction defines.
  Register emit(unsigned Opcode, unsigned ClassID, ArrayRef<Register> Inputs,
                std::optional<int64_t> Immediate = std::nullopt) {
    Register Result = create(ClassID);
    MachineInstrBuilder New = emit(Opcode, Result);
    for (Register Input : Inputs)
      New.addReg(Input);
    if (Immediate)
      New.addImm(*Immediate);
    return Result;
  }

  Register create(unsigned ClassID) {
    return MRI.createVirtualRegister(
        ST.getRegisterInfo()->getRegClass(ClassID));
  }
};

/// Does the work of a CMOV pseudo, which would become a diamond. Nothing that
/// it builds writes EFLAGS, since the next instruction may read them too.
class SelectExpander : Emitter {
  Register Result = At.getOperand(0).getReg();
  Register IfFalse = At.getOperand(1).getReg();
  Register IfTrue = At.getOperand(2).getReg();
  int64_t Condition = At.getOperand(3).getImm();

  Register copy(unsigned ClassID, Register From) {
    return emit(X86::COPY, ClassID, From);
  }
  Register chooseConstant(int32_t WhenTrue);
  Register vectorMask();
  Register blend128();
  Register blend256();
  Register blend512();
  Register chooseByte();
  Register chooseThroughStack();
  Register choose();

public:
  using Emitter::Emitter;

  void run() {
    MachineRewriteScope Tags(At);
    Register Chosen = choose();
    emit(X86::COPY, Result).addReg(Chosen);
    At.eraseFromParent();
  }
};

} // namespace

/// Zero if the condition is false.
Register SelectExpander::chooseConstant(int32_t WhenTrue) {
  Register Zero = emit(X86::MOV32ri, X86::GR32RegClassID, {}, 0);
  Register Other = emit(X86::MOV32ri, X86::GR32RegClassID, {}, WhenTrue);
  return emit(X86::CMOV32rr, X86::GR32RegClassID, {Zero, Other}, Condition);
}

Register SelectExpander::vectorMask() {
  Register Low = emit(ST.hasAVX() ? X86::VMOVDI2PDIrr : X86::MOVDI2PDIrr,
                      X86::VR128RegClassID, chooseConstant(-1));
  return emit(ST.hasAVX() ? X86::VPSHUFDri : X86::PSHUFDri,
              X86::VR128RegClassID, Low, 0);
}

Register SelectExpander::blend128() {
  constexpr unsigned Class = X86::VR128RegClassID;
  Register Mask = vectorMask();
  Register False = copy(Class, IfFalse), True = copy(Class, IfTrue);
  if (ST.hasAVX())
    return emit(X86::VBLENDVPSrrr, Class, {False, True, Mask});
  return emit(X86::PORrr, Class,
              {emit(X86::PANDrr, Class, {True, Mask}),
               emit(X86::PANDNrr, Class, {Mask, False})});
}

Register SelectExpander::blend256() {
  constexpr unsigned Class = X86::VR256RegClassID;
  Register Half = vectorMask(), Low = create(Class);
  Register Undefined = emit(X86::IMPLICIT_DEF, Class, {});
  emit(X86::INSERT_SUBREG, Low)
      .addReg(Undefined)
      .addReg(Half)
      .addImm(X86::sub_xmm);
  Register Mask = emit(X86::VINSERTF128rri, Class, {Low, Half}, 1);
  return emit(X86::VBLENDVPSYrrr, Class,
              {copy(Class, IfFalse), copy(Class, IfTrue), Mask});
}

Register SelectExpander::blend512() {
  Register Mask = emit(X86::KMOVWkr, X86::VK16WMRegClassID, chooseConstant(-1));
  return emit(X86::VPBLENDMDZrrk, X86::VR512RegClassID,
              {Mask, IfFalse, IfTrue});
}

Register SelectExpander::chooseByte() {
  // In 32-bit mode, only these have a low byte.
  unsigned Class =
      ST.is64Bit() ? X86::GR32RegClassID : X86::GR32_ABCDRegClassID;
  Register Wide = emit(X86::CMOV32rr, Class,
                       {emit(X86::MOVZX32rr8, Class, IfFalse),
                        emit(X86::MOVZX32rr8, Class, IfTrue)},
                       Condition);
  Register Byte = create(X86::GR8RegClassID);
  emit(X86::COPY, Byte).addReg(Wide, {}, X86::sub_8bit);
  return Byte;
}

/// For any class of register, on any processor: stores both values side by
/// side, and loads the one that the condition indexes.
Register SelectExpander::chooseThroughStack() {
  const TargetInstrInfo &TII = *ST.getInstrInfo();
  const TargetRegisterInfo &TRI = *ST.getRegisterInfo();
  const TargetRegisterClass *Class = MRI.getRegClass(Result);
  constexpr unsigned Stride = 16;
  assert(TRI.getSpillSize(*Class) <= Stride && "wider values are blended");
  int Slot = MF.getFrameInfo().CreateStackObject(
      2 * Stride, TRI.getSpillAlign(*Class), /*isSpillSlot=*/false);

  for (auto [Index, Value] : enumerate(std::array{IfFalse, IfTrue})) {
    TII.storeRegToStackSlot(MBB, At, Value, /*isKill=*/false, Slot, Class,
                            Register());
    At.getPrevNode()->getOperand(X86::AddrDisp).setImm(Index * Stride);
  }

  Register Flag = emit(X86::SETCCr, X86::GR8RegClassID, {}, Condition);
  Register Index = emit(X86::MOVZX32rr8, X86::GR32_NOSPRegClassID, Flag);
  unsigned IndexClass = X86::GR32_NOSPRegClassID;
  if (ST.is64Bit()) {
    IndexClass = X86::GR64_NOSPRegClassID;
    Register Narrow = std::exchange(Index, create(IndexClass));
    carry::versions::beginWidening(emit(X86::SUBREG_TO_REG, Index))
        .addReg(Narrow)
        .addImm(X86::sub_32bit);
  }
  // An address scales its index by 8 at most.
  Register Doubled = create(IndexClass);
  addRegReg(emit(ST.is64Bit() ? X86::LEA64r : X86::LEA32r, Doubled), Index,
            false, X86::NoSubRegister, Index, false, X86::NoSubRegister);

  Register Chosen = MRI.createVirtualRegister(Class);
  TII.loadRegFromStackSlot(MBB, At, Chosen, Slot, Class, Register());
  MachineInstr &Load = *At.getPrevNode();
  Load.getOperand(1 + X86::AddrScaleAmt).setImm(Stride / 2);
  Load.getOperand(1 + X86::AddrIndexReg).setReg(Doubled);
  return Chosen;
}

Register SelectExpander::choose() {
  switch (At.getOpcode()) {
  case X86::CMOV_FR16:
  case X86::CMOV_FR16X:
  case X86::CMOV_FR32:
  case X86::CMOV_FR32X:
  case X86::CMOV_FR64:
  case X86::CMOV_FR64X:
  case X86::CMOV_VR128:
  case X86::CMOV_VR128X:
    return ST.hasSSE2() ? blend128() : chooseThroughStack();
  case X86::CMOV_VR256:
  case X86::CMOV_VR256X:
    return blend256();
  case X86::CMOV_VR512:
    return blend512();
  case X86::CMOV_GR8:
    return ST.canUseCMOV() ? chooseByte() : chooseThroughStack();
  default:
    return chooseThroughStack();
  }
}

static bool isSelectPseudo(const MachineInstr &MI, const TargetInstrInfo &TII) {
  return MI.usesCustomInsertionHook() &&
         TII.getName(MI.getOpcode()).starts_with("CMOV_");
}

/// A test of floating-point values for equality ends in `jne` and `jp`.
static void joinJumps(MachineBasicBlock &MBB) {
  auto First = MBB.getFirstTerminator();
  if (First == MBB.end() || First->getOpcode() != X86::JCC_1)
    return;
  auto Second = next_nodbg(First, MBB.end());
  if (Second == MBB.end() || Second->getOpcode() != X86::JCC_1 ||
      First->getOperand(0).getMBB() != Second->getOperand(0).getMBB())
    return;

  MachineTagScope Tags(*MBB.getParent(), First->getTags());
  Emitter Code(*First);
  auto IsTaken = [&](MachineInstr &Jump) {
    return Code.emit(X86::SETCCr, X86::GR8RegClassID, {},
                     Jump.getOperand(1).getImm());
  };
  Code.emit(X86::OR8rr, X86::GR8RegClassID,
            {IsTaken(*First), IsTaken(*Second)});
  Second->getOperand(1).setImm(X86::COND_NE);
  Second->addTags(First->getTags());
  First->eraseFromParent();
}

static void keepWhole(MachineBasicBlock &MBB) {
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  for (MachineInstr &MI : make_early_inc_range(MBB))
    if (isSelectPseudo(MI, TII))
      SelectExpander(MI).run();
  joinJumps(MBB);
  // Cmov conversion respects this flag, which the DAG does not keep, nor gives
  // to the selects that it makes itself.
  for (MachineInstr &MI : MBB)
    if (X86::getCondFromCMov(MI) != X86::COND_INVALID)
      MI.setFlag(MachineInstr::Unpredictable);
}

namespace {

struct X86KeepIfConverted : MachineFunctionPass {
  static inline char ID = 0;
  X86KeepIfConverted() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!mayAskForIfConversion(MF.getFunction()))
      return false;
    bool Changed = false;
    for (MachineBasicBlock &MBB : MF)
      if (isIfConverted(MBB)) {
        keepWhole(MBB);
        Changed = true;
      }
    return Changed;
  }
};

} // namespace

INITIALIZE_PASS(X86KeepIfConverted, "x86-keep-if-converted",
                "X86 Keep If-Converted Loops Whole", false, false)

FunctionPass *llvm::createX86KeepIfConvertedPass() {
  return new X86KeepIfConverted;
}
