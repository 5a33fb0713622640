//! The part of `llvm-c/Tags.h` that this example uses, in the types of llvm-sys.

use std::ffi::{CStr, c_char};

use llvm_sys::core::{LLVMGetTypeContext, LLVMMDStringInContext2, LLVMTypeOf};
use llvm_sys::error::{LLVMDisposeErrorMessage, LLVMErrorRef, LLVMGetErrorMessage};
use llvm_sys::prelude::{LLVMMetadataRef, LLVMModuleRef, LLVMValueRef};

#[repr(C)]
pub enum Policy {
    Default,
    All,
}

unsafe extern "C" {
    fn LLVMAddCarriedKind(
        module: LLVMModuleRef,
        kind: *const c_char,
        kind_len: usize,
        policy: Policy,
    ) -> LLVMErrorRef;

    fn LLVMAddTag(
        instruction: LLVMValueRef,
        kind: *const c_char,
        kind_len: usize,
        node: LLVMMetadataRef,
    ) -> LLVMErrorRef;
}

/// # Safety
/// `module` must be alive.
pub unsafe fn carry(module: LLVMModuleRef, kind: &str, policy: Policy) -> Result<(), String> {
    unsafe { consume(LLVMAddCarriedKind(module, kind.as_ptr().cast(), kind.len(), policy)) }
}

/// # Safety
/// `instruction` must be alive.
pub unsafe fn add(instruction: LLVMValueRef, kind: &str, text: &str) -> Result<(), String> {
    unsafe {
        let context = LLVMGetTypeContext(LLVMTypeOf(instruction));
        let node = LLVMMDStringInContext2(context, text.as_ptr().cast(), text.len());
        consume(LLVMAddTag(instruction, kind.as_ptr().cast(), kind.len(), node))
    }
}

unsafe fn consume(error: LLVMErrorRef) -> Result<(), String> {
    if error.is_null() {
        return Ok(());
    }
    unsafe {
        let message = LLVMGetErrorMessage(error);
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeErrorMessage(message);
        Err(text)
    }
}
