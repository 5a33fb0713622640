//! Safe bindings for `llvm-c/Tags.h` and `llvm-c/OrcTags.h`.
//!
//! They take the pointers of any release of llvm-sys or inkwell, each by one `unsafe` constructor.
//! The crate links nothing: your build script does, with `throughline-config`.

// So a program needs only the libraries whose functions it uses, in any order.
#![warn(clippy::missing_inline_in_public_items)]

mod ffi;
mod ir;
mod jit;

use std::ffi::CStr;
use std::fmt;

pub use ir::{Instruction, Module, Node, Policies};
pub use jit::{Class, JitTags, Operand, Operands, Scope, Tag, TagList};

/// LLVM's message. The call has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub String);

pub type Result<T> = std::result::Result<T, Error>;

/// An operand of a tag's node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Literal<'a> {
    String(&'a str),
    Integer(i64),
}

/// The `LLVM_TAGS_API_VERSION` of the library that is linked. [`JitTags`] needs 3.
#[inline]
pub fn api_version() -> u32 {
    ffi::LLVMGetTagsAPIVersion()
}

/// # Safety
/// `error` must be null, or an error that nothing has consumed.
#[inline]
unsafe fn check(error: ffi::Ref) -> Result<()> {
    if error.is_null() {
        return Ok(());
    }
    unsafe {
        let message = ffi::LLVMGetErrorMessage(error);
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        ffi::LLVMDisposeErrorMessage(message);
        Err(Error(text))
    }
}

/// # Safety
/// Unless `length` is 0, that many items must live at `start` for `'a`.
#[inline]
unsafe fn slice<'a, T>(start: *const T, length: usize) -> &'a [T] {
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } }
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl<'a> From<&'a str> for Literal<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::String(text)
    }
}

impl From<i64> for Literal<'_> {
    #[inline]
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}
