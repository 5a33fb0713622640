//! Identical code that a linker folded: a claim holds there only if each copy had it.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::chunk::{Chunk, Contents, RawTag};
use crate::symbols::Symbols;

/// Chunks that overlap or lie in one function, as places in `Contents::chunks`.
fn copies(contents: &Contents, symbols: &Symbols) -> Vec<Vec<usize>> {
    let extent = |chunk: &Chunk| {
        let own = &chunk.file_range;
        let function = symbols.functions_at(own.start).next();
        (function.map_or(own.start, |symbol| symbol.file_offset), own.end)
    };
    let mut extents = Vec::from_iter(contents.chunks.iter().map(extent).zip(0..));
    extents.sort_unstable();
    let (mut groups, mut reach) = (Vec::<Vec<usize>>::new(), 0);
    for ((start, end), chunk) in extents {
        match groups.last_mut().filter(|_| start < reach) {
            Some(group) => group.push(chunk),
            None => groups.push(vec![chunk]),
        }
        reach = end.max(reach);
    }
    groups
}

/// The functions there, unless the records are known to be those of all.
fn in_doubt(contents: &Contents, symbols: &Symbols, group: &[usize]) -> Option<Vec<String>> {
    let chunks = || group.iter().map(|at| &contents.chunks[*at]);
    let functions = Vec::from_iter(symbols.functions_at(chunks().next()?.file_range.start));
    let own = HashSet::<&str>::from_iter(chunks().flat_map(|c| &c.names).map(String::as_str));
    let is_whole = functions.iter().all(|function| {
        own.contains(&*function.name) || chunks().any(|chunk| chunk.is_of(function))
    });
    let knows_claims = group.len() == 1 || chunks().all(|c| contents.table(c).claims().is_some());
    let names = functions.iter().rev().map(|function| function.name.to_string());
    (functions.len() > 1 && !(is_whole && knows_claims)).then(|| names.collect())
}

/// A claim as any table spells it.
fn claim_key(contents: &Contents, chunk: &Chunk, raw: RawTag) -> Option<Option<String>> {
    contents.table(chunk).claims().filter(|claims| claims.contains(&raw.kind))?;
    let tag = contents.tag(chunk, raw);
    Some(tag.value().ok().map(|value| format!("{:?} {value:?}", tag.kind())))
}

/// Drops the claims that some copy lacks, and the records that have no tag left.
/// Returns the groups of functions whose tags may be incomplete.
pub(crate) fn settle(contents: &mut Contents, symbols: &Symbols) -> BTreeSet<Vec<String>> {
    let (mut doubts, mut needed) = (BTreeSet::new(), HashMap::new());
    for group in copies(contents, symbols) {
        let doubt = in_doubt(contents, symbols, &group);
        let count = group.len() + usize::from(doubt.is_some());
        needed.extend(group.iter().filter(|_| count > 1).map(|chunk| (*chunk, count)));
        doubts.extend(doubt);
    }

    let mut holders = HashMap::<_, HashSet<usize>>::new();
    let mut claims = Vec::new();
    let folded = contents.records.iter().enumerate().filter(|(_, r)| needed.contains_key(&r.chunk));
    for (place, record) in folded {
        for at in record.tags.clone() {
            let chunk = &contents.chunks[record.chunk];
            if let Some(claim) = claim_key(contents, chunk, contents.tags[at]) {
                let key = claim.map(|claim| (record.file_range.clone(), claim));
                holders.entry(key.clone()).or_default().insert(record.chunk);
                claims.push((place, at, key));
            }
        }
    }
    for (place, at, key) in claims.into_iter().rev() {
        let record = &mut contents.records[place];
        if key.is_none() || holders[&key].len() < needed[&record.chunk] {
            contents.tags[at..record.tags.end].rotate_left(1);
            record.tags.end -= 1;
        }
    }
    contents.records.retain(|record| !record.tags.is_empty());
    doubts
}
