//! Choosing kinds, and the tags of instructions and loops.
//!
//! Each call of LLVM here is sound by what the `from_raw` of its handles was promised.

use std::marker::PhantomData;
use std::ptr::null_mut;

use crate::ffi::{self, Ref};
use crate::{Error, Literal, Result, check, slice};

/// Where the tags of a kind go. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policies(u32);

impl Policies {
    pub const DEFAULT: Self = Self(0);
    /// A merged access has a tag only if each of its sources had it.
    pub const ALL: Self = Self(1);
    /// A call's tag passes to the code that is inlined for it.
    pub const INLINE: Self = Self(2);
    /// A tag is also on the spills, reloads and copies of its value.
    pub const VALUE: Self = Self(4);
    /// Calls stay apart unless their tags of this kind are equal.
    pub const NO_MERGE: Self = Self(8);
}

impl std::ops::BitOr for Policies {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Module<'a> {
    raw: Ref,
    lifetime: PhantomData<&'a ()>,
}

/// Any value. One that is no instruction, as when a builder folded it, has no tags and takes none.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    raw: Ref,
    context: Ref,
    lifetime: PhantomData<&'a ()>,
}

/// The value of a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node<'a> {
    raw: Ref,
    context: Ref,
    lifetime: PhantomData<&'a ()>,
}

impl<'a> Module<'a> {
    /// # Safety
    /// `module` must be an `LLVMModuleRef` that lives for `'a`, and no other thread may use its
    /// context meanwhile.
    #[inline]
    pub unsafe fn from_raw<T>(module: *mut T) -> Self {
        Self { raw: module.cast(), lifetime: PhantomData }
    }

    /// Makes the tags of `kind` reach machine code.
    #[inline]
    pub fn carry(self, kind: &str, policies: Policies) -> Result<()> {
        unsafe { check(ffi::LLVMAddCarriedKind(self.raw, kind.as_ptr(), kind.len(), policies.0)) }
    }

    #[inline]
    pub fn carried_kinds(self) -> Vec<(String, Policies)> {
        let kind_at = |index| {
            let (mut length, mut bits) = (0, 0);
            let name = unsafe { ffi::LLVMGetCarriedKind(self.raw, index, &mut length, &mut bits) };
            let name = (!name.is_null()).then(|| unsafe { slice(name, length) })?;
            Some((String::from_utf8_lossy(name).into_owned(), Policies(bits)))
        };
        (0..).map_while(kind_at).collect()
    }
}

impl<'a> Instruction<'a> {
    /// # Safety
    /// `value` must be an `LLVMValueRef` that lives for `'a`, and no other thread may use its
    /// context meanwhile.
    #[inline]
    pub unsafe fn from_raw<T>(value: *mut T) -> Self {
        let context = unsafe { ffi::LLVMGetTypeContext(ffi::LLVMTypeOf(value.cast())) };
        Self { raw: value.cast(), context, lifetime: PhantomData }
    }

    /// The tuple of these operands, in the instruction's context.
    #[inline]
    pub fn node(self, operands: &[Literal]) -> Node<'a> {
        let Self { context, lifetime, .. } = self;
        let operands = Vec::from_iter(operands.iter().map(|operand| match *operand {
            Literal::String(text) => unsafe {
                ffi::LLVMMDStringInContext2(context, text.as_ptr(), text.len())
            },
            Literal::Integer(number) => unsafe {
                let of = ffi::LLVMInt64TypeInContext(context);
                ffi::LLVMValueAsMetadata(ffi::LLVMConstInt(of, number.cast_unsigned(), 1))
            },
        }));
        let raw = unsafe { ffi::LLVMMDNodeInContext2(context, operands.as_ptr(), operands.len()) };
        Node { raw, context, lifetime }
    }

    /// Adds a tag beside those that it has.
    #[inline]
    pub fn add_tag(self, kind: &str, operands: &[Literal]) -> Result<()> {
        self.add_node(kind, self.node(operands))
    }

    #[inline]
    pub fn add_node(self, kind: &str, node: Node) -> Result<()> {
        node.belongs_with(&[self])?;
        unsafe { check(ffi::LLVMAddTag(self.raw, kind.as_ptr(), kind.len(), node.raw)) }
    }

    #[inline]
    pub fn tags(self, kind: &str) -> Vec<Node<'a>> {
        self.nodes(ffi::LLVMGetTags, kind)
    }

    #[inline]
    pub fn drop_tags(self, kind: &str) {
        unsafe { ffi::LLVMDropTags(self.raw, kind.as_ptr(), kind.len()) }
    }

    /// Tags the loop of `latches`, which are all the branches back to its header.
    #[inline]
    pub fn add_loop_tag(latches: &[Self], kind: &str, node: Node) -> Result<()> {
        node.belongs_with(latches)?;
        let raw = Vec::from_iter(latches.iter().map(|latch| latch.raw));
        let (kind, length) = (kind.as_ptr(), kind.len());
        unsafe { check(ffi::LLVMAddLoopTag(raw.as_ptr(), raw.len(), kind, length, node.raw)) }
    }

    /// Those of the loop that this branch closes.
    #[inline]
    pub fn loop_tags(self, kind: &str) -> Vec<Node<'a>> {
        self.nodes(ffi::LLVMGetLoopTags, kind)
    }

    #[inline]
    fn nodes(self, get: ffi::GetTags, kind: &str) -> Vec<Node<'a>> {
        let Self { raw, context, lifetime } = self;
        let fill = |nodes: &mut [Ref]| unsafe {
            get(raw, kind.as_ptr(), kind.len(), nodes.as_mut_ptr(), nodes.len())
        };
        let mut nodes = vec![null_mut(); fill(&mut [])];
        fill(&mut nodes);
        nodes.into_iter().map(|raw| Node { raw, context, lifetime }).collect()
    }
}

impl<'a> Node<'a> {
    /// # Safety
    /// `node` must be an `LLVMMetadataRef` of a node in the `LLVMContextRef` `context`. Both must
    /// live for `'a`, and no other thread may use the context meanwhile.
    #[inline]
    pub unsafe fn from_raw<C, T>(context: *mut C, node: *mut T) -> Self {
        Self { raw: node.cast(), context: context.cast(), lifetime: PhantomData }
    }

    /// Its `LLVMMetadataRef`.
    #[inline]
    pub fn as_raw<T>(self) -> *mut T {
        self.raw.cast()
    }

    /// With `None` for each that is neither UTF-8 text nor an integer of at most 64 bits.
    #[inline]
    pub fn operands(self) -> Vec<Option<Literal<'a>>> {
        let literal = |value: Ref| unsafe {
            if value.is_null() {
                return None;
            }
            if !ffi::LLVMIsAConstantInt(value).is_null() {
                let fits = ffi::LLVMGetIntTypeWidth(ffi::LLVMTypeOf(value)) <= 64;
                return fits.then(|| Literal::Integer(ffi::LLVMConstIntGetSExtValue(value)));
            }
            let mut length = 0;
            let text = Some(ffi::LLVMGetMDString(value, &mut length)).filter(|it| !it.is_null())?;
            str::from_utf8(slice(text, length as usize)).ok().map(Literal::String)
        };
        unsafe {
            let node = ffi::LLVMMetadataAsValue(self.context, self.raw);
            let mut values = vec![null_mut(); ffi::LLVMGetMDNodeNumOperands(node) as usize];
            ffi::LLVMGetMDNodeOperands(node, values.as_mut_ptr());
            values.into_iter().map(literal).collect()
        }
    }

    #[inline]
    fn belongs_with(self, holders: &[Instruction]) -> Result<()> {
        match holders.iter().all(|holder| holder.context == self.context) {
            true => Ok(()),
            false => Err(Error("the node and the instruction are of two contexts".to_owned())),
        }
    }
}
