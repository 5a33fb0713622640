//! The records of one file, indexed for lookup.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use crate::chunk::{Chunk, Contents, RawRecord};
use crate::class::Class;
use crate::elf::{CodeSection, Elf, Symbol};
use crate::error::{Error, Result};
use crate::table::Tag;

/// The tags of an ELF executable, shared library or object.
pub struct TagFile<'a> {
    pub(crate) elf: Elf<'a>,
    pub(crate) contents: Contents<'a>,
    pub(crate) symbols: Vec<Symbol<'a>>,
    /// For each record, the furthest end among it and those before. Folded code overlaps.
    reach: Vec<u64>,
    offsets_by_name: OnceLock<HashMap<Cow<'a, str>, BTreeSet<u64>>>,
}

/// One tagged machine instruction.
#[derive(Clone, Copy)]
pub struct Record<'f> {
    contents: &'f Contents<'f>,
    code: &'f [CodeSection<'f>],
    pub(crate) raw: &'f RawRecord,
}

impl<'a> TagFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let elf = Elf::parse(bytes)?;
        let mut contents = Contents::read(&elf)?;
        if contents.records.is_empty() {
            return Err(Error::NoTags);
        }
        contents.records.sort_unstable_by_key(|record| (record.file_range.start, record.chunk));
        let reach = contents.records.iter().scan(0, |furthest, record| {
            *furthest = record.file_range.end.max(*furthest);
            Some(*furthest)
        });
        let (reach, symbols) = (reach.collect(), elf.symbols());
        Ok(Self { elf, contents, symbols, reach, offsets_by_name: OnceLock::new() })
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
        let index = self.offsets_by_name.get_or_init(|| {
            let mut index = HashMap::<_, BTreeSet<u64>>::new();
            for symbol in &self.symbols {
                index.entry(symbol.name.clone()).or_default().insert(symbol.file_offset);
            }
            index
        });
        index.get(name).into_iter().flatten().copied()
    }

    /// The function symbols that start last at or before `offset`, and reach it.
    pub(crate) fn functions_at(&self, offset: u64) -> impl Iterator<Item = &Symbol<'a>> {
        let before = &self.symbols[..self.symbols.partition_point(|s| s.file_offset <= offset)];
        let functions = before.iter().rev().filter(|symbol| symbol.is_function);
        let start = functions.clone().next().map(|symbol| symbol.file_offset);
        (functions.take_while(move |symbol| Some(symbol.file_offset) == start))
            .filter(move |symbol| offset - symbol.file_offset < symbol.size)
    }

    /// The groups of functions that have one address and were not aliases in the IR.
    ///
    /// After a linker's identical code folding, the records there are those of only some.
    pub fn shared_addresses(&self) -> BTreeSet<Vec<&str>> {
        let group_of = |chunk: &Chunk| {
            let mut names =
                Vec::from_iter(self.functions_at(chunk.file_range.start).map(|s| &*s.name));
            // A version, as in `name@@V1`, makes no other function.
            let is_own =
                |name: &&str| chunk.names.iter().any(|own| name.split('@').next() == Some(own));
            names.sort_unstable();
            (names.len() > 1 && !names.iter().all(is_own)).then_some(names)
        };
        self.contents.chunks.iter().filter_map(group_of).collect()
    }
}

impl<'f> Record<'f> {
    pub(crate) fn chunk(&self) -> &'f Chunk<'f> {
        &self.contents.chunks[self.raw.chunk]
    }

    /// As linked. In an object that is not linked yet, the offset into its section.
    pub fn address(&self) -> u64 {
        let section = &self.code[self.chunk().section];
        section.address.wrapping_add(self.file_offset() - section.file_offset)
    }

    pub fn file_offset(&self) -> u64 {
        self.raw.file_range.start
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
        let (table, tags) = (self.chunk().table, &self.contents.tags[self.raw.tags.clone()]);
        tags.iter().map(move |&(kind, node)| Tag { table, kind, node })
    }
}
