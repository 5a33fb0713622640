//! A tag's node, and how it appears in JSON.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::error::{Error, Result};

pub(crate) const DEEPEST: usize = 1000;
pub(crate) const LARGEST: usize = 1_000_000;

/// Past this, a reader of JSON that uses doubles would round an integer.
const LARGEST_EXACT: u64 = 1 << 53;

/// A metadata operand. `Display` and `Serialize` give its JSON.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    Null,
    String(Cow<'a, [u8]>),
    Node(Vec<Value<'a>>),
    Integer(i64),
    /// An integer too wide for 64 bits.
    Decimal(Cow<'a, str>),
    Real(f64),
    Symbol(Cow<'a, str>),
    /// Any other operand, as IR prints it.
    Text(Cow<'a, str>),
    /// An enclosing node: 1 is the one that holds this operand.
    Cycle(usize),
}

impl Value<'_> {
    /// Whether some string, integer or symbol in it is written as `text`.
    pub fn mentions(&self, text: &str) -> bool {
        match self {
            Self::Node(operands) => operands.iter().any(|operand| operand.mentions(text)),
            Self::String(bytes) => **bytes == *text.as_bytes(),
            Self::Integer(number) => text.parse() == Ok(*number),
            Self::Decimal(word) | Self::Symbol(word) => word == text,
            _ => false,
        }
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Null => to.serialize_none(),
            Self::String(bytes) => match str::from_utf8(bytes) {
                Ok(text) => to.serialize_str(text),
                Err(_) => to.collect_map([("bytes", bytes)]),
            },
            Self::Node(operands) => to.collect_seq(operands),
            Self::Integer(number) if number.unsigned_abs() > LARGEST_EXACT => {
                to.collect_str(number)
            }
            Self::Integer(number) => to.serialize_i64(*number),
            Self::Decimal(digits) => to.serialize_str(digits),
            Self::Real(number) => to.serialize_f64(*number),
            Self::Symbol(name) => to.collect_map([("symbol", name)]),
            Self::Text(text) => to.collect_map([("ir", text)]),
            Self::Cycle(levels) => to.collect_map([("cycle", levels)]),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// Unfolds a graph of nodes into a tree, within the limits on depth and size.
pub struct Expansion<Id> {
    enclosing: Vec<Id>,
    operands: usize,
}

impl<Id> Default for Expansion<Id> {
    fn default() -> Self {
        Self { enclosing: Vec::new(), operands: 0 }
    }
}

impl<Id: PartialEq> Expansion<Id> {
    /// The node `id`, whose `count` operands `next` gives one by one.
    pub fn node<'a>(
        &mut self,
        id: Id,
        count: usize,
        mut next: impl FnMut(&mut Self) -> Result<Value<'a>>,
    ) -> Result<Value<'a>> {
        if let Some(level) = self.enclosing.iter().rev().position(|outer| *outer == id) {
            return Ok(Value::Cycle(level + 1));
        }
        self.operands = self.operands.saturating_add(count);
        if self.enclosing.len() == DEEPEST || self.operands > LARGEST {
            return Err(Error::ValueTooLarge);
        }
        self.enclosing.push(id);
        let mut operands = Vec::with_capacity(count);
        for _ in 0..count {
            operands.push(next(self)?);
        }
        self.enclosing.pop();
        Ok(Value::Node(operands))
    }
}
