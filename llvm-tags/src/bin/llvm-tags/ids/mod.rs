//! `origin` and `addresses`: between machine code and the IR that stable IDs name.

pub mod catalog;
pub mod collisions;
pub mod origin;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::io::Write;

use anyhow::{Result, ensure};
use llvm_tags::{Class, ID_KIND, IdRange, Record, TagFile};
use serde::Serialize;

use self::catalog::Catalog;
use crate::places;
use crate::rows::Located;
use crate::source::{IrFlag, SourceLine};

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    ir: IrFlag,
    /// Print a line of JSON for each ID and machine instruction
    #[arg(long)]
    json: bool,
}

/// What is known of an ID's IR instruction.
#[derive(Serialize)]
struct Origin<'a> {
    /// As text, since it is past 2^53.
    id: String,
    ir_function: Option<String>,
    ir: Option<&'a str>,
    source: Option<&'a SourceLine>,
}

/// A machine instruction that has an ID or a reason.
#[derive(Serialize)]
struct Site<'a> {
    #[serde(flatten)]
    code: Located<'a>,
    class: Vec<&'static str>,
    copies: Vec<i64>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    query: &'a str,
    #[serde(flatten)]
    origin: &'a Origin<'a>,
    #[serde(flatten)]
    site: Option<&'a Site<'a>>,
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.id)?;
        self.ir_function.iter().try_for_each(|name| write!(f, " of {}", name.escape_debug()))?;
        self.source.iter().try_for_each(|source| write!(f, " at {source}"))?;
        self.ir.iter().try_for_each(|text| write!(f, ": {text}"))
    }
}

impl<'a> Site<'a> {
    fn new(record: Record<'a>, id: Option<u64>) -> Result<Self> {
        let class = record.classes().map(Class::name).collect();
        Ok(Self {
            code: record.into(),
            class,
            copies: id.map_or(Ok(Vec::new()), |id| record.copies(id))?,
        })
    }
}

impl fmt::Display for Site<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (address, function) = (self.code.address, self.code.function);
        write!(
            f,
            "{:#x} in {}",
            address.unwrap_or_default(),
            function.unwrap_or_default().escape_debug()
        )?;
        self.copies.iter().try_for_each(|copy| write!(f, ", copy {copy}"))?;
        match self.class.is_empty() {
            true => Ok(()),
            false => write!(f, " ({})", self.class.join(",")),
        }
    }
}

fn require_ids(file: &TagFile) -> Result<()> {
    let mut tags = file.records().flat_map(|record| record.tags());
    ensure!(tags.any(|tag| tag.kind() == ID_KIND), "the file has no IDs: run assign-ids on its IR");
    Ok(())
}

/// Joins what the binary and the IR say of an ID.
struct Resolver {
    catalog: Catalog,
    has_ir: bool,
    warned: RefCell<BTreeSet<String>>,
}

impl Resolver {
    fn new(file: &TagFile, flags: &Flags) -> Result<Self> {
        require_ids(file)?;
        let catalog = Catalog::load(&flags.ir.ir)?;
        Ok(Self { catalog, has_ir: !flags.ir.ir.is_empty(), warned: RefCell::default() })
    }

    fn origin(&self, id: u64, built: Option<&IdRange>) -> Origin<'_> {
        let holder = self.catalog.find(id, built);
        if let Some(range) = built.filter(|_| self.has_ir && holder.is_none()) {
            let warning = match self.catalog.contains(id) {
                true => format!("the IR of {range} is not that of this build"),
                false => format!("the IR lacks instructions of {range}"),
            };
            if self.warned.borrow_mut().insert(warning.clone()) {
                eprintln!("warning: {warning}; give the IR as assign-ids wrote it");
            }
        }
        let range = built.or(holder.and_then(|holder| holder.range.as_deref()));
        Origin {
            id: id.to_string(),
            ir_function: range.map(|range| range.function.clone()),
            ir: holder.map(|holder| &*holder.text),
            source: holder.and_then(|holder| holder.source.as_ref()),
        }
    }
}

fn write_json(line: impl Serialize, out: &mut impl Write) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(&line)?)?)
}

/// The ranges that hold `id` at `record`, or `None` alone if the binary names no range.
fn ranges_at(record: Record, id: u64) -> Result<BTreeSet<Option<IdRange>>> {
    let ranges = BTreeSet::from_iter(record.ranges_of(id)?.into_iter().map(Some));
    Ok(if ranges.is_empty() { [None].into() } else { ranges })
}

fn write_sites(
    query: &str,
    origin: &Origin,
    sites: &[Site],
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    match (json, sites.is_empty()) {
        (true, true) => write_json(JsonLine { query, origin, site: None }, out),
        (true, false) => (sites.iter().map(Some))
            .try_for_each(|site| write_json(JsonLine { query, origin, site }, out)),
        (false, true) => Ok(writeln!(out, "{origin}\n  no code")?),
        (false, false) => {
            writeln!(out, "{origin}")?;
            Ok(sites.iter().try_for_each(|site| writeln!(out, "  {site}"))?)
        }
    }
}

pub fn addresses(
    file: &TagFile,
    ids: &[String],
    flags: &Flags,
    out: &mut impl Write,
) -> Result<()> {
    let resolver = Resolver::new(file, flags)?;
    let ranges = Vec::from_iter(file.id_ranges()?);
    let longest = ranges.iter().map(|range| range.count).max().unwrap_or_default();
    let mut records = HashMap::<u64, Vec<Record>>::new();
    for record in file.records() {
        record.ids()?.into_iter().for_each(|id| records.entry(id).or_default().push(record));
    }
    places::answer_each(ids, "IDs", out, |query, out| {
        let Some(id) = places::number(query.trim_matches('"'), 10) else {
            eprintln!("error: `{}` is not a decimal or 0x number of 64 bits", query.escape_debug());
            places::write_miss(query, "unknown ID", flags.json, out)?;
            return Ok(false);
        };
        let before = ranges[..ranges.partition_point(|range| range.first <= id)].iter().rev();
        let near = before.take_while(|range| id - range.first < longest);
        let mut owners = Vec::from_iter(near.filter(|range| range.contains(id)).map(Some));
        let records = records.get(&id).map_or(&[][..], Vec::as_slice);
        if owners.is_empty() && (!records.is_empty() || resolver.catalog.contains(id)) {
            owners.push(None);
        }
        if owners.is_empty() {
            places::write_miss(query, "unknown ID", flags.json, out)?;
        }
        for &range in &owners {
            let mut sites = Vec::new();
            for &record in records {
                if owners.len() == 1 || ranges_at(record, id)?.contains(&range.cloned()) {
                    sites.push(Site::new(record, Some(id))?);
                }
            }
            write_sites(query, &resolver.origin(id, range), &sites, flags.json, out)?;
        }
        Ok(true)
    })
}
