//! The value table: the strings and nodes of one module.

use std::borrow::Cow;
use std::ops::Range;

use crate::contents::RawTag;
use crate::cursor::Cursor;
use crate::error::{Error, Result, check_version};
use crate::value::{Expansion, Value};

const STRING: u8 = 1;
const INTEGER: u8 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Table<'a>(pub &'a [u8]);

/// One (kind, node) pair.
#[derive(Clone, Copy)]
pub struct Tag<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) kind: u64,
    pub(crate) node: u64,
}

impl<'a> Tag<'a> {
    pub fn kind(&self) -> Cow<'a, str> {
        // Reading the record has checked it.
        String::from_utf8_lossy(self.table.string(self.kind).unwrap_or_default())
    }

    /// Always a [`Value::Node`]. It is decoded at each call.
    pub fn value(&self) -> Result<Value<'a>> {
        self.table.node(self.node)
    }
}

impl<'a> Table<'a> {
    /// The bytes of the table that starts at `offset`.
    pub fn find(section: &[u8], offset: u64) -> Result<&[u8]> {
        let mut whole = Cursor::at(section, offset)?;
        let mut header = whole;
        check_version(header.byte().map_err(|_| Error::Truncated)?)?;
        let table = header.unsigned().and_then(|size| whole.take(size));
        table.map_err(|_| Error::Truncated)
    }

    /// Adds a node of a string, if any, and integers. Returns its offset.
    pub fn append_node(table: &mut Vec<u8>, string: Option<u64>, integers: &[i64]) -> u64 {
        let offset = table.len() as u64;
        let mut write = || {
            leb128::write::unsigned(table, integers.len() as u64 + u64::from(string.is_some()))?;
            if let Some(string) = string {
                table.push(STRING);
                leb128::write::unsigned(table, string)?;
            }
            for integer in integers {
                table.push(INTEGER);
                leb128::write::signed(table, *integer)?;
            }
            std::io::Result::Ok(offset)
        };
        write().expect("a vector takes any bytes")
    }

    /// Checks that `offset` can name a kind, and returns it.
    pub fn kind(self, offset: u64) -> Result<u64> {
        match offset > RawTag::SET_OF_CLAIMS {
            true => self.string(offset).and(Ok(offset)),
            false => Err(Error::Damaged("a tag has no kind")),
        }
    }

    /// The offsets of the kinds that have the `all` policy, if the table tells.
    pub fn claims(self) -> Option<Range<u64>> {
        let mut head = Cursor(self.0.get(1..)?);
        head.unsigned().ok()?;
        head.take(2).ok().filter(|empty_string| *empty_string == [0, 0])?;
        let size = head.unsigned().ok()?;
        let first = (self.0.len() - head.0.len()) as u64;
        Some(first..first.saturating_add(size))
    }

    /// Tells it from the tables of the file's other modules, even from equal ones.
    pub fn identity(self) -> usize {
        self.0.as_ptr().addr()
    }

    pub fn string(self, offset: u64) -> Result<&'a [u8]> {
        let mut cursor = Cursor::at(self.0, offset)?;
        let size = cursor.unsigned()?;
        let bytes = cursor.take(size)?;
        match cursor.byte()? {
            0 => Ok(bytes),
            _ => Err(Error::Damaged("a string has no end")),
        }
    }

    pub fn node(self, offset: u64) -> Result<Value<'a>> {
        self.expand(offset, &mut Expansion::default())
    }

    fn expand(self, offset: u64, tree: &mut Expansion<u64>) -> Result<Value<'a>> {
        let mut cursor = Cursor::at(self.0, offset)?;
        let count = usize::try_from(cursor.unsigned()?).ok().filter(|n| *n <= cursor.0.len());
        let count = count.ok_or(Error::Damaged("a node runs past its table"))?;
        tree.node(offset, count, |tree| self.operand(&mut cursor, tree))
    }

    fn operand(self, cursor: &mut Cursor<'a>, tree: &mut Expansion<u64>) -> Result<Value<'a>> {
        let text = |offset| self.string(offset).map(String::from_utf8_lossy);
        Ok(match cursor.byte()? {
            0 => Value::Null,
            STRING => Value::String(self.string(cursor.unsigned()?)?.into()),
            2 => self.expand(cursor.unsigned()?, tree)?,
            INTEGER => Value::Integer(cursor.signed()?),
            4 => Value::Decimal(text(cursor.unsigned()?)?),
            5 => Value::Real(f64::from_bits(cursor.unsigned()?)),
            6 => Value::Symbol(text(cursor.unsigned()?)?),
            7 => Value::Text(text(cursor.unsigned()?)?),
            _ => return Err(Error::Damaged("an operand is of no known type")),
        })
    }
}
