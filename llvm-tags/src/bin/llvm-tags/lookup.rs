//! `lookup`: from a place in the file to its tags.

use std::io::{self, BufRead, BufReader, Write};

use anyhow::{Context, Result, ensure};
use llvm_tags::{Record, TagFile};

use crate::dump;
use crate::filter::Filter;

#[derive(clap::Args)]
pub struct Flags {
    /// A hexadecimal address, `symbol` or `symbol+offset` [default: a line each from the input]
    #[arg(value_name = "PLACE")]
    places: Vec<String>,
    /// Take numbers as file offsets
    #[arg(long, visible_alias = "offset")]
    file_offset: bool,
    /// Print JSON lines as `dump` does, with the `query` too
    #[arg(long)]
    json: bool,
}

fn number(text: &str, plain_radix: u32) -> Option<u64> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => u64::from_str_radix(text, plain_radix).ok(),
    }
}

fn find<'f>(file: &'f TagFile, place: &str, flags: &Flags) -> Result<Vec<Record<'f>>> {
    let split = place.rsplit_once('+');
    let split = split.and_then(|(name, offset)| Some((name.trim(), number(offset.trim(), 10)?)));
    let (name, offset) = split.unwrap_or((place, 0));
    let starts = Vec::from_iter(file.symbol_offsets(name));
    if !starts.is_empty() {
        let at = |start: u64| file.at_file_offset(start.saturating_add(offset));
        return Ok(starts.into_iter().flat_map(at).collect());
    }
    let number = number(place, 16).with_context(|| {
        format!("`{}` is neither a hexadecimal number nor a symbol of code", place.escape_debug())
    })?;
    Ok(match flags.file_offset {
        true => file.at_file_offset(number).collect(),
        false => file.at_address(number).collect(),
    })
}

/// Returns whether the place was understood. Every place gets a line, so that a caller keeps step.
fn answer(file: &TagFile, place: &str, flags: &Flags, out: &mut impl Write) -> Result<bool> {
    let found = find(file, place, flags).inspect_err(|error| eprintln!("error: {error}"));
    let records = found.as_deref().unwrap_or_default();
    match (records.is_empty(), flags.json) {
        (true, true) => writeln!(out, "{}", serde_json::json!({ "query": place }))?,
        (true, false) => writeln!(out, "{}: no tag", place.escape_debug())?,
        _ => {}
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
    let mut understood = true;
    for place in &flags.places {
        understood &= answer(file, place, flags, out)?;
    }
    let (mut input, mut line) = (BufReader::new(io::stdin()), String::new());
    while flags.places.is_empty() && input.read_line(&mut line).context("standard input")? != 0 {
        let place = line.trim_start_matches('\u{feff}').trim();
        if !place.is_empty() {
            understood &= answer(file, place, flags, out)?;
        }
        line.clear();
        // The caller may be waiting for this answer before it asks again.
        if input.buffer().is_empty() {
            out.flush()?;
        }
    }
    ensure!(understood, "some places were not understood");
    Ok(())
}
