//! Stable instruction IDs: the tags that `assign-ids` and `number-copies` attach.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::contents::{Chunk, Contents};
use crate::error::{Error, Result};
use crate::file::{Record, TagFile};
use crate::table::Tag;
use crate::value::Value;

pub const ID_KIND: &str = "ir.id";
const COPY_KIND: &str = "ir.copy";
const INLINED_KIND: &str = "ir.inlined";
const RANGE_KIND: &str = "llvm.ids";
const OWN_RANGE_KIND: &str = "llvm.ids.own";

/// The IDs that one function got: an entry of `!llvm.ids`.
#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
#[non_exhaustive]
pub struct IdRange {
    pub first: u64,
    pub count: u64,
    /// Its name at that time.
    pub function: String,
    /// Empty for a function that modules share, such as an inline function of C++.
    pub module: String,
    /// A hash of the outline of its body.
    pub shape: i64,
}

impl Value<'_> {
    /// The ID, if this is the node of an `ir.id` tag.
    pub fn as_id(&self) -> Option<u64> {
        match self.operands() {
            [Self::Integer(id)] => Some(id.cast_unsigned()),
            _ => None,
        }
    }

    /// The range, if this is an entry of `!llvm.ids`.
    pub fn as_id_range(&self) -> Option<IdRange> {
        use Value::{Integer, String as Text};
        let [Integer(first), Integer(count), Text(function), _, Text(module), Integer(shape)] =
            self.operands()
        else {
            return None;
        };
        let text = |bytes: &Cow<[u8]>| String::from_utf8_lossy(bytes).into_owned();
        Some(IdRange {
            first: first.cast_unsigned(),
            count: count.cast_unsigned(),
            function: text(function),
            module: text(module),
            shape: *shape,
        })
    }

    pub(crate) fn operands(&self) -> &[Self] {
        if let Self::Node(operands) = self { operands } else { &[] }
    }
}

impl IdRange {
    pub fn contains(&self, id: u64) -> bool {
        id.checked_sub(self.first).is_some_and(|index| index < self.count)
    }
}

impl fmt::Display for IdRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.function.escape_debug())?;
        match self.module.is_empty() {
            true => Ok(()),
            false => write!(f, " of the module `{}`", self.module.escape_debug()),
        }
    }
}

fn range_in(note: Tag) -> Result<IdRange> {
    note.value()?.as_id_range().ok_or(Error::Damaged("a range of IDs is malformed"))
}

impl Contents {
    fn range_notes<'f>(&'f self, chunk: &'f Chunk) -> impl Iterator<Item = Tag<'f>> {
        let tags = chunk.notes.iter().map(|raw| self.tag(chunk.table, *raw));
        tags.filter(|tag| [RANGE_KIND, OWN_RANGE_KIND].contains(&&*tag.kind()))
    }
}

impl<'f> Record<'f> {
    pub(crate) fn values(&self, kind: &str) -> Result<Vec<Value<'f>>> {
        self.tags().filter(|tag| tag.kind() == kind).map(|tag| tag.value()).collect()
    }

    /// The IDs of the IR instructions whose work this does.
    pub fn ids(&self) -> Result<Vec<u64>> {
        Ok(self.values(ID_KIND)?.iter().filter_map(Value::as_id).collect())
    }

    /// Which of its function's copies of `id` this belongs to. It has several after a merge.
    pub fn copies(&self, id: u64) -> Result<Vec<i64>> {
        let number = |value: &Value| match value.operands() {
            [Value::Integer(of), Value::Integer(copy)] if of.cast_unsigned() == id => Some(*copy),
            _ => None,
        };
        Ok(self.values(COPY_KIND)?.iter().filter_map(number).collect())
    }

    /// Pairs of an ID and that of the call which it was inlined for, if IDs had the policy `inline`.
    pub fn inlined_calls(&self) -> Result<Vec<(u64, u64)>> {
        let link = |value: &Value| match value.operands() {
            [Value::Integer(id), Value::Integer(call)] => {
                Some((id.cast_unsigned(), call.cast_unsigned()))
            }
            _ => None,
        };
        Ok(self.values(INLINED_KIND)?.iter().filter_map(link).collect())
    }

    /// Its IDs, less those of the calls that it was inlined for.
    pub fn own_ids(&self) -> Result<Vec<u64>> {
        let links = self.inlined_calls()?.into_iter().filter(|(id, call)| id != call);
        let calls = BTreeSet::from_iter(links.map(|(_, call)| call));
        let all = self.ids()?;
        let own = Vec::from_iter(all.iter().copied().filter(|id| !calls.contains(id)));
        Ok(if own.is_empty() { all } else { own })
    }

    /// The ranges that hold one of this record's IDs. Several are a collision.
    pub fn ranges_of(&self, id: u64) -> Result<Vec<IdRange>> {
        let ranges = self.contents.range_notes(self.chunk()).map(range_in);
        ranges.filter(|range| range.as_ref().map_or(true, |range| range.contains(id))).collect()
    }
}

impl TagFile<'_> {
    /// The ranges that the file's IDs are from, in order.
    pub fn id_ranges(&self) -> Result<BTreeSet<IdRange>> {
        let chunks = self.contents.chunks.iter();
        chunks.flat_map(|chunk| self.contents.range_notes(chunk)).map(range_in).collect()
    }

    /// The pairs of functions that got the same IDs. The two may be alike in every way.
    pub fn id_collisions(&self) -> Result<BTreeSet<[IdRange; 2]>> {
        let mut collisions = BTreeSet::new();
        let mut owners = BTreeMap::new();
        for chunk in &self.contents.chunks {
            let mut listed = BTreeSet::new();
            for note in self.contents.range_notes(chunk) {
                let (range, table) = (range_in(note)?, note.table.identity());
                let has_other_owner = note.kind() == OWN_RANGE_KIND
                    && *owners.entry(range.clone()).or_insert(table) != table;
                let is_listed_twice = !listed.insert(range.clone()) && !range.module.is_empty();
                if has_other_owner || is_listed_twice {
                    collisions.insert([range.clone(), range]);
                }
            }
        }
        let mut furthest: Option<IdRange> = None;
        let end = |range: &IdRange| range.first.saturating_add(range.count);
        for range in self.id_ranges()? {
            if let Some(earlier) = furthest.as_ref().filter(|r| r.contains(range.first)) {
                collisions.insert([earlier.clone(), range.clone()]);
            }
            furthest = furthest.into_iter().chain([range]).max_by_key(end);
        }
        Ok(collisions)
    }
}
