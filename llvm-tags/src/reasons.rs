//! Why the compiler made an instruction: the tags of `-carry-reasons`.

use crate::error::Result;
use crate::file::Record;
use crate::value::Value;

pub const REASON_KIND: &str = "llvm.made";

#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// Such as `spill`.
    pub word: String,
    /// The IDs of the value that it moves.
    pub value: Vec<u64>,
}

impl Record<'_> {
    /// None if it stands for an IR instruction. It has several after a merge.
    pub fn reasons(&self) -> Result<Vec<Reason>> {
        let id = |operand: &Value| match operand {
            Value::Integer(id) => Some(id.cast_unsigned()),
            _ => None,
        };
        let reason = |node: &Value| match node.operands() {
            [Value::String(word), rest @ ..] => Some(Reason {
                word: String::from_utf8_lossy(word).into_owned(),
                value: rest.iter().filter_map(id).collect(),
            }),
            _ => None,
        };
        Ok(self.values(REASON_KIND)?.iter().filter_map(reason).collect())
    }
}
