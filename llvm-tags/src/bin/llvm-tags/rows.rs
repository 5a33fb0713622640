//! The two forms of a line that `dump` and `lookup` share, for each scope.

use std::io::Write;

use anyhow::Result;
use llvm_tags::{Class, Global, Record, Region, Step, TagFile, Value};
use serde::Serialize;

use crate::filter::{Filter, Shown};

#[derive(Clone, Copy, Eq, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Instruction,
    Loop,
    Function,
    Global,
    All,
}

#[derive(clap::Args)]
pub struct Scopes {
    /// What the tags are attached to
    #[arg(long, value_delimiter = ',', default_value = "instruction")]
    scope: Vec<Scope>,
}

/// What has tags.
#[derive(Clone, Copy)]
pub enum Holder<'f> {
    Record(Record<'f>),
    Region(Region<'f>),
    Global(Global<'f>),
}

/// Where a holder is.
#[derive(Serialize)]
pub struct Located<'a> {
    pub address: Option<u64>,
    file_offset: Option<u64>,
    size: u64,
    section: Option<&'a str>,
    pub function: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Loop {
        header: u64,
        ranges: Vec<[u64; 2]>,
        parent: Option<u64>,
        depth: usize,
        made: Vec<serde_json::Value>,
        stride: Option<u64>,
    },
    Function {
        ranges: Vec<[u64; 2]>,
    },
    Global {
        global: &'a str,
    },
}

/// What `lookup` adds to a line.
#[derive(Clone, Copy, Serialize)]
pub struct Asked<'a> {
    pub query: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<i64>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    asked: Option<Asked<'a>>,
    #[serde(flatten)]
    code: &'a Located<'a>,
    kind: &'a str,
    value: &'a Value<'a>,
    class: &'a [&'static str],
    scope: Scope,
    #[serde(flatten)]
    details: Option<&'a Details<'a>>,
}

impl Scopes {
    pub fn has(&self, scope: Scope) -> bool {
        self.scope.contains(&scope) || self.scope.contains(&Scope::All)
    }
}

impl<'a> From<Record<'a>> for Located<'a> {
    fn from(record: Record<'a>) -> Self {
        Self {
            address: Some(record.address()),
            file_offset: record.known_file_offset(),
            size: record.size(),
            section: Some(record.section()),
            function: Some(record.function()),
        }
    }
}

/// Such as `vectorized by 4, unrolled by 2`.
pub fn describe_steps(steps: &[Step]) -> String {
    let describe = |it: &Step| match it.by {
        Some(by) => format!("{} by {by}", it.step.escape_debug()),
        None => it.step.escape_debug().to_string(),
    };
    match steps.is_empty() {
        true => "original".to_owned(),
        false => Vec::from_iter(steps.iter().map(describe)).join(", "),
    }
}

/// How many turns of the source's loop one turn does, if that is known.
fn stride(steps: &[Step]) -> Option<u64> {
    steps.iter().try_fold(1_u64, |product, it| match &*it.step {
        "vectorized" | "interleaved" | "unrolled" => product.checked_mul(it.by?),
        "remainder" | "peeled" | "unswitched" | "versioned" | "inlined" | "copied" => Some(product),
        _ => None,
    })
}

fn details_of(region: Region) -> Result<Details> {
    let ranges = Vec::from_iter(region.ranges().into_iter().map(|it| [it.start, it.end]));
    let Some(steps) = region.steps()? else { return Ok(Details::Function { ranges }) };
    let made = match steps.is_empty() {
        true => vec![serde_json::json!({ "step": "original" })],
        false => steps.iter().map(serde_json::to_value).collect::<Result<_, _>>()?,
    };
    let (header, parent) = (region.address(), region.parent().map(|parent| parent.address()));
    Ok(Details::Loop {
        header,
        ranges,
        parent,
        depth: region.depth(),
        made,
        stride: stride(&steps),
    })
}

fn describe(region: Region) -> Result<String> {
    let ranges = region.ranges().into_iter().map(|it| format!("{:#x}-{:#x}", it.start, it.end));
    let mut parts = Vec::from_iter(region.steps()?.map(|steps| describe_steps(&steps)));
    parts.push(Vec::from_iter(ranges).join(" "));
    parts.extend(region.parent().map(|parent| format!("in the loop at {:#x}", parent.address())));
    Ok(format!("  # {}", parts.join("; ")))
}

impl<'f> Holder<'f> {
    pub fn scope(self) -> Scope {
        match self {
            Self::Record(_) => Scope::Instruction,
            Self::Region(region) if region.is_loop() => Scope::Loop,
            Self::Region(_) => Scope::Function,
            Self::Global(_) => Scope::Global,
        }
    }

    pub fn tags(self, filter: &Filter) -> Result<Vec<Shown<'f>>> {
        match self {
            Self::Record(record) => filter.tags(record),
            Self::Region(region) => filter.tags_of_region(region),
            Self::Global(global) => filter.tags_of_global(global),
        }
    }

    fn located(self, file: &TagFile) -> Located<'f> {
        match self {
            Self::Record(record) => record.into(),
            Self::Region(region) => Located {
                address: Some(region.address()),
                file_offset: file.has_code().then(|| region.file_offset()),
                size: region.ranges().iter().map(|it| it.end.wrapping_sub(it.start)).sum(),
                section: Some(region.section()),
                function: Some(region.function()),
            },
            Self::Global(global) => Located {
                address: global.address(),
                file_offset: global.file_offset(),
                size: global.size(),
                section: global.section(),
                function: None,
            },
        }
    }

    fn classes(self) -> Vec<&'static str> {
        match self {
            Self::Record(record) => record.classes().map(Class::name).collect(),
            _ => Vec::new(),
        }
    }

    pub fn write_json(
        self,
        file: &TagFile,
        tags: &[Shown],
        asked: Option<Asked>,
        out: &mut impl Write,
    ) -> Result<()> {
        let details = match self {
            Self::Region(region) if !tags.is_empty() => Some(details_of(region)?),
            Self::Global(global) => Some(Details::Global { global: global.name() }),
            _ => None,
        };
        let (code, class, details) = (&self.located(file), &self.classes(), details.as_ref());
        for Shown { kind, value } in tags {
            let line = JsonLine { asked, code, kind, value, class, scope: self.scope(), details };
            serde_json::to_writer(&mut *out, &line).map_err(std::io::Error::from)?;
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    pub fn write_rows(
        self,
        file: &TagFile,
        tags: &[Shown],
        asked: Option<Asked>,
        out: &mut impl Write,
    ) -> Result<()> {
        let place = self.located(file);
        let (class, name, mut note) = match self {
            Self::Record(record) => (self.classes().join(","), record.function(), String::new()),
            Self::Region(region) if region.is_loop() => {
                ("loop".into(), region.function(), describe(region)?)
            }
            Self::Region(region) => ("function".into(), region.function(), describe(region)?),
            Self::Global(global) => ("global".into(), global.name(), String::new()),
        };
        if let Some(distance) = asked.and_then(|it| it.distance).filter(|it| *it != 0) {
            note = format!("  # the nearest, at {distance:+}");
        }
        let hex = |number: Option<u64>| number.map_or("-".to_owned(), |it| format!("{it:#x}"));
        for tag in tags {
            asked.iter().try_for_each(|it| write!(out, "{}: ", it.query.escape_debug()))?;
            writeln!(
                out,
                "{:>10} {:>10} {:4}  {:11} {:20} {tag}{note}",
                hex(place.address),
                hex(place.file_offset),
                place.size,
                if class.is_empty() { "-" } else { &class },
                name.escape_debug().to_string(),
            )?;
        }
        Ok(())
    }
}
