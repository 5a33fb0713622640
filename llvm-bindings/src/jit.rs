//! The tags of code that ORC compiled.
//!
//! Each call of LLVM here is sound since a handle owns what it points to, and a tag borrows that.

use std::borrow::Cow;
use std::ffi::CStr;
use std::marker::PhantomData;
use std::ops::Range;

use crate::ffi::{self, Ref};
use crate::{Literal, Result, check, slice};

/// What a tag is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Instruction,
    Loop,
    Function,
    Global,
}

/// What a machine instruction does. It may do several of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Call = 1,
    Load = 2,
    Store = 4,
    Branch = 8,
    Return = 16,
}

/// Code is here before a look-up of its symbols returns, and until it is removed.
#[derive(Debug)]
pub struct JitTags(Ref);

/// An answer, which outlives its code and the JIT.
#[derive(Debug)]
pub struct TagList(Ref);

// SAFETY: LLVM guards the one with a lock, and never changes the other.
unsafe impl Send for JitTags {}
unsafe impl Sync for JitTags {}
unsafe impl Send for TagList {}
unsafe impl Sync for TagList {}

#[derive(Clone, Copy)]
pub struct Tag<'a>(ffi::Tag, PhantomData<&'a TagList>);

/// Those of one node. A node may enclose itself, so they are read one level at a time.
#[derive(Clone)]
pub struct Operands<'a> {
    node: Tag<'a>,
    next: usize,
}

#[derive(Clone)]
pub enum Operand<'a> {
    Null,
    /// Bytes that are not UTF-8 are replaced, here and in the other texts.
    String(Cow<'a, str>),
    Node(Operands<'a>),
    Integer(i64),
    /// One that does not fit 64 signed bits, in decimal digits.
    WideInteger(Cow<'a, str>),
    Float(f64),
    Symbol(Cow<'a, str>),
    /// As IR prints it.
    Other(Cow<'a, str>),
}

impl JitTags {
    /// Records the tags of all that `layer` links from now on. Fails unless it uses JITLink and ELF.
    ///
    /// # Safety
    /// `layer` must be a live `LLVMOrcObjectLayerRef`. It need not outlive the result.
    #[inline]
    pub unsafe fn attach<T>(layer: *mut T) -> Result<Self> {
        let mut raw = std::ptr::null_mut();
        unsafe { check(ffi::LLVMOrcCreateTags(&mut raw, layer.cast())) }.map(|()| Self(raw))
    }

    /// The tags of what holds that byte. Loops come outermost first.
    #[inline]
    pub fn at(&self, scope: Scope, address: u64) -> TagList {
        TagList(unsafe { ffi::LLVMOrcTagsAt(self.0, scope as u32, address) })
    }

    #[inline]
    pub fn of_call(&self, return_address: u64) -> TagList {
        TagList(unsafe { ffi::LLVMOrcTagsOfCall(self.0, return_address) })
    }

    /// Each tag of `kind` whose node begins with `operands`, by address.
    #[inline]
    pub fn find(&self, scope: Scope, kind: &str, operands: &[Literal]) -> TagList {
        use ffi::Operand as Raw;
        let wanted = Vec::from_iter(operands.iter().map(|operand| match *operand {
            Literal::String(text) => {
                Raw { sort: Raw::STRING, text: text.as_ptr(), length: text.len(), ..Raw::EMPTY }
            }
            Literal::Integer(integer) => Raw { sort: Raw::INTEGER, integer, ..Raw::EMPTY },
        }));
        let (kind, length, count) = (kind.as_ptr(), kind.len(), wanted.len());
        TagList(unsafe {
            ffi::LLVMOrcFindTags(self.0, scope as u32, kind, length, wanted.as_ptr(), count)
        })
    }
}

impl Drop for JitTags {
    #[inline]
    fn drop(&mut self) {
        unsafe { ffi::LLVMOrcDisposeTags(self.0) }
    }
}

impl TagList {
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Tag<'_>> {
        let mut count = 0;
        let first = unsafe { ffi::LLVMOrcGetTags(self.0, &mut count) };
        unsafe { slice(first, count) }.iter().map(|&tag| Tag(tag, PhantomData))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.iter().len() == 0
    }
}

impl Drop for TagList {
    #[inline]
    fn drop(&mut self) {
        unsafe { ffi::LLVMOrcDisposeTagList(self.0) }
    }
}

impl<'a> Tag<'a> {
    #[inline]
    pub fn kind(self) -> Cow<'a, str> {
        unsafe { CStr::from_ptr(self.0.kind) }.to_string_lossy()
    }

    /// The instruction, the global, or an unbroken piece of the loop or the function.
    #[inline]
    pub fn addresses(self) -> Range<u64> {
        self.0.start as u64..(self.0.start + self.0.size) as u64
    }

    #[inline]
    pub fn is(self, class: Class) -> bool {
        self.0.class & class as u32 != 0
    }

    /// Where each turn of a loop starts, unless that is in another section.
    #[inline]
    pub fn header(self) -> Option<u64> {
        (self.0.header != 0).then_some(self.0.header as u64)
    }

    #[inline]
    pub fn operands(self) -> Operands<'a> {
        Operands { node: self, next: 0 }
    }
}

impl<'a> Iterator for Operands<'a> {
    type Item = Operand<'a>;

    #[inline]
    fn next(&mut self) -> Option<Operand<'a>> {
        use ffi::Operand as Raw;
        let mut raw = Raw::EMPTY;
        if unsafe { ffi::LLVMOrcGetTagOperand(&self.node.0, self.next, &mut raw) } == 0 {
            return None;
        }
        self.next += 1;
        let text = String::from_utf8_lossy(unsafe { slice(raw.text, raw.length) });
        Some(match raw.sort {
            Raw::NULL => Operand::Null,
            Raw::STRING => Operand::String(text),
            Raw::NODE => Operand::Node(
                Tag(ffi::Tag { node: raw.node, ..self.node.0 }, PhantomData).operands(),
            ),
            Raw::INTEGER => Operand::Integer(raw.integer),
            Raw::WIDE_INTEGER => Operand::WideInteger(text),
            Raw::FLOAT => Operand::Float(raw.float),
            Raw::SYMBOL => Operand::Symbol(text),
            _ => Operand::Other(text),
        })
    }
}
