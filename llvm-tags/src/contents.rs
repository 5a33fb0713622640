//! What a file's tag sections hold, decoded.

use std::ops::Range;

use crate::sets::SharedSets;
use crate::symbols::Symbol;
use crate::table::{Table, Tag};
use crate::variables::DataPlace;

/// A function, or the part of it that lies in one section.
pub(crate) struct Chunk {
    /// The function, then its aliases.
    pub names: Vec<String>,
    /// The place in `Elf::code`.
    pub section: usize,
    pub file_range: Range<u64>,
    /// The place in `Contents::tables`.
    pub table: usize,
    /// The tags of its records of size 0.
    pub notes: Vec<RawTag>,
}

/// Offsets into its chunk's table, or else a place in `Contents::sets`.
#[derive(Clone, Copy)]
pub(crate) struct RawTag {
    pub kind: u64,
    pub node: u64,
}

pub(crate) struct RawRecord {
    pub file_range: Range<u64>,
    pub chunk: usize,
    pub tags: Range<usize>,
    pub class: u8,
}

/// The part of a tagged function or of a loop that lies in one chunk.
pub(crate) struct RawPart {
    pub chunk: usize,
    pub file_ranges: Vec<Range<u64>>,
    pub tags: Range<usize>,
    pub of_loop: Option<LoopPart>,
}

pub(crate) struct LoopPart {
    /// They count from 1 in the function.
    pub number: u64,
    pub parent: Option<u64>,
    pub header: Option<u64>,
    /// The node that says what made it.
    pub steps: Option<u64>,
}

pub(crate) struct RawGlobal {
    pub name: String,
    pub table: usize,
    pub place: Option<DataPlace>,
    pub size: u64,
    pub tags: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Contents {
    /// One for each module, with the nodes of its packed records at the end.
    pub tables: Vec<Vec<u8>>,
    pub chunks: Vec<Chunk>,
    pub records: Vec<RawRecord>,
    pub parts: Vec<RawPart>,
    pub globals: Vec<RawGlobal>,
    pub tags: Vec<RawTag>,
    pub sets: SharedSets,
}

impl RawTag {
    pub const SET_OF_CLAIMS: u64 = 1;

    pub fn is_set(self) -> bool {
        self.kind <= Self::SET_OF_CLAIMS
    }
}

impl Chunk {
    pub fn is_of(&self, symbol: &Symbol) -> bool {
        self.names.iter().any(|name| symbol.is_of(name))
    }
}

impl Contents {
    pub fn table(&self, table: usize) -> Table<'_> {
        Table(&self.tables[table])
    }

    pub fn tag(&self, table: usize, raw: RawTag) -> Tag<'_> {
        Tag { table: self.table(table), kind: raw.kind, node: raw.node }
    }

    /// With the members of shared sets in their place.
    pub fn tags_in(&self, table: usize, list: &Range<usize>) -> std::vec::IntoIter<Tag<'_>> {
        let mut tags = Vec::with_capacity(list.len());
        for &raw in &self.tags[list.clone()] {
            match raw.is_set() {
                true => tags.extend(self.sets.members(raw.node).map(|raw| self.tag(table, raw))),
                false => tags.push(self.tag(table, raw)),
            }
        }
        tags.into_iter()
    }
}
