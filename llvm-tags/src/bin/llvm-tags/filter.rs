//! Which tags a command shows.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use llvm_tags::{Class, Global, Record, Region, Tag, TagFile, Value};

use crate::ids::catalog::Catalog;
use crate::places::number;
use crate::source::{LinePattern, Sources};

/// Each flag may be repeated. A tag must match one value of every flag that is given.
#[derive(clap::Args)]
#[group(id = "filter")]
pub struct Flags {
    /// Only tags of this kind
    #[arg(long)]
    kind: Vec<String>,
    /// Only tags that hold this string, integer or symbol, or whose JSON is this
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    value: Vec<String>,
    /// Only in this function
    #[arg(long, value_name = "NAME")]
    function: Vec<String>,
    /// Only instructions of this class
    #[arg(long, value_delimiter = ',')]
    class: Vec<Class>,
    /// Only instructions that have this ID, or that move its value
    #[arg(long, value_parser = |text: &str| number(text, 10).ok_or("it is no decimal or 0x number"))]
    id: Vec<u64>,
    /// Only instructions of this source line; needs debug info in the file, or in --ir
    #[arg(long, value_name = "FILE:LINE")]
    line: Vec<LinePattern>,
}

pub struct Filter<'f> {
    flags: &'f Flags,
    /// Only if a line is asked for.
    sources: Option<Sources<'f>>,
}

pub struct Shown<'f> {
    pub kind: Cow<'f, str>,
    pub value: Value<'f>,
}

fn allows<T>(choices: &[T], matches: impl FnMut(&T) -> bool) -> bool {
    choices.is_empty() || choices.iter().any(matches)
}

fn is_written_as(value: &Value, text: &str) -> bool {
    let as_json = |text| serde_json::from_str::<serde_json::Value>(text).ok();
    value.mentions(text)
        || (text.starts_with('[') && as_json(text) == serde_json::to_value(value).ok())
}

impl Flags {
    pub fn asks_for_lines(&self) -> bool {
        !self.line.is_empty()
    }

    pub fn on<'f>(&'f self, file: &'f TagFile, catalog: &'f Catalog) -> Result<Filter<'f>> {
        let sources = self.asks_for_lines().then(|| Sources::new(file, catalog)).transpose()?;
        ensure!(
            !sources.as_ref().is_some_and(Sources::is_empty),
            "--line needs source lines: compile with -g, or give --ir with IDs and debug info"
        );
        Ok(Filter { flags: self, sources })
    }
}

impl Filter<'_> {
    pub fn allows_function(&self, name: &str) -> bool {
        allows(&self.flags.function, |wanted| wanted == name)
    }

    /// Whether some flag asks for what only an instruction has.
    fn wants_instructions(&self) -> bool {
        !(self.flags.class.is_empty() && self.flags.id.is_empty() && self.flags.line.is_empty())
    }

    fn allows_record(&self, record: Record) -> Result<bool> {
        let Flags { class, id, line, .. } = self.flags;
        if !self.allows_function(record.function())
            || !allows(class, |wanted| record.classes().any(|class| class == *wanted))
        {
            return Ok(false);
        }
        if !id.is_empty() {
            let moved = record.reasons()?.into_iter().flat_map(|reason| reason.value);
            if !record.ids()?.into_iter().chain(moved).any(|own| id.contains(&own)) {
                return Ok(false);
            }
        }
        let Some(sources) = &self.sources else { return Ok(true) };
        let places = sources.at(record.file_offset(), Some(record))?;
        Ok(places.iter().any(|place| line.iter().any(|wanted| wanted.matches(place))))
    }

    fn shown<'f>(
        &self,
        tags: impl Iterator<Item = Tag<'f>>,
        address: u64,
    ) -> Result<Vec<Shown<'f>>> {
        let mut shown = Vec::new();
        for tag in tags.filter(|tag| allows(&self.flags.kind, |kind| *kind == tag.kind())) {
            let place = || format!("the tag `{}` at {address:#x}", tag.kind());
            let value = tag.value().with_context(place)?;
            if allows(&self.flags.value, |text| is_written_as(&value, text)) {
                shown.push(Shown { kind: tag.kind(), value });
            }
        }
        Ok(shown)
    }

    pub fn tags<'f>(&self, record: Record<'f>) -> Result<Vec<Shown<'f>>> {
        match self.allows_record(record)? {
            true => self.shown(record.tags(), record.address()),
            false => Ok(Vec::new()),
        }
    }

    pub fn tags_of_region<'f>(&self, region: Region<'f>) -> Result<Vec<Shown<'f>>> {
        match self.allows_function(region.function()) && !self.wants_instructions() {
            true => self.shown(region.tags(), region.address()),
            false => Ok(Vec::new()),
        }
    }

    pub fn tags_of_global<'f>(&self, global: Global<'f>) -> Result<Vec<Shown<'f>>> {
        match self.flags.function.is_empty() && !self.wants_instructions() {
            true => self.shown(global.tags(), global.address().unwrap_or_default()),
            false => Ok(Vec::new()),
        }
    }
}

impl std::fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.kind.escape_debug(), self.value)
    }
}
