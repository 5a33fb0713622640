//! A packed table: a module's values, and most of its records, in compressed streams.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use crate::contents::RawTag;
use crate::cursor::Cursor;
use crate::error::{Error, Result};
use crate::table::Table;

pub(crate) const LARGEST_PART: u64 = 1 << 30;
pub(crate) const OWN_DISTANCE: u8 = 0;
pub(crate) const HALF_DISTANCE: u8 = 15;
const MALFORMED: Error = Error::Damaged("a packed record is malformed");
const PAGE_BITS: u32 = 6;
const RETURN_CLASS: u8 = 1 << 4;

#[derive(Clone)]
pub(crate) struct PackedRecord {
    pub class: u8,
    pub has_gap: bool,
    /// `OWN_DISTANCE` or `HALF_DISTANCE` if it is among the chunk's distances.
    pub size: u8,
    pub tags: Range<usize>,
}

/// The records of one chunk each.
pub(crate) type Lists = Vec<Vec<PackedRecord>>;

#[derive(Clone, Copy)]
enum Form {
    Nodes { kind: u64 },
    Numbers { kind: u64, kind_of_pairs: Option<u64> },
    WordWithNumbers { kind: u64, word: u64 },
    LoneWord { kind: u64, node: u64 },
}

/// A stream of steps from one number to the next.
struct Numbers<'s> {
    steps: Cursor<'s>,
    pages: &'s [u64],
    last: u64,
}

struct Unpacker<'s> {
    table: Vec<u8>,
    tags: &'s mut Vec<RawTag>,
    heads: Cursor<'s>,
    members: Numbers<'s>,
    pairs: Cursor<'s>,
    numbers_of_words: Numbers<'s>,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    forms: Vec<Form>,
    sets: Vec<Range<usize>>,
    last_node: u64,
    /// For each number: the node that holds only it, and the last number that was paired with it.
    numbers: HashMap<i64, (u64, i64)>,
}

fn part(rest: &mut Cursor) -> Result<Vec<u8>> {
    let (size, stored_size) = (rest.unsigned()?, rest.unsigned()?);
    let stored = rest.take(stored_size)?;
    if size == stored_size {
        return Ok(stored.to_vec());
    }
    if size > LARGEST_PART {
        return Err(Error::TableTooLarge);
    }
    let mut bytes = Vec::new();
    let frame = ruzstd::decoding::StreamingDecoder::new(stored).ok();
    let read = frame.and_then(|frame| frame.take(size + 1).read_to_end(&mut bytes).ok());
    match read == usize::try_from(size).ok() {
        true => Ok(bytes),
        false => Err(Error::Damaged("a compressed part of a table is corrupt")),
    }
}

/// Returns the plain table in `whole`, and its packed records, whose tags join `tags`.
pub(crate) fn unpack(whole: &[u8], tags: &mut Vec<RawTag>) -> Result<(Vec<u8>, Lists)> {
    let mut rest = Cursor(whole);
    let version = rest.byte()?;
    rest.unsigned()?;
    if version == 1 || rest.byte()? == 0 {
        return Ok((whole.to_vec(), Vec::new()));
    }
    let table = part(&mut rest)?;
    let (page_steps, heads, members) = (part(&mut rest)?, part(&mut rest)?, part(&mut rest)?);
    let (pairs, numbers_of_words) = (part(&mut rest)?, part(&mut rest)?);

    let (mut steps, mut pages) = (Cursor(&page_steps), Vec::new());
    while !steps.0.is_empty() {
        pages.push(steps.unsigned()?.wrapping_add(pages.last().copied().unwrap_or_default()));
    }
    let [members, numbers_of_words] = [&members, &numbers_of_words].map(|bytes| Numbers {
        steps: Cursor(bytes),
        pages: &pages,
        last: 0,
    });
    let (heads, pairs, seen) = (Cursor(&heads), Cursor(&pairs), Seen::default());
    let mut unpacker = Unpacker { table, tags, heads, members, pairs, numbers_of_words, seen };
    let mut lists = Vec::new();
    while !unpacker.heads.0.is_empty() {
        let count = unpacker.heads.unsigned()?;
        lists.push((0..count).map(|_| unpacker.record()).collect::<Result<_>>()?);
    }
    Ok((unpacker.table, lists))
}

impl Numbers<'_> {
    fn take(&mut self, count: u64) -> Result<Vec<i64>> {
        let next = |_| {
            self.last = self.last.wrapping_add_signed(self.steps.signed()?);
            let page =
                usize::try_from(self.last >> PAGE_BITS).ok().and_then(|at| self.pages.get(at));
            Ok((page.ok_or(MALFORMED)? << PAGE_BITS | (self.last % (1 << PAGE_BITS))).cast_signed())
        };
        (0..count).map(next).collect()
    }
}

impl Unpacker<'_> {
    fn record(&mut self) -> Result<PackedRecord> {
        let first = self.heads.byte()?;
        let (mut class, mut has_gap) = (first >> 4, false);
        let tags = loop {
            match self.heads.unsigned()? {
                0 => has_gap = true,
                1 => class |= RETURN_CLASS,
                code if code % 2 == 0 => break self.new_set(code / 2 - 1)?,
                code => {
                    let back = usize::try_from(code / 2 - 1).or(Err(MALFORMED))?;
                    break self.seen.sets.iter().nth_back(back).ok_or(MALFORMED)?.clone();
                }
            }
        };
        Ok(PackedRecord { class, has_gap, size: first & 0xf, tags })
    }

    fn form(&mut self, number: u64) -> Result<Form> {
        if number == self.seen.forms.len() as u64 {
            let (sort, kind) = (self.heads.unsigned()?, self.heads.unsigned()?);
            let (extra, table) = (self.heads.unsigned()?, Table(&self.table));
            table.kind(kind)?;
            self.seen.forms.push(match sort {
                0 => Form::Nodes { kind },
                1 => Form::Numbers { kind, kind_of_pairs: None },
                2 => Form::Numbers { kind, kind_of_pairs: Some(table.kind(extra)?) },
                3 => Form::WordWithNumbers { kind, word: extra },
                4 => Form::LoneWord {
                    kind,
                    node: Table::append_node(&mut self.table, Some(extra), &[]),
                },
                _ => return Err(MALFORMED),
            });
        }
        let form = usize::try_from(number).ok().and_then(|at| self.seen.forms.get(at));
        form.copied().ok_or(MALFORMED)
    }

    fn new_set(&mut self, first_form: u64) -> Result<Range<usize>> {
        let (first, mut form) = (self.tags.len(), self.form(first_form)?);
        let has_number = matches!(form, Form::Nodes { .. } | Form::Numbers { .. });
        while self.add_run(form)? {
            let next = self.heads.unsigned()?;
            form = self.form(next)?;
        }
        self.seen.sets.extend(has_number.then_some(first..self.tags.len()));
        Ok(first..self.tags.len())
    }

    /// Returns whether another follows in the set.
    fn add_run(&mut self, form: Form) -> Result<bool> {
        let head = if let Form::LoneWord { .. } = form { 0 } else { self.heads.unsigned()? };
        match form {
            Form::Nodes { kind } => {
                for _ in 0..head / 2 {
                    let node = &mut self.seen.last_node;
                    *node = node.wrapping_add_signed(self.members.steps.signed()?);
                    self.tags.push(RawTag { kind, node: *node });
                }
            }
            Form::LoneWord { kind, node } => self.tags.push(RawTag { kind, node }),
            Form::WordWithNumbers { kind, word } => {
                let numbers = self.numbers_of_words.take(head / 2)?;
                let node = Table::append_node(&mut self.table, Some(word), &numbers);
                self.tags.push(RawTag { kind, node });
            }
            Form::Numbers { kind, kind_of_pairs } => {
                let numbers = self.members.take(head / 2)?;
                for &number in &numbers {
                    let make = || (Table::append_node(&mut self.table, None, &[number]), -1);
                    let node = self.seen.numbers.entry(number).or_insert_with(make).0;
                    self.tags.push(RawTag { kind, node });
                }
                if let Some(kind) = kind_of_pairs {
                    numbers.into_iter().try_for_each(|number| self.add_pairs(kind, number))?;
                }
            }
        }
        Ok(head % 2 == 1)
    }

    fn add_pairs(&mut self, kind: u64, number: i64) -> Result<()> {
        let (_, last) = self.seen.numbers.entry(number).or_default();
        while let Some(code) = self.pairs.unsigned()?.checked_sub(1) {
            let size = (code / 4).cast_signed();
            *last = last.wrapping_add(if code & 2 == 0 { size } else { -size - 1 });
            let node = Table::append_node(&mut self.table, None, &[number, *last]);
            self.tags.push(RawTag { kind, node });
            if code % 2 == 0 {
                break;
            }
        }
        Ok(())
    }
}
