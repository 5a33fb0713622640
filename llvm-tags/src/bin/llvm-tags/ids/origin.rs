//! `origin`: from a place to the IR that it stands for, or to the reason why it was made.

use std::io::Write;

use anyhow::Result;
use llvm_tags::{Record, TagFile};
use serde::Serialize;

use super::{Flags, JsonLine, Origin, Resolver, Site, ranges_at, write_json};
use crate::places::{self, Places};

/// Code that was merged from many inlined copies has a chain for each.
const MOST_CHAINS: usize = 64;

#[derive(Serialize)]
struct IdLine<'a> {
    #[serde(flatten)]
    line: JsonLine<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    inlined_by: &'a [Origin<'a>],
}

#[derive(Serialize)]
struct ReasonLine<'a> {
    query: &'a str,
    #[serde(flatten)]
    site: &'a Site<'a>,
    reason: &'a str,
    moves: &'a [Origin<'a>],
}

/// The calls that `id` was inlined for, innermost first. An ID that was not has one empty chain.
fn chains_of(id: u64, links: &[(u64, u64)]) -> Vec<Vec<u64>> {
    let (mut chains, mut pending) = (Vec::new(), vec![vec![id]]);
    while let Some(chain) = pending.pop().filter(|_| chains.len() < MOST_CHAINS) {
        let calls = links
            .iter()
            .filter(|(inner, call)| chain.last() == Some(inner) && !chain.contains(call));
        let before = pending.len();
        pending.extend(calls.rev().map(|(_, call)| [&chain[..], &[*call]].concat()));
        if pending.len() == before {
            chains.push(chain[1..].to_vec());
        }
    }
    chains
}

struct Answer<'a> {
    resolver: &'a Resolver,
    query: &'a str,
    record: Record<'a>,
    json: bool,
}

impl<'a> Answer<'a> {
    fn origins_of(&self, ids: &[u64]) -> Result<Vec<Origin<'a>>> {
        let origin = |id: &u64| Ok(self.resolver.origin(*id, self.record.ranges_of(*id)?.first()));
        ids.iter().map(origin).collect()
    }

    /// Returns whether it has any.
    fn write_ids(&self, out: &mut impl Write) -> Result<bool> {
        let Self { resolver, query, record, json } = *self;
        let (ids, links) = (record.own_ids()?, record.inlined_calls()?);
        for &id in &ids {
            let site = &Site::new(record, Some(id))?;
            for range in ranges_at(record, id)? {
                let origin = &resolver.origin(id, range.as_ref());
                for chain in chains_of(id, &links) {
                    let inlined_by = &self.origins_of(&chain)?;
                    if json {
                        write_json(
                            IdLine {
                                line: JsonLine { query, origin, site: Some(site) },
                                inlined_by,
                            },
                            out,
                        )?;
                        continue;
                    }
                    writeln!(out, "{site}: {origin}")?;
                    inlined_by.iter().try_for_each(|call| writeln!(out, "  inlined by {call}"))?;
                }
            }
        }
        Ok(!ids.is_empty())
    }

    /// Returns whether it has any.
    fn write_reasons(&self, out: &mut impl Write) -> Result<bool> {
        let (site, reasons) = (&Site::new(self.record, None)?, self.record.reasons()?);
        for reason in &reasons {
            let (moves, reason) = (&self.origins_of(&reason.value)?, &reason.word);
            if self.json {
                write_json(ReasonLine { query: self.query, site, reason, moves }, out)?;
                continue;
            }
            writeln!(out, "{site}: made by the compiler: {}", reason.escape_debug())?;
            moves.iter().try_for_each(|value| writeln!(out, "  moves {value}"))?;
        }
        Ok(!reasons.is_empty())
    }
}

pub fn run(file: &TagFile, at: &Places, flags: &Flags, out: &mut impl Write) -> Result<()> {
    let resolver = &Resolver::new(file, flags)?;
    places::answer_each(&at.queries, "places", out, |query, out| {
        let found = at.find(file, query).inspect_err(|error| eprintln!("error: {error}"));
        let mut is_explained = false;
        for &record in found.as_deref().unwrap_or_default() {
            let answer = Answer { resolver, query, record, json: flags.json };
            is_explained |= answer.write_ids(out)? | answer.write_reasons(out)?;
        }
        if !is_explained {
            let reason = if found.is_ok() { "no ID" } else { "not in the code" };
            places::write_miss(query, reason, flags.json, out)?;
        }
        Ok(found.is_ok())
    })
}
