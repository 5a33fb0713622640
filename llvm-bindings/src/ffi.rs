//! The declarations of the two headers, and the few of `Core.h` and `Error.h` that go with them.

use std::ffi::{c_char, c_int, c_uint, c_void};

pub type Ref = *mut c_void;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Tag {
    pub start: usize,
    pub size: usize,
    pub class: c_uint,
    pub kind: *const c_char,
    pub table: *const u8,
    pub node: *const u8,
    pub header: usize,
}

#[repr(C)]
pub struct Operand {
    pub sort: c_uint,
    pub integer: i64,
    pub float: f64,
    pub text: *const u8,
    pub length: usize,
    pub node: *const u8,
}

impl Operand {
    pub const NULL: c_uint = 0;
    pub const STRING: c_uint = 1;
    pub const NODE: c_uint = 2;
    pub const INTEGER: c_uint = 3;
    pub const WIDE_INTEGER: c_uint = 4;
    pub const FLOAT: c_uint = 5;
    pub const SYMBOL: c_uint = 6;

    pub const EMPTY: Self = Self {
        sort: Self::NULL,
        integer: 0,
        float: 0.0,
        text: std::ptr::null(),
        length: 0,
        node: std::ptr::null(),
    };
}

pub type GetTags = unsafe extern "C" fn(Ref, *const u8, usize, *mut Ref, usize) -> usize;

unsafe extern "C" {
    pub fn LLVMGetErrorMessage(error: Ref) -> *mut c_char;
    pub fn LLVMDisposeErrorMessage(message: *mut c_char);

    pub fn LLVMTypeOf(value: Ref) -> Ref;
    pub fn LLVMGetTypeContext(of: Ref) -> Ref;
    pub fn LLVMInt64TypeInContext(context: Ref) -> Ref;
    pub fn LLVMGetIntTypeWidth(of: Ref) -> c_uint;
    pub fn LLVMConstInt(of: Ref, number: u64, is_signed: c_int) -> Ref;
    pub fn LLVMIsAConstantInt(value: Ref) -> Ref;
    pub fn LLVMConstIntGetSExtValue(constant: Ref) -> i64;
    pub fn LLVMValueAsMetadata(value: Ref) -> Ref;
    pub fn LLVMMetadataAsValue(context: Ref, metadata: Ref) -> Ref;
    pub fn LLVMMDStringInContext2(context: Ref, text: *const u8, length: usize) -> Ref;
    pub fn LLVMGetMDString(value: Ref, length: *mut c_uint) -> *const u8;
    pub fn LLVMMDNodeInContext2(context: Ref, operands: *const Ref, count: usize) -> Ref;
    pub fn LLVMGetMDNodeNumOperands(node: Ref) -> c_uint;
    pub fn LLVMGetMDNodeOperands(node: Ref, operands: *mut Ref);

    pub safe fn LLVMGetTagsAPIVersion() -> c_uint;
    pub fn LLVMAddCarriedKind(module: Ref, kind: *const u8, length: usize, bits: c_uint) -> Ref;
    pub fn LLVMGetCarriedKind(
        module: Ref,
        index: usize,
        length: *mut usize,
        bits: *mut c_uint,
    ) -> *const u8;
    pub fn LLVMAddTag(instruction: Ref, kind: *const u8, length: usize, node: Ref) -> Ref;
    pub fn LLVMGetTags(of: Ref, kind: *const u8, length: usize, to: *mut Ref, room: usize)
    -> usize;
    pub fn LLVMDropTags(instruction: Ref, kind: *const u8, length: usize);
    pub fn LLVMAddLoopTag(
        latches: *const Ref,
        count: usize,
        kind: *const u8,
        length: usize,
        node: Ref,
    ) -> Ref;
    pub fn LLVMGetLoopTags(
        latch: Ref,
        kind: *const u8,
        length: usize,
        to: *mut Ref,
        room: usize,
    ) -> usize;

    pub fn LLVMOrcCreateTags(result: *mut Ref, layer: Ref) -> Ref;
    pub fn LLVMOrcDisposeTags(tags: Ref);
    pub fn LLVMOrcTagsAt(tags: Ref, scope: c_uint, address: u64) -> Ref;
    pub fn LLVMOrcTagsOfCall(tags: Ref, return_address: u64) -> Ref;
    pub fn LLVMOrcFindTags(
        tags: Ref,
        scope: c_uint,
        kind: *const u8,
        length: usize,
        operands: *const Operand,
        count: usize,
    ) -> Ref;
    pub fn LLVMOrcGetTags(list: Ref, count: *mut usize) -> *const Tag;
    pub fn LLVMOrcDisposeTagList(list: Ref);
    pub fn LLVMOrcGetTagOperand(tag: *const Tag, index: usize, operand: *mut Operand) -> c_int;
}
