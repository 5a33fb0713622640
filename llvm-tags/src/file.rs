//! The records of one file, indexed for lookup.

use std::collections::BTreeSet;
use std::ops::Range;

use object::{Object, ObjectSegment};

use crate::chunk;
use crate::class::Class;
use crate::contents::{Chunk, Contents, RawRecord};
use crate::elf::{CodeSection, Elf, parse_object};
use crate::error::{Error, Result};
use crate::folding;
use crate::scopes::Regions;
use crate::symbols::Symbols;
use crate::table::Tag;

/// The tags of an ELF executable, shared library, object or debug file.
pub struct TagFile<'a> {
    pub(crate) elf: Elf<'a>,
    pub(crate) contents: Contents,
    pub(crate) regions: Regions,
    pub(crate) debug_file: Option<object::File<'a>>,
    pub(crate) symbols: Symbols<'a>,
    /// For each record, the furthest end among it and those before. Folded code overlaps.
    reach: Vec<u64>,
    shared_addresses: BTreeSet<Vec<String>>,
    has_tags: bool,
}

/// One tagged machine instruction.
#[derive(Clone, Copy)]
pub struct Record<'f> {
    pub(crate) contents: &'f Contents,
    code: &'f [CodeSection<'f>],
    pub(crate) raw: &'f RawRecord,
}

impl<'a> TagFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Self::parse_with(bytes, None)
    }

    /// Takes what was stripped from the file from its [debug file](crate::DebugFile).
    pub fn parse_with(bytes: &'a [u8], debug_file: Option<&'a [u8]>) -> Result<Self> {
        Some(Self::parse_even_untagged(bytes, debug_file)?)
            .filter(Self::has_tags)
            .ok_or(Error::NoTags)
    }

    /// The same, but a file with no tags is no error.
    pub fn parse_even_untagged(bytes: &'a [u8], debug_file: Option<&'a [u8]>) -> Result<Self> {
        let elf = Elf::parse(bytes)?;
        let debug_file = debug_file.map(parse_object).transpose()?;
        let symbols = Symbols::read(&elf, debug_file.as_ref());
        let mut contents = chunk::read(&elf, debug_file.as_ref(), &symbols)?;
        let has_tags = !(contents.records.is_empty()
            && contents.parts.is_empty()
            && contents.globals.is_empty());
        let shared_addresses = folding::settle(&mut contents, &symbols);
        contents.records.sort_unstable_by_key(|record| (record.file_range.start, record.chunk));
        let reach = contents.records.iter().scan(0, |furthest, record| {
            *furthest = record.file_range.end.max(*furthest);
            Some(*furthest)
        });
        let (reach, regions) = (reach.collect(), Regions::join(&contents));
        Ok(Self { elf, contents, regions, debug_file, symbols, reach, shared_addresses, has_tags })
    }

    pub fn has_tags(&self) -> bool {
        self.has_tags
    }

    pub fn build_id(&self) -> Option<&'a [u8]> {
        self.elf.object.build_id().ok().flatten()
    }

    /// The address that the file's first byte has as it is linked: 0 for a PIE or a library.
    pub fn linked_base(&self) -> u64 {
        let bases =
            self.elf.object.segments().map(|it| it.address().wrapping_sub(it.file_range().0));
        bases.min().unwrap_or_default()
    }

    /// Those of the code at `address`. Before linking, each section has its own address 0.
    pub fn offsets_of(&self, address: u64) -> impl Iterator<Item = u64> {
        self.elf.code.iter().filter_map(move |section| section.file_offset_of(address))
    }

    pub fn address_of(&self, offset: u64) -> Option<u64> {
        self.elf.code_at_offset(offset).map(|code| code.address_of(offset))
    }

    /// The name and the file offsets of the function symbol that holds this byte of the file.
    pub fn function_at(&self, offset: u64) -> Option<(&str, Range<u64>)> {
        let symbol = self.symbols.functions_at(offset).last()?;
        Some((&symbol.name, symbol.file_offset..symbol.file_offset.saturating_add(symbol.size)))
    }

    /// The file offset of each function symbol, in order.
    pub fn function_starts(&self) -> impl Iterator<Item = u64> {
        self.symbols.functions().map(|symbol| symbol.file_offset)
    }

    /// False for a debug file, which has neither the code's bytes nor its file offsets.
    pub fn has_code(&self) -> bool {
        self.elf.has_code
    }

    pub fn is_code_address(&self, address: u64) -> bool {
        self.elf.code_at(address).is_some()
    }

    pub fn is_code_offset(&self, offset: u64) -> bool {
        self.elf.code_at_offset(offset).is_some()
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
        self.offsets_of(address).flat_map(|offset| self.at_file_offset(offset))
    }

    /// The records of the instruction that is closest to this byte, among those of its function.
    /// Of two that are as close, it is the earlier.
    pub fn nearest(&self, offset: u64) -> Vec<Record<'_>> {
        let records = &self.contents.records;
        let next = records.partition_point(|raw| raw.file_range.start <= offset);
        let function = self.function_at(offset).map(|(_, range)| range);
        let is_near = |raw: &&RawRecord| match &function {
            Some(function) => function.contains(&raw.file_range.start),
            None => self.contents.chunks[raw.chunk].file_range.contains(&offset),
        };
        let sides = records[..next].last().into_iter().chain(records.get(next)).filter(is_near);
        let best = sides.min_by_key(|raw| self.record(raw).distance_from(offset).unsigned_abs());
        best.into_iter().flat_map(|raw| self.at_file_offset(raw.file_range.start)).collect()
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
        self.code[self.chunk().section].address_of(self.file_offset())
    }

    /// From that byte of the file to its own closest one: negative if it comes before.
    pub fn distance_from(&self, offset: u64) -> i64 {
        let Range { start, end } = self.raw.file_range;
        offset.clamp(start, end - 1).wrapping_sub(offset).cast_signed()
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
        self.contents.tags_in(self.chunk().table, &self.raw.tags)
    }
}
