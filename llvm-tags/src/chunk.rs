//! Decodes the sections of records: a chunk for each function, part of one, or global.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use object::{Object, ObjectSection, SectionIndex};

use crate::contents::{Chunk, Contents, LoopPart, RawGlobal, RawPart, RawRecord, RawTag};
use crate::cursor::Cursor;
use crate::elf::Elf;
use crate::error::{Error, Result, check_version};
use crate::packed::{self, HALF_DISTANCE, Lists, OWN_DISTANCE};
use crate::section::{Field, TagSection, UNLOADED};
use crate::symbols::Symbols;
use crate::table::Table;
use crate::value::Value;
use crate::variables::{DataPlace, Found, Variables};

const CLASS_BITS: u64 = 0x1f;
const HAS_GAP: u64 = 1 << 5;
const COUNT_SHIFT: u32 = 6;

const HEADER_IS_LATER: u64 = 1;
const HEADER_IS_ELSEWHERE: u64 = 2;
const LOOP_HAS_TAGS: u64 = 4;
const RANGES_SHIFT: u32 = 3;

/// What a chunk is of.
const CODE: u64 = 0;
const TAGGED_FUNCTION: u64 = 1;
const PLACED_GLOBAL: u64 = 2;
const MERGED_CONSTANT: u64 = 4;

const OVERRUN: Error = Error::Damaged("the records do not add up to their function's size");

/// What is left of a chunk.
struct Body<'s> {
    section: &'s TagSection<'s, 's>,
    rest: Cursor<'s>,
    /// Its end, as an offset into the section.
    end: u64,
    version: u8,
    last_node: u64,
}

struct Head {
    base: Field,
    values: Field,
    names: u64,
    start: u64,
    size: u64,
    subject: u64,
}

impl Body<'_> {
    fn field(&mut self, read: impl FnOnce(&mut Cursor) -> Result<u64>) -> Result<Field> {
        let offset = self.end - self.rest.0.len() as u64;
        Ok(Field { offset, stored: read(&mut self.rest)? })
    }

    fn distance(&mut self) -> Result<u64> {
        self.section.distance(self.field(|rest| rest.unsigned())?)
    }

    fn head(&mut self, elf: &Elf) -> Result<Head> {
        let (word_size, is_little) = (elf.word_size(), elf.object.is_little_endian());
        Ok(Head {
            base: self.field(|rest| rest.fixed(word_size, is_little))?,
            values: self.field(|rest| rest.fixed(word_size, is_little))?,
            names: self.rest.unsigned()?,
            start: if self.version == 1 { 0 } else { self.distance()? },
            size: self.distance()?,
            subject: if self.version == 1 { CODE } else { self.rest.unsigned()? },
        })
    }
}

/// A section of values, and how much of it no table has taken.
struct Values<'a> {
    bytes: Cow<'a, [u8]>,
    free: usize,
    /// By offset, the places in `Contents::tables`.
    tables: HashMap<u64, usize>,
}

struct Reader<'a, 'f> {
    elf: &'f Elf<'a>,
    symbols: &'f Symbols<'a>,
    variables: Variables<'a, 'f>,
    /// For code that it dropped, mold writes an offset that may look like an address.
    is_linked_by_mold: bool,
    contents: Contents,
    values: HashMap<(bool, SectionIndex), Values<'a>>,
    /// Beside `Contents::tables`.
    packed: Vec<Lists>,
    table_bytes: usize,
}

pub(crate) fn read<'a>(
    elf: &Elf<'a>,
    debug_file: Option<&object::File<'a>>,
    symbols: &Symbols<'a>,
) -> Result<Contents> {
    let mut sections = TagSection::all(elf, &elf.object)?;
    if let Some(file) = debug_file.filter(|_| elf.object.section_by_name(UNLOADED).is_none()) {
        sections.extend(TagSection::all(elf, file)?.into_iter().filter(|s| !s.is_loaded()));
    }
    let is_linked_by_mold = elf.is_linked_by_mold() && !elf.is_relocatable();
    let (contents, values, packed, table_bytes) = Default::default();
    let variables = Variables::new(&elf.object, debug_file);
    let mut reader = Reader {
        elf,
        symbols,
        variables,
        is_linked_by_mold,
        contents,
        values,
        packed,
        table_bytes,
    };
    sections.iter().try_for_each(|section| reader.add_section(section))?;
    Ok(reader.contents)
}

/// The range of `size` that begins `gap` after `end`, which must lie in `chunk`.
fn range_after(end: u64, gap: u64, size: u64, chunk: &Chunk) -> Result<Range<u64>> {
    let start = end.saturating_add(gap);
    Some(start..start.saturating_add(size))
        .filter(|it| it.end <= chunk.file_range.end)
        .ok_or(OVERRUN)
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
            let inside = Cursor(rest.take(size).or(Err(Error::Truncated))?);
            let mut body =
                Body { section, rest: inside, end: offset + 4 + size, version, last_node: 0 };
            let head = body.head(self.elf)?;
            match head.subject {
                CODE | TAGGED_FUNCTION => self.add_code(section, &head, body)?,
                ..=MERGED_CONSTANT => self.add_global(section, &head, body)?,
                _ => return Err(Error::Damaged("a chunk is of no known sort")),
            }
        }
        Ok(())
    }

    /// The place in `Contents::tables`.
    fn table_at(&mut self, from: &TagSection<'a, '_>, at: Field) -> Result<usize> {
        let (section, offset) = from.values_at(at)?;
        let values = match self.values.entry((from.is_loaded(), section.index())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let bytes = section.uncompressed_data()?;
                new.insert(Values { free: bytes.len(), bytes, tables: HashMap::new() })
            }
        };
        if let Some(known) = values.tables.get(&offset) {
            return Ok(*known);
        }
        let whole = Table::find(&values.bytes, offset)?;
        values.free =
            values.free.checked_sub(whole.len()).ok_or(Error::Damaged("tables overlap"))?;
        let (table, lists) = packed::unpack(whole, &mut self.contents.tags)?;
        values.tables.insert(offset, self.packed.len());
        self.table_bytes += table.len();
        self.contents.tables.push(table);
        self.packed.push(lists);
        Ok(self.packed.len() - 1)
    }

    fn may_be_dropped(&self, from: &TagSection) -> bool {
        self.is_linked_by_mold && !from.is_loaded()
    }

    fn skip_dropped(&self, from: &TagSection, head: &Head) -> Result<()> {
        match self.may_be_dropped(from) || (head.base.stored == 0 && !self.elf.is_relocatable()) {
            true => Ok(()),
            false => Err(Error::Damaged("an address is outside the file's code")),
        }
    }

    fn add_code(&mut self, from: &TagSection<'a, '_>, head: &Head, mut body: Body) -> Result<()> {
        let Some((section, base)) = from.code_at(head.base)? else {
            return self.skip_dropped(from, head);
        };
        let table = self.table_at(from, head.values)?;
        let names = names_in(self.contents.table(table).node(head.names)?)?;
        let (code, start) = (&self.elf.code[section], base.saturating_add(head.start));
        if start.saturating_add(head.size) > code.size {
            return match self.may_be_dropped(from) {
                true => Ok(()),
                false => Err(Error::Damaged("a function runs past its section")),
            };
        }
        let file_range = code.file_offset + start..code.file_offset + start + head.size;
        let mut chunk = Chunk { names, section, file_range, table, notes: Vec::new() };

        let Contents { records, parts, tags, .. } = &self.contents;
        let (first_record, first_part, first_tag) = (records.len(), parts.len(), tags.len());
        if head.subject == TAGGED_FUNCTION {
            let tags = self.add_list(&mut body, table)?;
            let file_ranges = vec![chunk.file_range.clone()];
            let chunk = self.contents.chunks.len();
            self.contents.parts.push(RawPart { chunk, file_ranges, tags, of_loop: None });
        }
        if body.version > 1 {
            self.add_loops(&mut body, &chunk)?;
            self.add_packed(&mut body, &chunk)?;
        }
        let end = self.add_plain(&mut body, &mut chunk)?;
        if body.version == 1 {
            if end != chunk.file_range.end {
                return Err(OVERRUN);
            }
            let first = self.contents.records.get(first_record);
            chunk.file_range.start = first.map_or(chunk.file_range.start, |it| it.file_range.start);
        }
        self.adopt_sets(table, first_tag)?;

        if self.may_be_dropped(from) && self.is_on_other_function(&chunk) {
            self.contents.records.truncate(first_record);
            self.contents.parts.truncate(first_part);
        } else {
            self.contents.chunks.push(chunk);
        }
        Ok(())
    }

    fn adopt_sets(&mut self, table: usize, first_tag: usize) -> Result<()> {
        let Contents { tables, tags, sets, .. } = &mut self.contents;
        sets.adopt(Table(&tables[table]), &mut tags[first_tag..])?;
        match sets.len() > self.table_bytes {
            true => Err(Error::Damaged("the shared sets of two functions overlap")),
            false => Ok(()),
        }
    }

    fn is_on_other_function(&self, chunk: &Chunk) -> bool {
        let mut functions = self.symbols.functions_at(chunk.file_range.start).peekable();
        functions.peek().is_some() && !functions.any(|symbol| chunk.is_of(symbol))
    }

    fn add_tags(&mut self, body: &mut Body, table: usize, count: u64) -> Result<Range<usize>> {
        let first = self.contents.tags.len();
        for _ in 0..count {
            let kind = body.rest.unsigned()?;
            body.last_node = body.last_node.wrapping_add_signed(body.rest.signed()?);
            let tag = RawTag { kind, node: body.last_node };
            // With no kind, it is a claim that the linker voided.
            if tag.is_set() || !self.contents.table(table).string(kind)?.is_empty() {
                self.contents.tags.push(tag);
            }
        }
        Ok(first..self.contents.tags.len())
    }

    fn add_list(&mut self, body: &mut Body, table: usize) -> Result<Range<usize>> {
        let count = body.rest.unsigned()?;
        self.add_tags(body, table, count)
    }

    fn add_loops(&mut self, body: &mut Body, chunk: &Chunk) -> Result<()> {
        let (mut number, mut last_start) = (0_u64, chunk.file_range.start);
        for _ in 0..body.rest.unsigned()? {
            number = number.wrapping_add_signed(body.rest.signed()?);
            let (to_parent, bits) = (body.rest.unsigned()?, body.rest.unsigned()?);
            let parent = number.checked_sub(to_parent).filter(|_| to_parent != 0);
            let mut file_ranges = Vec::<Range<u64>>::new();
            for _ in 0..bits >> RANGES_SHIFT {
                let end = file_ranges.last().map_or(last_start, |range| range.end);
                file_ranges.push(range_after(end, body.distance()?, body.distance()?, chunk)?);
            }
            last_start = file_ranges.first().ok_or(Error::Damaged("a loop has no code"))?.start;
            let to_header = if bits & HEADER_IS_LATER != 0 { body.distance()? } else { 0 };
            let header = range_after(last_start, to_header, 0, chunk)?.start;
            let header = Some(header).filter(|_| bits & HEADER_IS_ELSEWHERE == 0);
            let (steps, tags) = match bits & LOOP_HAS_TAGS != 0 {
                true => (Some(body.rest.unsigned()?), self.add_list(body, chunk.table)?),
                false => (None, 0..0),
            };
            let of_loop = Some(LoopPart { number, parent, header, steps });
            let chunk = self.contents.chunks.len();
            self.contents.parts.push(RawPart { chunk, file_ranges, tags, of_loop });
        }
        Ok(())
    }

    fn add_packed(&mut self, body: &mut Body, chunk: &Chunk) -> Result<()> {
        let Some(list) = body.rest.unsigned()?.checked_sub(1) else { return Ok(()) };
        let list = usize::try_from(list).ok().and_then(|at| self.packed[chunk.table].get_mut(at));
        let list = list.map(std::mem::take).filter(|list| !list.is_empty());
        let list = list.ok_or(Error::Damaged("a function's packed records are missing"))?;
        // It is there for readers that pass over the distances.
        body.rest.unsigned()?;
        let mut other_half = None;
        let mut end = chunk.file_range.start;
        for record in list {
            let gap = if record.has_gap { body.distance()? } else { 0 };
            let size = match record.size {
                OWN_DISTANCE => body.distance()?,
                HALF_DISTANCE if other_half.is_some() => other_half.take().unwrap_or_default(),
                HALF_DISTANCE => {
                    let both = body.distance()?;
                    other_half = Some(both / 16);
                    both % 16
                }
                size => size.into(),
            };
            let file_range = range_after(end, gap, size, chunk)?;
            end = file_range.end;
            // A pseudo-instruction may have come to no bytes.
            if size > 0 {
                let (chunk, tags, class) = (self.contents.chunks.len(), record.tags, record.class);
                self.contents.records.push(RawRecord { file_range, chunk, tags, class });
            }
        }
        Ok(())
    }

    /// Returns where the last one ends.
    fn add_plain(&mut self, body: &mut Body, chunk: &mut Chunk) -> Result<u64> {
        let mut end = chunk.file_range.start;
        while !body.rest.0.is_empty() {
            let head = body.rest.unsigned()?;
            let gap = if head & HAS_GAP != 0 { body.distance()? } else { 0 };
            let file_range = range_after(end, gap, body.distance()?, chunk)?;
            end = file_range.end;
            let tags = self.add_tags(body, chunk.table, (head >> COUNT_SHIFT) + 1)?;
            if file_range.is_empty() {
                chunk.notes.extend(self.contents.tags.drain(tags).filter(|tag| !tag.is_set()));
            } else {
                let (chunk, class) = (self.contents.chunks.len(), (head & CLASS_BITS) as u8);
                self.contents.records.push(RawRecord { file_range, chunk, tags, class });
            }
        }
        Ok(end)
    }

    fn add_global(&mut self, from: &TagSection<'a, '_>, head: &Head, mut body: Body) -> Result<()> {
        let table = self.table_at(from, head.values)?;
        let name = names_in(self.contents.table(table).node(head.names)?)?.swap_remove(0);
        let tags = self.add_list(&mut body, table)?;
        self.adopt_sets(table, tags.start)?;
        let place = match head.subject {
            PLACED_GLOBAL => match from.data_at(head.base, head.start)? {
                Some((section, offset)) => Some(DataPlace::new(&section, offset)?),
                None => return self.skip_dropped(from, head),
            },
            MERGED_CONSTANT => {
                match self.variables.find(&name, head.size, Some(body.rest.unsigned()?))? {
                    Found::Dropped => return Ok(()),
                    found => found.place(),
                }
            }
            _ => self.variables.find(&name, head.size, None)?.place(),
        };
        self.contents.globals.push(RawGlobal { name, table, place, size: head.size, tags });
        Ok(())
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
