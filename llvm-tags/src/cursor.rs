//! The numbers that both sections are made of.

use crate::error::{Error, Result};

const OVERRUN: Error = Error::Damaged("an entry runs past its end");
const BAD_NUMBER: Error = Error::Damaged("a number is cut off or too large");

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn at(bytes: &'a [u8], offset: u64) -> Result<Self> {
        let mut cursor = Self(bytes);
        cursor.take(offset).map_err(|_| Error::Damaged("an offset is out of range"))?;
        Ok(cursor)
    }

    pub fn take(&mut self, count: u64) -> Result<&'a [u8]> {
        let count = usize::try_from(count).map_err(|_| OVERRUN)?;
        self.0.split_off(..count).ok_or(OVERRUN)
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    pub fn fixed(&mut self, size: u64, is_little_endian: bool) -> Result<u64> {
        let (bytes, append) = (self.take(size)?.iter(), |sum, &byte| sum << 8 | u64::from(byte));
        Ok(if is_little_endian { bytes.rfold(0, append) } else { bytes.fold(0, append) })
    }

    pub fn unsigned(&mut self) -> Result<u64> {
        leb128::read::unsigned(&mut self.0).map_err(|_| BAD_NUMBER)
    }

    pub fn signed(&mut self) -> Result<i64> {
        leb128::read::signed(&mut self.0).map_err(|_| BAD_NUMBER)
    }
}
