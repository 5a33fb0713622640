//! The places in a file that a user asks about, and the loop that answers queries.

use std::io::{self, BufRead, BufReader, Write};

use anyhow::{Context, Result, ensure};
use llvm_tags::{Record, TagFile};

#[derive(clap::Args)]
pub struct Places {
    /// A hexadecimal address, `symbol` or `symbol+offset` [default: a line each from the input]
    #[arg(value_name = "PLACE")]
    pub queries: Vec<String>,
    /// Take numbers as file offsets
    #[arg(long, visible_alias = "offset")]
    file_offset: bool,
}

pub fn number(text: &str, plain_radix: u32) -> Option<u64> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => u64::from_str_radix(text, plain_radix).ok(),
    }
}

fn outside(place: &str) -> String {
    format!("`{}` is outside the file's code", place.escape_debug())
}

impl Places {
    pub fn find<'f>(&self, file: &'f TagFile, place: &str) -> Result<Vec<Record<'f>>> {
        let split = place.rsplit_once('+');
        let split =
            split.and_then(|(name, offset)| Some((name.trim(), number(offset.trim(), 10)?)));
        let (name, offset) = split.unwrap_or((place, 0));
        let starts = Vec::from_iter(file.symbol_offsets(name));
        if !starts.is_empty() {
            let offsets = starts.iter().map(|start| start.saturating_add(offset));
            ensure!(offsets.clone().any(|at| file.is_code_offset(at)), outside(place));
            return Ok(offsets.flat_map(|at| file.at_file_offset(at)).collect());
        }
        let number = number(place, 16).with_context(|| {
            let place = place.escape_debug();
            format!("`{place}` is neither a hexadecimal number nor a symbol of code")
        })?;
        if self.file_offset {
            ensure!(file.has_code(), "a debug file has no file offsets: give the program");
            ensure!(file.is_code_offset(number), outside(place));
            return Ok(file.at_file_offset(number).collect());
        }
        ensure!(file.is_code_address(number), outside(place));
        Ok(file.at_address(number).collect())
    }
}

/// Every query gets a line, so that a caller keeps step.
pub fn write_miss(query: &str, reason: &str, json: bool, out: &mut impl Write) -> io::Result<()> {
    match json {
        true => writeln!(out, "{}", serde_json::json!({ "query": query })),
        false => writeln!(out, "{}: {reason}", query.escape_debug()),
    }
}

/// Answers each query, or with none each line of the input. `answer` says if it understood.
pub fn answer_each<W: Write>(
    queries: &[String],
    noun: &str,
    out: &mut W,
    mut answer: impl FnMut(&str, &mut W) -> Result<bool>,
) -> Result<()> {
    let mut understood = true;
    for query in queries {
        understood &= answer(query, out)?;
    }
    let (mut input, mut line) = (BufReader::new(io::stdin()), String::new());
    while queries.is_empty() && input.read_line(&mut line).context("standard input")? != 0 {
        let query = line.trim_start_matches('\u{feff}').trim();
        if !query.is_empty() {
            understood &= answer(query, out)?;
        }
        line.clear();
        // The caller may be waiting for this answer before it asks again.
        if input.buffer().is_empty() {
            out.flush()?;
        }
    }
    ensure!(understood, "some {noun} were not understood");
    Ok(())
}
