//! The places in a file that a user asks about, and the loop that answers queries.

use std::io::{self, BufRead, BufReader, Write};

use anyhow::{Context, Result, ensure};
use llvm_tags::{Global, Record, TagFile};

#[derive(clap::Args)]
pub struct Places {
    /// A hexadecimal address, `symbol` or `symbol+offset` [default: a line each from the input]
    #[arg(value_name = "PLACE")]
    pub queries: Vec<String>,
    /// Take numbers as file offsets
    #[arg(long, visible_alias = "offset", conflicts_with = "load_base")]
    file_offset: bool,
    #[command(flatten)]
    base: LoadBase,
}

#[derive(clap::Args)]
pub struct LoadBase {
    /// Take numbers as addresses in a process that has the file's first byte at this address
    #[arg(long, visible_alias = "base", value_name = "HEX")]
    #[arg(value_parser = |text: &str| number(text, 16).ok_or("it is no hexadecimal number"))]
    pub load_base: Option<u64>,
}

impl LoadBase {
    /// The address as it was linked. A loader says 0 of a file that it did not move.
    pub fn undo(&self, file: &TagFile, address: u64) -> u64 {
        let base = self.load_base.filter(|base| *base != 0);
        base.map_or(address, |base| address.wrapping_sub(base).wrapping_add(file.linked_base()))
    }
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
        Ok(self.offsets(file, place)?.into_iter().flat_map(|at| file.at_file_offset(at)).collect())
    }

    pub fn globals<'f>(&self, file: &'f TagFile, place: &str) -> Vec<Global<'f>> {
        let holds = |global: &Global| {
            let number = number(place, 16)?;
            let offset = match self.file_offset {
                true => number.checked_sub(global.file_offset()?)?,
                false => self.base.undo(file, number).checked_sub(global.address()?)?,
            };
            Some(offset < global.size())
        };
        file.globals()
            .filter(|global| global.name() == place || holds(global) == Some(true))
            .collect()
    }

    /// The bytes of the file's code that `place` may mean.
    pub fn offsets(&self, file: &TagFile, place: &str) -> Result<Vec<u64>> {
        let split = place.rsplit_once('+');
        let split =
            split.and_then(|(name, offset)| Some((name.trim(), number(offset.trim(), 10)?)));
        let (name, offset) = split.unwrap_or((place, 0));
        let starts = Vec::from_iter(file.symbol_offsets(name));
        if !starts.is_empty() {
            let offsets = starts.iter().map(|start| start.saturating_add(offset));
            ensure!(offsets.clone().any(|at| file.is_code_offset(at)), outside(place));
            return Ok(offsets.collect());
        }
        let number = number(place, 16).with_context(|| {
            let place = place.escape_debug();
            format!("`{place}` is neither a hexadecimal number nor a symbol of code")
        })?;
        if self.file_offset {
            ensure!(file.has_code(), "a debug file has no file offsets: give the program");
            ensure!(file.is_code_offset(number), outside(place));
            return Ok(vec![number]);
        }
        let address = self.base.undo(file, number);
        ensure!(file.is_code_address(address), outside(place));
        Ok(file.offsets_of(address).collect())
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
