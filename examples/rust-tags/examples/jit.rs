//! Tags a loop and its call, compiles them with ORC, and looks both up.

use std::error::Error;
use std::ffi::CStr;
use std::ptr::null_mut;

use llvm_sys::core::*;
use llvm_sys::error::{LLVMErrorRef, LLVMGetErrorMessage};
use llvm_sys::ir_reader::LLVMParseIRInContext2;
use llvm_sys::orc2::lljit::*;
use llvm_sys::orc2::*;
use llvm_sys::prelude::LLVMModuleRef;
use llvm_sys::target::*;
use throughline_llvm::{Class, Instruction, JitTags, Module, Operand, Policies, Scope, TagList};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SOURCE: &CStr = c"
define void @repeat(ptr %again) {
  br label %loop
loop:
  %goes_on = call i1 %again()
  br i1 %goes_on, label %loop, label %exit
exit:
  ret void
}";

fn main() -> Result<()> {
    // SAFETY: each handle is used only while it lives, and the JIT takes over the module.
    let (tags, code) = unsafe {
        LLVMInitializeX86TargetInfo();
        LLVMInitializeX86Target();
        LLVMInitializeX86TargetMC();
        LLVMInitializeX86AsmPrinter();
        let (context, mut module, mut jit) = (LLVMContextCreate(), null_mut(), null_mut());
        let (text, length) = (SOURCE.as_ptr(), SOURCE.count_bytes());
        let text = LLVMCreateMemoryBufferWithMemoryRange(text, length, c"guest".as_ptr(), 1);
        assert_eq!(LLVMParseIRInContext2(context, text, &mut module, null_mut()), 0);
        tag(module)?;

        check(LLVMOrcCreateLLJIT(&mut jit, null_mut()))?;
        let tags = JitTags::attach(LLVMOrcLLJITGetObjLinkingLayer(jit))?;
        let code = LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(jit));
        let context = LLVMOrcCreateNewThreadSafeContextFromLLVMContext(context);
        let module = LLVMOrcCreateNewThreadSafeModule(module, context);
        check(LLVMOrcLLJITAddLLVMIRModuleWithRT(jit, code, module))?;
        check(LLVMOrcLLJITLookup(jit, &mut 0, c"repeat".as_ptr()))?;
        (tags, code)
    };

    let found = tags.find(Scope::Instruction, "guest", &["line".into(), 7.into()]);
    let call = found.iter().find(|tag| tag.is(Class::Call)).ok_or("the call has no tag")?;
    let return_address = call.addresses().end;
    show("the call", tags.of_call(return_address));
    show("its loop", tags.at(Scope::Loop, return_address));
    // SAFETY: none of the code runs.
    unsafe { check(LLVMOrcResourceTrackerRemove(code))? };
    show("once removed", tags.of_call(return_address));
    Ok(())
}

/// # Safety
/// `module` must be that of `SOURCE`.
unsafe fn tag(module: LLVMModuleRef) -> Result<()> {
    let (module, call, latch) = unsafe {
        let body = LLVMGetNextBasicBlock(LLVMGetFirstBasicBlock(LLVMGetFirstFunction(module)));
        let [call, latch] = [LLVMGetFirstInstruction(body), LLVMGetLastInstruction(body)];
        (Module::from_raw(module), Instruction::from_raw(call), Instruction::from_raw(latch))
    };
    module.carry("guest", Policies::INLINE | Policies::VALUE)?;
    assert!(module.carry("guest", Policies::ALL).is_err());
    assert_eq!(module.carried_kinds(), [("guest".into(), Policies::INLINE | Policies::VALUE)]);

    call.add_tag("guest", &["a draft".into()])?;
    call.drop_tags("guest");
    call.add_tag("guest", &["line".into(), 7.into()])?;
    assert_eq!(call.tags("guest")[0].operands(), [Some("line".into()), Some(7.into())]);

    let lines = latch.node(&["lines".into(), 6.into(), 8.into()]);
    Instruction::add_loop_tag(&[latch], "guest", lines)?;
    assert_eq!(latch.loop_tags("guest"), [lines]);
    Ok(())
}

fn show(question: &str, answer: TagList) {
    print!("{question}:");
    for operand in answer.iter().flat_map(|tag| tag.operands()) {
        match operand {
            Operand::String(text) => print!(" {text}"),
            Operand::Integer(number) => print!(" {number}"),
            _ => print!(" ..."),
        }
    }
    println!();
}

unsafe fn check(error: LLVMErrorRef) -> Result<()> {
    match error.is_null() {
        true => Ok(()),
        false => {
            Err(unsafe { CStr::from_ptr(LLVMGetErrorMessage(error)) }.to_string_lossy().into())
        }
    }
}
