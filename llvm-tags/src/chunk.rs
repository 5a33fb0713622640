//! Decodes the tag sections: a chunk of records for each function, or part of one.

use std::borrow::Cow;
use std::ops::Range;

use object::Object;

use crate::cursor::Cursor;
use crate::elf::{Elf, Field, TagSection};
use crate::error::{Error, Result, check_version};
use crate::table::Table;
use crate::value::Value;

const CLASS_BITS: u64 = 0x1f;
const HAS_GAP: u64 = 1 << 5;
const COUNT_SHIFT: u32 = 6;

pub(crate) struct Chunk<'a> {
    /// The function, then its aliases.
    pub names: Vec<Cow<'a, str>>,
    /// The place in `Elf::code`.
    pub section: usize,
    pub file_range: Range<u64>,
    pub table: Table<'a>,
    /// The tags of its records of size 0.
    pub notes: Vec<RawTag<'a>>,
}

/// The kind, and the offset of the node.
type RawTag<'a> = (&'a [u8], u64);

pub(crate) struct RawRecord {
    pub file_range: Range<u64>,
    pub chunk: usize,
    pub tags: Range<usize>,
    pub class: u8,
}

#[derive(Default)]
pub(crate) struct Contents<'a> {
    pub chunks: Vec<Chunk<'a>>,
    pub records: Vec<RawRecord>,
    pub tags: Vec<RawTag<'a>>,
}

impl<'a> Contents<'a> {
    pub fn read(elf: &Elf<'a>) -> Result<Self> {
        let mut contents = Self::default();
        for section in elf.tag_sections()? {
            let mut rest = Cursor(section.bytes);
            while let Ok(version) = rest.byte() {
                check_version(version)?;
                let size = rest.fixed(4, elf.object.is_little_endian());
                let offset = (section.bytes.len() - rest.0.len()) as u64;
                let body = size.and_then(|size| rest.take(size)).map_err(|_| Error::Truncated)?;
                contents.add_chunk(elf, &section, offset, Cursor(body))?;
            }
        }
        Ok(contents)
    }

    fn add_chunk(
        &mut self,
        elf: &Elf<'a>,
        from: &TagSection,
        offset: u64,
        mut body: Cursor<'a>,
    ) -> Result<()> {
        let mut field = |index: u64| -> Result<Field> {
            let word = body.fixed(elf.word_size(), elf.object.is_little_endian())?;
            Ok(Field { offset: offset + index * elf.word_size(), word })
        };
        let (code, values) = (field(0)?, field(1)?);
        let Some((section, start)) = elf.code_at(from, code)? else {
            // A linker that keeps a chunk and drops its code writes zero.
            return match code.word == 0 && !elf.is_relocatable() {
                true => Ok(()),
                false => Err(Error::Damaged("an address is outside the file's code")),
            };
        };
        let table = elf.values_at(from, values).and_then(|(all, at)| Table::parse(all, at))?;
        let names = names_in(table.node(body.unsigned()?)?)?;

        let code = &elf.code[section];
        let size = body.unsigned()?;
        if start.saturating_add(size) > code.bytes.len() as u64 {
            return Err(Error::Damaged("a function runs past its section"));
        }
        let start = code.file_offset.saturating_add(start);
        let file_range = start..start.saturating_add(size);
        let notes = self.add_records(body, table, file_range.clone())?;
        self.chunks.push(Chunk { names, section, file_range, table, notes });
        Ok(())
    }

    /// Returns the chunk's notes.
    fn add_records(
        &mut self,
        mut body: Cursor,
        table: Table<'a>,
        code: Range<u64>,
    ) -> Result<Vec<RawTag<'a>>> {
        let (mut end, mut node, mut notes) = (code.start, 0_u64, Vec::new());
        while !body.0.is_empty() {
            let head = body.unsigned()?;
            let start = end.saturating_add(if head & HAS_GAP != 0 { body.unsigned()? } else { 0 });
            end = start.saturating_add(body.unsigned()?);
            let first_tag = self.tags.len();
            for _ in 0..=head >> COUNT_SHIFT {
                let kind = table.string(body.unsigned()?)?;
                node = node.wrapping_add_signed(body.signed()?);
                self.tags.push((kind, node));
            }
            // A pseudo-instruction may have come to no bytes.
            if end > start {
                self.records.push(RawRecord {
                    file_range: start..end,
                    chunk: self.chunks.len(),
                    tags: first_tag..self.tags.len(),
                    class: (head & CLASS_BITS) as u8,
                });
            } else {
                notes.extend(self.tags.drain(first_tag..));
            }
        }
        match end == code.end {
            true => Ok(notes),
            false => Err(Error::Damaged("the records do not add up to their function's size")),
        }
    }
}

fn names_in(node: Value<'_>) -> Result<Vec<Cow<'_, str>>> {
    let name = |operand| match operand {
        Value::String(Cow::Borrowed(bytes)) => Some(String::from_utf8_lossy(bytes)),
        _ => None,
    };
    let names = match node {
        Value::Node(operands) if !operands.is_empty() => operands.into_iter().map(name).collect(),
        _ => None,
    };
    names.ok_or(Error::Damaged("a function has no name"))
}
