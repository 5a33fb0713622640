//! `lookup`: from a place in the file to its tags.

use std::io::Write;

use anyhow::Result;
use llvm_tags::TagFile;

use crate::filter::{self, Filter};
use crate::ids::catalog::Catalog;
use crate::places::{self, Places};
use crate::rows::{Asked, Holder, Scope, Scopes};
use crate::source::IrFlag;

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    places: Places,
    /// Print JSON lines as `dump` does, with the `query` too
    #[arg(long)]
    json: bool,
    /// If the instruction has no tag, give the nearest one of its function that has
    #[arg(long)]
    nearest: bool,
    #[command(flatten)]
    scopes: Scopes,
    #[command(flatten)]
    filter: filter::Flags,
    #[command(flatten)]
    ir: IrFlag,
}

/// Each with its distance, if the nearest was asked for.
fn holders_at<'f>(
    file: &'f TagFile,
    place: &str,
    flags: &Flags,
) -> Result<Vec<(Holder<'f>, Option<i64>)>> {
    let globals = flags.scopes.has(Scope::Global).then(|| flags.places.globals(file, place));
    let mut found =
        Vec::from_iter(globals.into_iter().flatten().map(|it| (Holder::Global(it), None)));
    let offsets = match flags.places.offsets(file, place) {
        Err(_) if !found.is_empty() => return Ok(found),
        offsets => offsets?,
    };
    for offset in offsets {
        found.extend(file.regions_at(offset).into_iter().map(|it| (Holder::Region(it), None)));
        let mut records = Vec::from_iter(file.at_file_offset(offset));
        if records.is_empty() && flags.nearest {
            records = file.nearest(offset);
        }
        let distance =
            |record: llvm_tags::Record| flags.nearest.then(|| record.distance_from(offset));
        found.extend(records.into_iter().map(|it| (Holder::Record(it), distance(it))));
    }
    found.retain(|(holder, _)| flags.scopes.has(holder.scope()));
    Ok(found)
}

fn answer(
    file: &TagFile,
    query: &str,
    flags: &Flags,
    filter: &Filter,
    out: &mut impl Write,
) -> Result<bool> {
    let found = holders_at(file, query, flags).inspect_err(|error| eprintln!("error: {error}"));
    let mut has_tag = false;
    for &(holder, distance) in found.as_deref().unwrap_or_default() {
        let (tags, asked) = (holder.tags(filter)?, Some(Asked { query, distance }));
        has_tag |= !tags.is_empty();
        match flags.json {
            true => holder.write_json(file, &tags, asked, out)?,
            false => holder.write_rows(file, &tags, asked, out)?,
        }
    }
    if !has_tag {
        let reason = if found.is_ok() { "no tag" } else { "not in the code" };
        places::write_miss(query, reason, flags.json, out)?;
    }
    Ok(found.is_ok())
}

pub fn run(file: &TagFile, flags: &Flags, out: &mut impl Write) -> Result<()> {
    let catalog = Catalog::load(&flags.ir.ir)?;
    let (filter, queries) = (flags.filter.on(file, &catalog)?, &flags.places.queries);
    places::answer_each(queries, "places", out, |place, out| {
        answer(file, place, flags, &filter, out)
    })
}
