//! `dump`, and the two forms of a line that `lookup` shares.

use std::io::{self, Write};

use anyhow::Result;
use llvm_tags::{Class, Record, TagFile, Value};
use serde::Serialize;

use crate::filter::{Filter, Shown};

/// Where a record is.
#[derive(Serialize)]
pub struct Located<'a> {
    pub address: u64,
    file_offset: Option<u64>,
    size: u64,
    section: &'a str,
    pub function: &'a str,
}

impl<'a> From<Record<'a>> for Located<'a> {
    fn from(record: Record<'a>) -> Self {
        Self {
            address: record.address(),
            file_offset: record.known_file_offset(),
            size: record.size(),
            section: record.section(),
            function: record.function(),
        }
    }
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    query: Option<&'a str>,
    #[serde(flatten)]
    code: Located<'a>,
    kind: &'a str,
    value: &'a Value<'a>,
    class: Vec<&'static str>,
}

pub fn write_json(
    query: Option<&str>,
    record: Record,
    tag: &Shown,
    out: &mut impl Write,
) -> io::Result<()> {
    let line = JsonLine {
        query,
        code: record.into(),
        kind: &tag.kind,
        value: &tag.value,
        class: record.classes().map(Class::name).collect(),
    };
    serde_json::to_writer(&mut *out, &line)?;
    out.write_all(b"\n")
}

pub fn write_row(record: Record, tag: &Shown, out: &mut impl Write) -> io::Result<()> {
    let classes = Vec::from_iter(record.classes().map(Class::name)).join(",");
    writeln!(
        out,
        "{:#10x} {:>10} {:4}  {:11} {:20} {tag}",
        record.address(),
        record.known_file_offset().map_or("-".to_owned(), |offset| format!("{offset:#x}")),
        record.size(),
        if classes.is_empty() { "-" } else { &classes },
        record.function().escape_debug().to_string(),
    )
}

pub fn run(file: &TagFile, filter: &Filter, json: bool, out: &mut impl Write) -> Result<()> {
    if !json {
        writeln!(out, "   address     offset size  {:11} {:20} tag", "class", "function")?;
    }
    for record in file.records() {
        for tag in filter.tags(record)? {
            match json {
                true => write_json(None, record, &tag, out)?,
                false => write_row(record, &tag, out)?,
            }
        }
    }
    Ok(())
}
