//! The records of one file, indexed for lookup.

use std::collections::BTreeSet;

use crate::chunk::{Chunk, Contents, RawRecord};
use crate::class::Class;
use crate::elf::{CodeSection, Elf, parse_object};
use crate::error::{Error, Result};
use crate::folding;
use crate::symbols::Symbols;
use crate::table::Tag;

/// The tags of an ELF executable, shared library, object or debug file.
pub struct TagFile<'a> {
    pub(crate) elf: Elf<'a>,
    pub(crate) contents: Contents<'a>,
    pub(crate) symbols: Symbols<'a>,
    /// For each record, the furthest end among it and those before. Folded code overlaps.
    reach: Vec<u64>,
    shared_addresses: BTreeSet<Vec<String>>,
}

/// One tagged machine instruction.
#[derive(Clone, Copy)]
pub struct Record<'f> {
    pub(crate) contents: &'f Contents<'f>,
    code: &'f [CodeSection<'f>],
    pub(crate) raw: &'f RawRecord,
}

impl<'a> TagFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Self::parse_with(bytes, None)
    }

    /// Takes what was stripped from the file from its [debug file](crate::DebugFile).
    pub fn parse_with(bytes: &'a [u8], debug_file: Option<&'a [u8]>) -> Result<Self> {
        let elf = Elf::parse(bytes)?;
        let debug_file = debug_file.map(parse_object).transpose()?;
        let symbols = Symbols::read(&elf, debug_file.as_ref());
        let mut contents = Contents::read(&elf, debug_file.as_ref(), &symbols)?;
        if contents.records.is_empty() {
            return Err(Error::NoTags);
        }
        let shared_addresses = folding::settle(&mut contents, &symbols);
        contents.records.sort_unstable_by_key(|record| (record.file_range.start, record.chunk));
        let reach = contents.records.iter().scan(0, |furthest, record| {
            *furthest = record.file_range.end.max(*furthest);
            Some(*furthest)
        });
        Ok(Self { reach: reach.collect(), elf, contents, symbols, shared_addresses })
    }

    /// False for a debug file, which has neither the code's bytes nor its file offsets.
    pub fn has_code(&self) -> bool {
        self.elf.has_code
    }

    pub fn is_code_address(&self, address: u64) -> bool {
        self.elf.code_at(address).is_some()
    }

    pub fn is_code_offset(&self, offset: u64) -> bool {
        self.elf.code.iter().any(|code| offset.wrapping_sub(code.file_offset) < code.size)
    }

    fn record<'f>(&'f self, raw: &'f RawRecord) -> Record<'f> {
        Record { contents: &self.contents, code: &self.elf.code, raw }
    }

    /// In the order of their file offsets.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.contents.records.iter().map(|raw| self.record(raw))
    }

    /// The records that hold this byte of the file.
    pub fn at_file_offset(&self, offset: u64) -> impl Iterator<Item = Record<'_>> {
        let candidates = &self.contents.records[self.reach.partition_point(|end| *end <= offset)..];
        (candidates.iter().take_while(move |raw| raw.file_range.start <= offset))
            .filter(move |raw| raw.file_range.contains(&offset))
            .map(|raw| self.record(raw))
    }

    /// In an object that is not linked yet, each section has its own address 0.
    pub fn at_address(&self, address: u64) -> impl Iterator<Item = Record<'_>> {
        (self.elf.code.iter())
            .filter_map(move |section| section.file_offset_of(address))
            .flat_map(|offset| self.at_file_offset(offset))
    }

    /// The file offsets of the code symbols with this name. Static functions may share one.
    pub fn symbol_offsets(&self, name: &str) -> impl Iterator<Item = u64> {
        self.symbols.offsets_of(name)
    }

    /// The groups of functions that have one address, and whose tags there may be those of only
    /// some. That is so after some linkers' identical code folding.
    pub fn shared_addresses(&self) -> BTreeSet<Vec<&str>> {
        let groups = self.shared_addresses.iter();
        groups.map(|names| names.iter().map(String::as_str).collect()).collect()
    }
}

impl<'f> Record<'f> {
    pub(crate) fn chunk(&self) -> &'f Chunk {
        &self.contents.chunks[self.raw.chunk]
    }

    /// As linked. In an object that is not linked yet, the offset into its section.
    pub fn address(&self) -> u64 {
        let section = &self.code[self.chunk().section];
        section.address.wrapping_add(self.file_offset() - section.file_offset)
    }

    /// Unless the file [has its code](TagFile::has_code), this only orders the records.
    pub fn file_offset(&self) -> u64 {
        self.raw.file_range.start
    }

    /// `None` in a debug file.
    pub fn known_file_offset(&self) -> Option<u64> {
        (!self.code[self.chunk().section].bytes.is_empty()).then(|| self.file_offset())
    }

    pub fn size(&self) -> u64 {
        self.raw.file_range.end - self.raw.file_range.start
    }

    pub fn section(&self) -> &'f str {
        &self.code[self.chunk().section].name
    }

    pub fn function(&self) -> &'f str {
        &self.chunk().names[0]
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> + use<> {
        Class::of_bits(self.raw.class)
    }

    pub fn tags(&self) -> impl ExactSizeIterator<Item = Tag<'f>> + use<'f> {
        let (contents, chunk) = (self.contents, self.chunk());
        contents.tags[self.raw.tags.clone()].iter().map(move |raw| contents.tag(chunk, *raw))
    }
}
