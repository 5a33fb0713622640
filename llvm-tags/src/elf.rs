//! What the reader needs of ELF's sections of code.

use std::borrow::Cow;

use object::{
    Architecture, FileKind, Object, ObjectKind, ObjectSection, SectionFlags, SectionIndex, elf,
};

use crate::error::{Error, Result};

pub(crate) struct CodeSection<'a> {
    index: SectionIndex,
    pub name: Cow<'a, str>,
    pub address: u64,
    /// In a debug file, which lacks the code, a number that only orders the sections.
    pub file_offset: u64,
    pub size: u64,
    /// Empty in a debug file.
    pub bytes: &'a [u8],
}

pub(crate) struct Elf<'a> {
    pub object: object::File<'a>,
    /// In the order of their indices.
    pub code: Vec<CodeSection<'a>>,
    pub has_code: bool,
}

impl CodeSection<'_> {
    pub fn offset_of(&self, address: u64) -> Option<u64> {
        address.checked_sub(self.address).filter(|offset| *offset < self.size)
    }

    pub fn address_of(&self, file_offset: u64) -> u64 {
        self.address.wrapping_add(file_offset - self.file_offset)
    }

    pub fn file_offset_of(&self, address: u64) -> Option<u64> {
        Some(self.file_offset + self.offset_of(address)?)
    }
}

pub(crate) fn parse_object(bytes: &[u8]) -> Result<object::File<'_>> {
    match FileKind::parse(bytes) {
        Ok(FileKind::Archive) => Err(Error::Archive),
        _ if !bytes.starts_with(b"\x7fELF") => Err(Error::NotElf),
        _ => Ok(object::File::parse(bytes)?),
    }
}

fn is_code(section: &object::Section) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags, .. }
        if sh_flags.contains(elf::SHF_ALLOC | elf::SHF_EXECINSTR))
}

/// It is loaded, and is no template for the variables of each thread.
pub(crate) fn has_addresses(section: &object::Section) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags, .. }
        if sh_flags.contains(elf::SHF_ALLOC) && !sh_flags.contains(elf::SHF_TLS))
}

impl<'a> Elf<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let object = parse_object(bytes)?;
        let sections = Vec::from_iter(object.sections().filter(is_code));
        let has_code = sections.is_empty() || sections.iter().any(|s| s.file_range().is_some());
        let (mut code, mut end) = (Vec::new(), 0_u64);
        for section in sections {
            let bytes = section.data()?;
            let (file_offset, size) = match has_code {
                true => section.file_range().unwrap_or_default(),
                false => (end, section.size()),
            };
            end = file_offset.checked_add(size).ok_or(Error::Damaged("its code is too large"))?;
            let name = String::from_utf8_lossy(section.name_bytes()?);
            let (index, address) = (section.index(), section.address());
            code.push(CodeSection { index, name, address, file_offset, size, bytes });
        }
        Ok(Self { object, code, has_code })
    }

    pub fn is_relocatable(&self) -> bool {
        self.object.kind() == ObjectKind::Relocatable
    }

    pub fn is_linked_by_mold(&self) -> bool {
        let comment = self.object.section_by_name(".comment").and_then(|s| s.data().ok());
        comment.unwrap_or_default().split(|byte| *byte == 0).any(|line| line.starts_with(b"mold "))
    }

    pub fn word_size(&self) -> u64 {
        if self.object.is_64() { 8 } else { 4 }
    }

    pub fn wrapped(&self, number: u64) -> u64 {
        number & u64::MAX >> (64 - 8 * self.word_size())
    }

    /// On Arm, the lowest bit of a function's address says that it is Thumb code.
    pub fn without_mode_bit(&self, address: u64) -> u64 {
        address & !u64::from(self.object.architecture() == Architecture::Arm)
    }

    /// The place in `self.code`.
    pub fn code_with_index(&self, index: SectionIndex) -> Option<usize> {
        self.code.binary_search_by_key(&index.0, |section| section.index.0).ok()
    }

    pub fn code_at_offset(&self, file_offset: u64) -> Option<&CodeSection<'a>> {
        self.code.iter().find(|code| file_offset.wrapping_sub(code.file_offset) < code.size)
    }

    /// In a linked file: the place in `self.code`, and the offset into that section.
    pub fn code_at(&self, address: u64) -> Option<(usize, u64)> {
        let mut sections = self.code.iter().enumerate();
        sections.find_map(|(at, section)| Some((at, section.offset_of(address)?)))
    }
}
