//! `lookup`: from a place in the file to its tags.

use std::io::Write;

use anyhow::Result;
use llvm_tags::TagFile;

use crate::dump;
use crate::filter::Filter;
use crate::places::{self, Places};

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    places: Places,
    /// Print JSON lines as `dump` does, with the `query` too
    #[arg(long)]
    json: bool,
}

fn answer(file: &TagFile, place: &str, flags: &Flags, out: &mut impl Write) -> Result<bool> {
    let found = flags.places.find(file, place).inspect_err(|error| eprintln!("error: {error}"));
    let records = found.as_deref().unwrap_or_default();
    if records.is_empty() {
        places::write_miss(
            place,
            if found.is_ok() { "no tag" } else { "not in the code" },
            flags.json,
            out,
        )?;
    }
    for record in records {
        for tag in Filter::default().tags(*record)? {
            if flags.json {
                dump::write_json(Some(place), *record, &tag, out)?;
            } else {
                write!(out, "{}: ", place.escape_debug())?;
                dump::write_row(*record, &tag, out)?;
            }
        }
    }
    Ok(found.is_ok())
}

pub fn run(file: &TagFile, flags: &Flags, out: &mut impl Write) -> Result<()> {
    let queries = &flags.places.queries;
    places::answer_each(queries, "places", out, |place, out| answer(file, place, flags, out))
}
