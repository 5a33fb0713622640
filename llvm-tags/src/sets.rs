//! Large sets of tags, which share their parts in the file and here.

use std::collections::{BTreeSet, HashMap};

use crate::contents::RawTag;
use crate::cursor::Cursor;
use crate::error::{Error, Result};
use crate::table::Table;

const MALFORMED: Error = Error::Damaged("a shared set is malformed");

enum Entry {
    Tag(RawTag),
    /// The places of later entries.
    Union(Vec<usize>),
}

#[derive(Default)]
pub(crate) struct SharedSets {
    entries: Vec<Entry>,
}

impl SharedSets {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Reads the sets that one chunk's `tags` name by offset, and names them by place.
    pub fn adopt(&mut self, table: Table, tags: &mut [RawTag]) -> Result<()> {
        let offsets = tags.iter().filter(|tag| tag.is_set()).map(|tag| tag.node);
        let Some(first) = offsets.min() else { return Ok(()) };
        let mut rest = Cursor::at(table.0, first)?;
        let mut head = rest;
        head.unsigned()?;
        let last = usize::try_from(head.unsigned()?).unwrap_or(usize::MAX);
        let last = last.saturating_add(self.entries.len());

        let mut places = HashMap::new();
        for place in self.entries.len()..=last {
            places.insert((table.0.len() - rest.0.len()) as u64, place as u64);
            let (count, kind) = (rest.unsigned()?, rest.unsigned()?);
            if count == 0 {
                table.kind(kind)?;
                self.entries.push(Entry::Tag(RawTag { kind, node: rest.unsigned()? }));
                continue;
            }
            let member = |_| {
                let step = usize::try_from(rest.unsigned()?).ok();
                step.filter(|step| (1..=last - place).contains(step)).ok_or(MALFORMED)
            };
            let members = (0..count).map(member).map(|step| Ok(place + step?));
            self.entries.push(Entry::Union(members.collect::<Result<_>>()?));
        }
        for tag in tags.iter_mut().filter(|tag| tag.is_set()) {
            tag.node = *places.get(&tag.node).ok_or(MALFORMED)?;
        }
        Ok(())
    }

    pub fn members(&self, set: u64) -> impl Iterator<Item = RawTag> {
        let mut pending = BTreeSet::from([set as usize]);
        std::iter::from_fn(move || {
            loop {
                match &self.entries[pending.pop_first()?] {
                    Entry::Tag(tag) => return Some(*tag),
                    Entry::Union(members) => pending.extend(members),
                }
            }
        })
    }
}
