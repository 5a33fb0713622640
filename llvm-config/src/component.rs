//! The names by which `llvm-config` knows parts of LLVM.

use std::borrow::Cow;
use std::fmt;

/// A library, or a group of them. Linking one links all that it needs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Component(Cow<'static, str>);

impl Component {
    pub const ALL: Self = Self::known("all");
    /// Every target that was built.
    pub const ALL_TARGETS: Self = Self::known("all-targets");
    /// Analyses, and the C API's verifier.
    pub const ANALYSIS: Self = Self::known("analysis");
    pub const BIT_READER: Self = Self::known("bitreader");
    pub const BIT_WRITER: Self = Self::known("bitwriter");
    pub const CODEGEN: Self = Self::known("codegen");
    /// IR, and the C API for tags.
    pub const CORE: Self = Self::known("core");
    pub const IR_READER: Self = Self::known("irreader");
    pub const LINKER: Self = Self::known("linker");
    pub const LTO: Self = Self::known("lto");
    /// The host's target.
    pub const NATIVE: Self = Self::known("native");
    pub const ORC_JIT: Self = Self::known("orcjit");
    /// The optimizer.
    pub const PASSES: Self = Self::known("passes");
    pub const SUPPORT: Self = Self::known("support");

    const fn known(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    /// Any name from `llvm-config --components`.
    pub fn named(name: &str) -> Self {
        Self(name.to_lowercase().into())
    }

    /// The code generator, assembler and disassembler of one of [`Llvm::targets`].
    ///
    /// [`Llvm::targets`]: crate::Llvm::targets
    pub fn target(name: &str) -> Self {
        Self::named(name)
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Component {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
