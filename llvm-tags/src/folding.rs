//! Identical code that a linker folded: a claim holds there only if each copy had it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use crate::contents::{Chunk, Contents, RawTag};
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
    let knows_claims =
        group.len() == 1 || chunks().all(|c| contents.table(c.table).claims().is_some());
    let names = functions.iter().rev().map(|function| function.name.to_string());
    (functions.len() > 1 && !(is_whole && knows_claims)).then(|| names.collect())
}

/// A claim as any table spells it. One that has no spelling equals no other.
fn claim_key(contents: &Contents, chunk: &Chunk, raw: RawTag) -> Option<Option<String>> {
    if raw.kind == RawTag::SET_OF_CLAIMS {
        return Some(None);
    }
    contents.table(chunk.table).claims().filter(|claims| claims.contains(&raw.kind))?;
    let tag = contents.tag(chunk.table, raw);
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

    // Records, and then parts.
    let records = contents.records.iter().map(|it| (it.chunk, None, &it.file_range, &it.tags));
    let parts = (contents.parts.iter())
        .map(|it| (it.chunk, Some(it.of_loop.is_some()), &it.file_ranges[0], &it.tags));
    let folded = records.chain(parts).enumerate().filter(|(_, it)| needed.contains_key(&it.0));

    let mut holders = HashMap::<_, HashSet<usize>>::new();
    let mut claims = Vec::new();
    for (place, (chunk, scope, range, tags)) in folded {
        for at in tags.clone() {
            if let Some(claim) = claim_key(contents, &contents.chunks[chunk], contents.tags[at]) {
                let key = claim.map(|claim| (scope, range.clone(), claim));
                holders.entry(key.clone()).or_default().insert(chunk);
                claims.push((place, at, chunk, key));
            }
        }
    }
    for (place, at, chunk, key) in claims.into_iter().rev() {
        let tags: &mut Range<usize> = match place.checked_sub(contents.records.len()) {
            Some(part) => &mut contents.parts[part].tags,
            None => &mut contents.records[place].tags,
        };
        if (key.is_none() || holders[&key].len() < needed[&chunk]) && tags.contains(&at) {
            contents.tags[at..tags.end].rotate_left(1);
            tags.end -= 1;
        }
    }
    contents.records.retain(|record| !record.tags.is_empty());
    doubts
}
