//! What the reader needs of ELF: sections, symbols, and where a stored address points.

use std::borrow::Cow;
use std::collections::HashMap;

use object::{
    FileKind, Object, ObjectKind, ObjectSection, ObjectSymbol, Relocation, RelocationTarget,
    SectionIndex, SectionKind, SymbolKind,
};

use crate::error::{Error, Result};

pub(crate) struct CodeSection<'a> {
    index: SectionIndex,
    pub name: Cow<'a, str>,
    pub address: u64,
    pub file_offset: u64,
    pub bytes: &'a [u8],
}

pub(crate) struct Symbol<'a> {
    pub name: Cow<'a, str>,
    pub file_offset: u64,
    pub size: u64,
    pub is_function: bool,
}

pub(crate) struct TagSection<'a> {
    pub bytes: &'a [u8],
    /// Its own address, if it is loaded. The addresses in it are then relative.
    loaded_at: Option<u64>,
    relocations: HashMap<u64, Relocation>,
}

/// An address as it is stored, `offset` bytes into a tag section.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub offset: u64,
    pub word: u64,
}

pub(crate) struct Elf<'a> {
    pub object: object::File<'a>,
    /// In the order of their indices.
    pub code: Vec<CodeSection<'a>>,
}

impl CodeSection<'_> {
    pub fn offset_of(&self, address: u64) -> Option<u64> {
        address.checked_sub(self.address).filter(|offset| *offset < self.bytes.len() as u64)
    }

    pub fn file_offset_of(&self, address: u64) -> Option<u64> {
        Some(self.file_offset + self.offset_of(address)?)
    }
}

impl<'a> Elf<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        match FileKind::parse(bytes) {
            Ok(FileKind::Archive) => return Err(Error::Archive),
            _ if !bytes.starts_with(b"\x7fELF") => return Err(Error::NotElf),
            _ => {}
        }
        let object = object::File::parse(bytes)?;
        let mut code = Vec::new();
        for section in object.sections().filter(|section| section.kind() == SectionKind::Text) {
            code.push(CodeSection {
                index: section.index(),
                name: String::from_utf8_lossy(section.name_bytes()?),
                address: section.address(),
                file_offset: section.file_range().unwrap_or_default().0,
                bytes: section.data()?,
            });
        }
        Ok(Self { object, code })
    }

    pub fn is_relocatable(&self) -> bool {
        self.object.kind() == ObjectKind::Relocatable
    }

    pub fn word_size(&self) -> u64 {
        if self.object.is_64() { 8 } else { 4 }
    }

    pub fn tag_sections(&self) -> Result<Vec<TagSection<'a>>> {
        let mut found = Vec::new();
        for section in self.object.sections() {
            let loaded_at = match section.name_bytes()? {
                b".llvm_tags" => None,
                b"llvm_tags" => Some(section.address()),
                _ => continue,
            };
            let relocations = section.relocations().filter(|_| self.is_relocatable()).collect();
            found.push(TagSection { bytes: section.data()?, loaded_at, relocations });
        }
        Ok(found)
    }

    /// The symbols of code, by file offset.
    pub fn symbols(&self) -> Vec<Symbol<'a>> {
        let all = self.object.symbols().chain(self.object.dynamic_symbols());
        let mut symbols = Vec::from_iter(all.filter_map(|symbol| {
            let section = &self.code[self.code_with_index(symbol.section_index()?)?];
            Some(Symbol {
                name: String::from_utf8_lossy(symbol.name_bytes().ok().filter(|n| !n.is_empty())?),
                file_offset: section.file_offset_of(symbol.address())?,
                size: symbol.size(),
                is_function: symbol.kind() == SymbolKind::Text,
            })
        }));
        symbols.sort_by(|a, b| (a.file_offset, &a.name).cmp(&(b.file_offset, &b.name)));
        symbols.dedup_by(|a, b| (a.file_offset, &a.name) == (b.file_offset, &b.name));
        symbols
    }

    fn code_with_index(&self, index: SectionIndex) -> Option<usize> {
        self.code.binary_search_by_key(&index.0, |section| section.index.0).ok()
    }

    fn wrapped(&self, number: u64) -> u64 {
        number & u64::MAX >> (64 - 8 * self.word_size())
    }

    fn linked_address(&self, from: &TagSection, field: Field) -> u64 {
        let base = from.loaded_at.map_or(0, |start| start.wrapping_add(field.offset));
        self.wrapped(base.wrapping_add(field.word))
    }

    fn relocated(&self, from: &TagSection, field: Field) -> Result<(SectionIndex, u64)> {
        const UNRESOLVED: Error = Error::Damaged("an address has no usable relocation");
        let relocation = from.relocations.get(&field.offset).ok_or(UNRESOLVED)?;
        let RelocationTarget::Symbol(index) = relocation.target() else { return Err(UNRESOLVED) };
        let symbol = self.object.symbol_by_index(index)?;
        let addend = match relocation.has_implicit_addend() {
            true => field.word,
            false => relocation.addend().cast_unsigned(),
        };
        let section = symbol.section_index().ok_or(UNRESOLVED)?;
        Ok((section, self.wrapped(symbol.address().wrapping_add(addend))))
    }

    /// The place in `self.code`, and the offset into that section.
    pub fn code_at(&self, from: &TagSection, field: Field) -> Result<Option<(usize, u64)>> {
        if self.is_relocatable() {
            let (index, offset) = self.relocated(from, field)?;
            return Ok(self.code_with_index(index).zip(Some(offset)));
        }
        let address = self.linked_address(from, field);
        let mut sections = self.code.iter().enumerate();
        Ok(sections.find_map(|(at, section)| Some((at, section.offset_of(address)?))))
    }

    /// The section of values, and the offset into it.
    pub fn values_at(&self, from: &TagSection, field: Field) -> Result<(&'a [u8], u64)> {
        if self.is_relocatable() {
            let (index, offset) = self.relocated(from, field)?;
            return Ok((self.object.section_by_index(index)?.data()?, offset));
        }
        let name = if from.loaded_at.is_some() { "llvm_tag_values" } else { ".llvm_tag_values" };
        let section = self.object.section_by_name(name);
        let section = section.ok_or(Error::Damaged("the section of its values is missing"))?;
        Ok((section.data()?, self.linked_address(from, field).wrapping_sub(section.address())))
    }
}
