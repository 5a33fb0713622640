//! Reads what the two builds of a program did to its data, call by call.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::super::mark;

/// The program's data. A store to its first byte starts a call.
pub const ARENA: Range<u64> = 0x1000_0000..0x1001_0000;

pub struct Touch<By> {
    pub by: By,
    pub writes: bool,
    pub bytes: Range<u64>,
}

pub type Rounds<By> = Vec<Vec<Touch<By>>>;

/// What the binary says of one instruction.
#[derive(Default)]
pub struct Record {
    pub address: u64,
    /// Indices of origins.
    pub marks: Vec<usize>,
    pub has_claim: bool,
    is_call: bool,
}

#[derive(Deserialize)]
struct Line {
    address: u64,
    kind: String,
    class: Vec<String>,
    value: Vec<String>,
}

pub fn records(dump: &str) -> Result<HashMap<u64, Record>> {
    let mut records = HashMap::<u64, Record>::new();
    for line in dump.lines() {
        let Line { address, kind, class, value } = serde_json::from_str(line)?;
        let record = records.entry(address).or_default();
        record.address = address;
        record.is_call = class.iter().any(|name| name == "call");
        record.has_claim |= kind == mark::CLAIM;
        if let Some(number) = value.first().and_then(|text| text.strip_prefix("mark")) {
            record.marks.push(number.parse::<usize>()? - 1);
        }
    }
    Ok(records)
}

fn add<By>(rounds: &mut Rounds<By>, by: By, writes: bool, address: u64, size: u64) {
    if address == ARENA.start {
        rounds.push(Vec::new());
    } else if let Some(round) = rounds.last_mut().filter(|_| ARENA.contains(&address)) {
        round.push(Touch { by, writes, bytes: address..address + size });
    }
}

/// By the index of each access's origin.
pub fn of_ir(log: &str) -> Result<Rounds<usize>> {
    let mut rounds = Vec::new();
    for line in log.lines() {
        let numbers = line.split(' ').map(str::parse).collect::<Result<Vec<u64>, _>>()?;
        let [number, writes, address, size] = numbers[..].try_into()?;
        add(&mut rounds, (number as usize).wrapping_sub(1), writes == 1, address, size);
    }
    Ok(rounds)
}

/// From valgrind's lackey. What `memset` or `memcpy` does counts for the call.
pub fn of_machine<'a>(
    log: &str,
    records: &'a HashMap<u64, Record>,
) -> Result<Rounds<Option<&'a Record>>> {
    let (mut rounds, mut running) = (Vec::new(), None::<&Record>);
    for line in log.lines().filter(|line| !line.starts_with("==")) {
        let (sort, place) = line.trim_start().split_once(' ').context("a line has one word")?;
        let (address, size) = place.trim_start().split_once(',').context("a line has no size")?;
        let (address, size) = (u64::from_str_radix(address, 16)?, size.parse()?);
        let directions: &[bool] = match sort {
            "I" => {
                running = records.get(&address).or(running.filter(|record| record.is_call));
                &[]
            }
            "L" => &[false],
            "S" => &[true],
            _ => &[false, true],
        };
        for &writes in directions {
            add(&mut rounds, running, writes, address, size);
        }
    }
    Ok(rounds)
}
