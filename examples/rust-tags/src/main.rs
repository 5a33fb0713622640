//! Builds a function, tags it, emits an object and reads the tags back.
//! Usage: `rust-tags [OBJECT-TO-WRITE]`

use std::ffi::{CStr, c_char};
use std::io::{Write, stdout};
use std::ptr::null_mut;

use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::target::*;
use llvm_sys::target_machine::*;
use llvm_tags::TagFile;
use throughline_llvm::{Instruction, Module, Policies};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TRIPLE: &CStr = c"x86_64-unknown-linux-gnu";

fn main() -> Result<()> {
    // SAFETY: the module is used only while its context lives.
    let object = unsafe {
        let context = LLVMContextCreate();
        let module = LLVMModuleCreateWithNameInContext(c"example".as_ptr(), context);
        let object = define_bump(module).and_then(|()| emit(module));
        LLVMContextDispose(context);
        object?
    };
    for record in TagFile::parse(&object)?.records() {
        let classes = Vec::from_iter(record.classes().map(|class| class.name())).join(",");
        let place = format!("{}+{:#x}", record.function(), record.address());
        for tag in record.tags() {
            writeln!(stdout(), "{place} {classes} {} {}", tag.kind(), tag.value()?)?;
        }
    }
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, object)?;
    }
    Ok(())
}

/// `void bump(int *counter, int step, void notify()) { *counter += step; notify(); }`
unsafe fn define_bump(module: LLVMModuleRef) -> Result<()> {
    unsafe {
        let context = LLVMGetModuleContext(module);
        let (void, int) = (LLVMVoidTypeInContext(context), LLVMInt32TypeInContext(context));
        let pointer = LLVMPointerTypeInContext(context, 0);
        let signature = LLVMFunctionType(void, [pointer, int, pointer].as_mut_ptr(), 3, 0);
        let function = LLVMAddFunction(module, c"bump".as_ptr(), signature);
        let [counter, step, notify] = [0, 1, 2].map(|index| LLVMGetParam(function, index));

        let (builder, unnamed) = (LLVMCreateBuilderInContext(context), c"".as_ptr());
        let entry = LLVMAppendBasicBlockInContext(context, function, unnamed);
        LLVMPositionBuilderAtEnd(builder, entry);
        let load = LLVMBuildLoad2(builder, int, counter, unnamed);
        let store = LLVMBuildStore(builder, LLVMBuildAdd(builder, load, step, unnamed), counter);
        let callback = LLVMFunctionType(void, null_mut(), 0, 0);
        let call = LLVMBuildCall2(builder, callback, notify, null_mut(), 0, unnamed);
        LLVMBuildRetVoid(builder);
        LLVMDisposeBuilder(builder);

        let [load, store, call] = [load, store, call].map(|it| Instruction::from_raw(it));
        tag(Module::from_raw(module), load, store, call)
    }
}

fn tag(module: Module, load: Instruction, store: Instruction, call: Instruction) -> Result<()> {
    module.carry("my.tag", Policies::DEFAULT)?;
    load.add_tag("my.tag", &["read".into()])?;
    store.add_tag("my.tag", &["write".into()])?;
    call.add_tag("my.tag", &["callback".into()])?;
    call.add_tag("my.tag", &["untrusted".into()])?;

    // The load and the store become one instruction, which keeps only the claim of both.
    module.carry("checked", Policies::ALL)?;
    load.add_tag("checked", &["bounds".into()])?;
    store.add_tag("checked", &["bounds".into()])?;
    store.add_tag("checked", &["writable".into()])?;
    Ok(())
}

unsafe fn emit(module: LLVMModuleRef) -> Result<Vec<u8>> {
    unsafe {
        LLVMInitializeX86TargetInfo();
        LLVMInitializeX86Target();
        LLVMInitializeX86TargetMC();
        LLVMInitializeX86AsmPrinter();
        LLVMSetTarget(module, TRIPLE.as_ptr());
        let on_failure = LLVMVerifierFailureAction::LLVMReturnStatusAction;
        check(|message| LLVMVerifyModule(module, on_failure, message))?;

        let (mut target, mut buffer) = (null_mut(), null_mut());
        check(|message| LLVMGetTargetFromTriple(TRIPLE.as_ptr(), &mut target, message))?;
        let machine = LLVMCreateTargetMachine(
            target,
            TRIPLE.as_ptr(),
            c"x86-64".as_ptr(),
            c"".as_ptr(),
            LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
            LLVMRelocMode::LLVMRelocPIC,
            LLVMCodeModel::LLVMCodeModelDefault,
        );
        let format = LLVMCodeGenFileType::LLVMObjectFile;
        let emitted = check(|message| {
            LLVMTargetMachineEmitToMemoryBuffer(machine, module, format, message, &mut buffer)
        });
        LLVMDisposeTargetMachine(machine);
        emitted?;

        let start = LLVMGetBufferStart(buffer).cast();
        let object = std::slice::from_raw_parts(start, LLVMGetBufferSize(buffer)).to_vec();
        LLVMDisposeMemoryBuffer(buffer);
        Ok(object)
    }
}

/// For the functions that return true on failure, and leave a message.
unsafe fn check(call: impl FnOnce(*mut *mut c_char) -> LLVMBool) -> Result<()> {
    let mut message = null_mut();
    let failed = call(&mut message) != 0;
    unsafe {
        let text = failed.then(|| CStr::from_ptr(message).to_string_lossy().into_owned());
        LLVMDisposeMessage(message);
        text.map_or(Ok(()), |text| Err(text.into()))
    }
}
