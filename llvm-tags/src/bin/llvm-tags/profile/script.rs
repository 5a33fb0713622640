//! What `perf script` prints, or a list of addresses.

use anyhow::{Context, Result};

use super::samples::{Frame, Mapping, Processes, Profile, Spot};
use crate::places::number;

/// What stands before a sample's address: `NAME PID [CPU] TIME: PERIOD EVENT:`.
#[derive(Clone, Copy, Default)]
struct Head<'t> {
    process: i32,
    event: &'t str,
}

/// Splits it after the last word that ends in a colon and that an address or nothing follows.
fn split_head(line: &str) -> (Head<'_>, &str) {
    let is_address =
        |rest: &str| rest.split_whitespace().next().is_none_or(|word| number(word, 16).is_some());
    let ends = line.match_indices(':').map(|(at, _)| at + 1);
    let mut ends = ends.filter(|at| line[*at..].chars().next().is_none_or(char::is_whitespace));
    let Some(end) = ends.rfind(|at| is_address(&line[*at..])) else {
        return (Head::default(), line);
    };
    let words = Vec::from_iter(line[..end].split_whitespace());
    let is_time =
        |word: &&str| word.trim_end_matches(':').parse::<f64>().is_ok() && word.ends_with(':');
    let before_time = &words[..words.iter().position(is_time).unwrap_or(words.len())];
    let process = before_time.iter().rev().find_map(|word| word.split('/').next()?.parse().ok());
    let event =
        words.last().filter(|word| !is_time(word)).map_or("", |word| word.trim_end_matches(':'));
    (Head { process: process.unwrap_or_default(), event }, &line[end..])
}

/// `PID/TID: [START(LENGTH) @ OFFSET ...]: FLAGS PATH`
fn add_mapping(text: &str, processes: &mut Processes, profile: &mut Profile) -> Option<()> {
    let (process, rest) = text.split_once('/')?;
    let (start, rest) = rest.split_once('[')?.1.split_once('(')?;
    let (length, rest) = rest.split_once(") @ ")?;
    let (fields, rest) = rest.split_once("]: ")?;
    let (length, file_offset) = (number(length, 16)?, number(fields.split(' ').next()?, 16)?);
    let object = profile.object(rest.split_once(' ')?.1);
    let process = process.rsplit(' ').next()?.parse().ok()?;
    processes.map(process, number(start, 16)?, Mapping { object, length, file_offset });
    Some(())
}

/// `text` less a `+0x...` at its end, and that number.
fn split_offset(text: &str) -> (&str, Option<u64>) {
    let split =
        text.rsplit_once("+0x").and_then(|(name, offset)| Some((name, number(offset, 16)?)));
    split.map_or((text, None), |(name, offset)| (name, Some(offset)))
}

/// `ADDRESS [SYMBOL[+OFFSET]] [(FILE[+OFFSET])]`
fn frame(
    text: &str,
    head: Head,
    in_chain: bool,
    processes: &Processes,
    profile: &mut Profile,
) -> Option<Frame> {
    let text = text.trim();
    let (address, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let address = number(address, 16)?;
    let file_start = [" (/", " ([", " (."]
        .iter()
        .filter_map(|it| rest.find(it))
        .min()
        .filter(|_| rest.ends_with(')'));
    let (symbol, symbol_offset) = split_offset(rest[..file_start.unwrap_or(rest.len())].trim());
    let (path, file_offset) =
        file_start.map(|at| split_offset(&rest[at + 2..rest.len() - 1])).unzip();
    let object = path.map(|path| profile.object(path));

    let mapped =
        processes.find(head.process, address).filter(|(own, _)| object.is_none_or(|it| it == *own));
    let spot = match file_offset.flatten().or(mapped.map(|(_, offset)| offset)) {
        Some(offset) => Spot::FileOffset(offset),
        None => Spot::Address { address, group: (head.process, in_chain), symbol_offset },
    };
    let symbol = Some(symbol.to_owned()).filter(|name| !name.is_empty() && name != "[unknown]");
    Some(Frame { object: object.or(mapped.map(|(own, _)| own)), spot, symbol })
}

pub fn read(text: &str, profile: &mut Profile) -> Result<()> {
    let mut processes = Processes::default();
    let (mut head, mut stack) = (Head::default(), Vec::new());
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
    for (index, line) in lines.enumerate().filter(|(_, line)| !line.starts_with('#')) {
        let odd =
            || format!("line {} is neither a sample of `perf script` nor an address", index + 1);
        if line.starts_with('\t') {
            // An inlined function is printed as one more frame at the same address.
            if !line.ends_with("(inlined)") {
                stack.push(frame(line, head, true, &processes, profile).with_context(odd)?);
            }
            continue;
        }
        if !stack.is_empty() {
            profile.add(head.event, std::mem::take(&mut stack));
        }
        if let Some((_, mapping)) = line.split_once("PERF_RECORD_MMAP") {
            add_mapping(mapping, &mut processes, profile).with_context(odd)?;
        } else if !line.is_empty() && !line.contains("PERF_RECORD_") {
            let rest;
            (head, rest) = split_head(line);
            if !rest.is_empty() {
                stack.push(frame(rest, head, false, &processes, profile).with_context(odd)?);
            }
        }
    }
    if !stack.is_empty() {
        profile.add(head.event, stack);
    }
    Ok(())
}
