//! Decodes the tag sections: a chunk of records for each function, or part of one.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use object::{Object, ObjectSection, SectionIndex};

use crate::cursor::Cursor;
use crate::elf::Elf;
use crate::error::{Error, Result, check_version};
use crate::section::{Field, TagSection, UNLOADED};
use crate::symbols::{Symbol, Symbols};
use crate::table::{Table, Tag};
use crate::value::Value;

const CLASS_BITS: u64 = 0x1f;
const HAS_GAP: u64 = 1 << 5;
const COUNT_SHIFT: u32 = 6;

pub(crate) struct Chunk {
    /// The function, then its aliases.
    pub names: Vec<String>,
    /// The place in `Elf::code`.
    pub section: usize,
    /// From its first record to its last.
    pub file_range: Range<u64>,
    /// The place in `Contents::values`, and the bytes there.
    table: (usize, Range<usize>),
    /// The tags of its records of size 0.
    pub notes: Vec<RawTag>,
}

/// Offsets into its chunk's table.
#[derive(Clone, Copy)]
pub(crate) struct RawTag {
    pub kind: u64,
    node: u64,
}

pub(crate) struct RawRecord {
    pub file_range: Range<u64>,
    pub chunk: usize,
    pub tags: Range<usize>,
    pub class: u8,
}

#[derive(Default)]
pub(crate) struct Contents<'a> {
    /// The sections of values.
    values: Vec<Cow<'a, [u8]>>,
    pub chunks: Vec<Chunk>,
    pub records: Vec<RawRecord>,
    pub tags: Vec<RawTag>,
}

/// What is left of a chunk.
struct Body<'s> {
    section: &'s TagSection<'s, 's>,
    rest: Cursor<'s>,
    /// Its end, as an offset into the section.
    end: u64,
}

impl Body<'_> {
    fn field(&mut self, read: impl FnOnce(&mut Cursor) -> Result<u64>) -> Result<Field> {
        let offset = self.end - self.rest.0.len() as u64;
        Ok(Field { offset, stored: read(&mut self.rest)? })
    }

    fn distance(&mut self) -> Result<u64> {
        self.section.distance(self.field(|rest| rest.unsigned())?)
    }
}

struct Reader<'a, 'f> {
    elf: &'f Elf<'a>,
    symbols: &'f Symbols<'a>,
    /// For code that it dropped, mold writes an offset that may look like an address.
    is_linked_by_mold: bool,
    contents: Contents<'a>,
    values: HashMap<(bool, SectionIndex), usize>,
}

impl<'a> Contents<'a> {
    pub fn read(
        elf: &Elf<'a>,
        debug_file: Option<&object::File<'a>>,
        symbols: &Symbols<'a>,
    ) -> Result<Self> {
        let mut sections = TagSection::all(elf, &elf.object)?;
        if let Some(file) = debug_file.filter(|_| elf.object.section_by_name(UNLOADED).is_none()) {
            sections.extend(TagSection::all(elf, file)?.into_iter().filter(|s| !s.is_loaded()));
        }
        let is_linked_by_mold = elf.is_linked_by_mold() && !elf.is_relocatable();
        let (contents, values) = Default::default();
        let mut reader = Reader { elf, symbols, is_linked_by_mold, contents, values };
        sections.iter().try_for_each(|section| reader.add_section(section))?;
        Ok(reader.contents)
    }

    pub fn table(&self, chunk: &Chunk) -> Table<'_> {
        Table(&self.values[chunk.table.0][chunk.table.1.clone()])
    }

    pub fn tag(&self, chunk: &Chunk, raw: RawTag) -> Tag<'_> {
        Tag { table: self.table(chunk), kind: raw.kind, node: raw.node }
    }
}

impl<'a> Reader<'a, '_> {
    fn add_section(&mut self, section: &TagSection<'a, '_>) -> Result<()> {
        let (mut rest, length) = (Cursor(&section.bytes), section.bytes.len() as u64);
        while let Ok(version) = rest.byte() {
            check_version(version)?;
            let offset = length - rest.0.len() as u64;
            let stored = rest.fixed(4, self.elf.object.is_little_endian());
            let size =
                section.distance(Field { offset, stored: stored.or(Err(Error::Truncated))? })?;
            let body = Cursor(rest.take(size).or(Err(Error::Truncated))?);
            self.add_chunk(section, Body { section, rest: body, end: offset + 4 + size })?;
        }
        Ok(())
    }

    fn table_at(&mut self, from: &TagSection<'a, '_>, at: Field) -> Result<(usize, Range<usize>)> {
        let (section, offset) = from.values_at(at)?;
        let all = &mut self.contents.values;
        let place = match self.values.entry((from.is_loaded(), section.index())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                all.push(section.uncompressed_data()?);
                *new.insert(all.len() - 1)
            }
        };
        Ok((place, Table::find(&all[place], offset)?))
    }

    fn add_chunk(&mut self, from: &TagSection<'a, '_>, mut body: Body) -> Result<()> {
        let (word_size, is_little) = (self.elf.word_size(), self.elf.object.is_little_endian());
        let code = body.field(|rest| rest.fixed(word_size, is_little))?;
        let values = body.field(|rest| rest.fixed(word_size, is_little))?;
        let may_be_dropped = self.is_linked_by_mold && !from.is_loaded();
        let Some((section, start)) = from.code_at(code)? else {
            return match may_be_dropped || (code.stored == 0 && !self.elf.is_relocatable()) {
                true => Ok(()),
                false => Err(Error::Damaged("an address is outside the file's code")),
            };
        };
        let table = self.table_at(from, values)?;
        let mut chunk =
            Chunk { names: Vec::new(), section, file_range: 0..0, table, notes: Vec::new() };
        chunk.names = names_in(self.contents.table(&chunk).node(body.rest.unsigned()?)?)?;

        let (code, size) = (&self.elf.code[section], body.distance()?);
        if start.saturating_add(size) > code.size {
            return match may_be_dropped {
                true => Ok(()),
                false => Err(Error::Damaged("a function runs past its section")),
            };
        }
        chunk.file_range = code.file_offset + start..code.file_offset + start + size;
        let first = self.contents.records.len();
        self.add_records(body, &mut chunk)?;
        if let Some(record) = self.contents.records.get(first) {
            chunk.file_range.start = record.file_range.start;
        }
        match may_be_dropped && self.is_on_other_function(&chunk) {
            true => self.contents.records.truncate(first),
            false => self.contents.chunks.push(chunk),
        }
        Ok(())
    }

    fn is_on_other_function(&self, chunk: &Chunk) -> bool {
        let mut functions = self.symbols.functions_at(chunk.file_range.start).peekable();
        functions.peek().is_some() && !functions.any(|symbol| chunk.is_of(symbol))
    }

    fn add_records(&mut self, mut body: Body, chunk: &mut Chunk) -> Result<()> {
        let Contents { values, chunks, records, tags } = &mut self.contents;
        let table = Table(&values[chunk.table.0][chunk.table.1.clone()]);
        let (mut end, mut node) = (chunk.file_range.start, 0_u64);
        while !body.rest.0.is_empty() {
            let head = body.rest.unsigned()?;
            let start = end.saturating_add(if head & HAS_GAP != 0 { body.distance()? } else { 0 });
            end = start.saturating_add(body.distance()?);
            let first_tag = tags.len();
            for _ in 0..=head >> COUNT_SHIFT {
                let kind = body.rest.unsigned()?;
                node = node.wrapping_add_signed(body.rest.signed()?);
                // With no kind, it is a claim that the linker voided.
                if !table.string(kind)?.is_empty() {
                    tags.push(RawTag { kind, node });
                }
            }
            // A pseudo-instruction may have come to no bytes.
            if end > start {
                records.push(RawRecord {
                    file_range: start..end,
                    chunk: chunks.len(),
                    tags: first_tag..tags.len(),
                    class: (head & CLASS_BITS) as u8,
                });
            } else {
                chunk.notes.extend(tags.drain(first_tag..));
            }
        }
        match end == chunk.file_range.end {
            true => Ok(()),
            false => Err(Error::Damaged("the records do not add up to their function's size")),
        }
    }
}

impl Chunk {
    pub fn is_of(&self, symbol: &Symbol) -> bool {
        self.names.iter().any(|name| symbol.is_of(name))
    }
}

fn names_in(node: Value<'_>) -> Result<Vec<String>> {
    let name = |operand| match operand {
        Value::String(bytes) => Some(String::from_utf8_lossy(&bytes).into_owned()),
        _ => None,
    };
    let names = match node {
        Value::Node(operands) if !operands.is_empty() => operands.into_iter().map(name).collect(),
        _ => None,
    };
    names.ok_or(Error::Damaged("a function has no name"))
}
