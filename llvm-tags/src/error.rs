use crate::FORMAT_VERSION;
use crate::packed::LARGEST_PART;
use crate::value::{DEEPEST, LARGEST};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("this is not an ELF file, and only those have a tag section")]
    NotElf,
    #[error("this is an archive: give one of its members, or the linked file")]
    Archive,
    #[error("the ELF file is truncated or damaged: {0}")]
    BadElf(#[from] object::Error),
    #[error(
        "the file has no tags: compile it with -carry-metadata=KIND, and keep the sections \
         .llvm_tags and .llvm_tag_values when stripping"
    )]
    NoTags,
    #[error(
        "this llvm-tags does not know the relocations of this {0} object: give the linked file"
    )]
    UnknownRelocations(String),
    #[error("the tag section is truncated")]
    Truncated,
    #[error("the tag section is damaged: {0}")]
    Damaged(&'static str),
    #[error(
        "the tag section has format version {0}, and this llvm-tags reads up to \
         {FORMAT_VERSION}: use a newer one"
    )]
    NewerVersion(u8),
    #[error("a tag's value nests deeper than {DEEPEST} or has over {LARGEST} operands")]
    ValueTooLarge,
    #[error("a module's tags unpack to over {LARGEST_PART} bytes")]
    TableTooLarge,
    #[error("this llvm-tags decodes x86, AArch64, Arm and RISC-V code, and this is {0}")]
    UnknownCode(String),
    #[error(
        "only symbols tell Arm's code from Thumb and from data, and the file has lost them: give \
         it unstripped, or with its debug file"
    )]
    NoMappings,
    #[error("the disassembler does not start: {0}")]
    Disassembler(#[from] capstone::Error),
    #[error("the debug info is damaged: {0}")]
    BadDebugInfo(#[from] gimli::Error),
}

pub(crate) fn check_version(version: u8) -> Result<()> {
    match version {
        0 => Err(Error::Damaged("its version is 0")),
        1..=FORMAT_VERSION => Ok(()),
        _ => Err(Error::NewerVersion(version)),
    }
}
