//! Samples summed by what their instructions have.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::Result;
use llvm_tags::{Record, Region, Tag, TagFile};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::rows::describe_steps;
use crate::source::Sources;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Tag,
    Id,
    Loop,
    Reason,
    /// The functions of the samples that have no tag, ID or reason
    Unexplained,
}

#[derive(Serialize)]
struct Row {
    by: By,
    samples: u64,
    #[serde(flatten)]
    fields: Json,
    /// How many of them are of compiler-made code.
    reasons: BTreeMap<String, u64>,
}

#[derive(Default)]
pub struct Tables {
    /// By table, then by label.
    rows: BTreeMap<(By, String), Row>,
    in_tagged_files: u64,
    unexplained: u64,
}

/// One tagged file.
pub struct Subject<'f, 'a> {
    pub name: String,
    pub file: &'f TagFile<'a>,
    pub sources: Sources<'f>,
}

pub type Entry = (By, String, Json);

/// The kinds that have tables of their own, or that only add to those.
fn is_users(tag: &Tag) -> bool {
    !["ir.id", "ir.copy", "ir.inlined", llvm_tags::REASON_KIND].contains(&&*tag.kind())
}

fn tag_entry(tag: Tag) -> Result<Entry> {
    let (kind, value) = (tag.kind(), tag.value()?);
    Ok((
        By::Tag,
        format!("{} {value}", kind.escape_debug()),
        json!({ "kind": kind, "value": value }),
    ))
}

impl Subject<'_, '_> {
    fn id_entry(&self, record: Record, id: u64) -> Result<Entry> {
        let range = record.ranges_of(id)?.into_iter().next();
        let holder = self.sources.catalog.find(id, range.as_ref());
        let (ir, source) = (holder.map(|it| &it.text), holder.and_then(|it| it.source.as_ref()));
        let function = range.map(|range| range.function);
        let mut label = id.to_string();
        label.extend(function.iter().map(|name| format!(" of {}", name.escape_debug())));
        label.extend(source.map(|source| format!(" at {source}")));
        label.extend(ir.map(|text| format!(": {text}")));
        Ok((
            By::Id,
            label,
            json!({ "id": id.to_string(), "ir_function": function, "ir": ir, "source": source }),
        ))
    }

    pub fn loop_entry(&self, region: Region) -> Result<Entry> {
        let (function, header, depth) = (region.function(), region.address(), region.depth());
        let mut source = None;
        // Its first instructions may be the compiler's own, which have no line.
        for offset in (region.file_offset()..).take(64) {
            let record = self.file.at_file_offset(offset).next();
            source = self.sources.at(offset, record)?.pop();
            if source.is_some() || self.sources.is_empty() {
                break;
            }
        }
        let mut label = format!("loop {header:#x} in {}", function.escape_debug());
        label.extend(source.iter().map(|source| format!(" at {source}")));
        let tags = region.tags().map(tag_entry).collect::<Result<Vec<_>>>()?;
        label.extend(tags.iter().map(|(_, tag, _)| format!(", {tag}")));
        label.extend(region.steps()?.map(|steps| format!(" ({})", describe_steps(&steps))));
        let (tags, parent) = (
            Vec::from_iter(tags.into_iter().map(|it| it.2)),
            region.parent().map(|it| it.address()),
        );
        let fields = json!({
            "file": self.name, "function": function, "header": header, "parent": parent,
            "depth": depth, "source": source, "tags": tags,
        });
        Ok((By::Loop, label, fields))
    }

    /// What the instruction at this byte has itself.
    pub fn entries_at(&self, offset: u64) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for record in self.file.at_file_offset(offset) {
            for tag in record.tags().filter(is_users) {
                entries.push(tag_entry(tag)?);
            }
            for id in record.ids()? {
                entries.push(self.id_entry(record, id)?);
            }
            let words = record.reasons()?.into_iter().map(|reason| reason.word);
            entries
                .extend(words.map(|it| {
                    (By::Reason, it.escape_debug().to_string(), json!({ "reason": it }))
                }));
        }
        if entries.is_empty() && self.file.is_padding_at(offset) {
            entries.push((By::Reason, "padding".to_owned(), json!({ "reason": "padding" })));
        }
        Ok(entries)
    }

    pub fn function_at(&self, offset: u64) -> Option<&str> {
        let symbol = self.file.function_at(offset).map(|(name, _)| name);
        symbol.or_else(|| Some(self.file.at_file_offset(offset).next()?.function()))
    }
}

impl Tables {
    pub fn add(&mut self, subject: &Subject, offset: u64, samples: u64) -> Result<()> {
        let mut entries = subject.entries_at(offset)?;
        self.in_tagged_files += samples;
        if entries.is_empty() {
            self.unexplained += samples;
            let function = subject.function_at(offset);
            let label =
                format!("{} in {}", function.unwrap_or("no function").escape_debug(), subject.name);
            entries.push((
                By::Unexplained,
                label,
                json!({ "file": subject.name, "function": function }),
            ));
        }
        let reasons = BTreeSet::from_iter(
            entries.iter().filter(|it| it.0 == By::Reason).map(|it| it.1.clone()),
        );
        let regions = subject.file.regions_at(offset);
        for tag in regions.iter().flat_map(Region::tags) {
            entries.push(tag_entry(tag)?);
        }
        if let Some(innermost) = regions.last().filter(|region| region.is_loop()) {
            entries.push(subject.loop_entry(*innermost)?);
        }

        let unique = BTreeMap::from_iter(
            entries.into_iter().map(|(by, label, fields)| ((by, label), fields)),
        );
        for ((by, label), fields) in unique {
            let row = self.rows.entry((by, label)).or_insert(Row {
                by,
                samples: 0,
                fields,
                reasons: BTreeMap::new(),
            });
            row.samples += samples;
            for reason in &reasons {
                *row.reasons.entry(reason.clone()).or_default() += samples;
            }
        }
        Ok(())
    }

    fn hottest(&self, by: By) -> Vec<(&str, &Row)> {
        let rows = self.rows.iter().filter(|((own, _), _)| *own == by);
        let mut rows = Vec::from_iter(rows.map(|((_, label), row)| (&**label, row)));
        rows.sort_by_key(|(_, row)| std::cmp::Reverse(row.samples));
        rows
    }

    pub fn write_json(
        &self,
        all: u64,
        tables: &[By],
        top: usize,
        out: &mut impl Write,
    ) -> Result<()> {
        let Self { in_tagged_files, unexplained, .. } = self;
        let total = json!({ "by": "total", "samples": all, "in_tagged_files": in_tagged_files, "unexplained": unexplained });
        writeln!(out, "{total}")?;
        for (_, row) in tables.iter().flat_map(|by| self.hottest(*by).into_iter().take(top)) {
            writeln!(out, "{}", serde_json::to_string(row)?)?;
        }
        Ok(())
    }

    pub fn write_text(
        &self,
        all: u64,
        tables: &[By],
        top: usize,
        out: &mut impl Write,
    ) -> Result<()> {
        let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole as f64;
        let (own, explained) = (self.in_tagged_files, self.in_tagged_files - self.unexplained);
        writeln!(
            out,
            "{all} samples, {own} in tagged files; {explained} of those ({:.1}%) are explained",
            percent(explained, own)
        )?;
        for (by, rows) in
            tables.iter().map(|by| (by, self.hottest(*by))).filter(|it| !it.1.is_empty())
        {
            writeln!(out, "\nsamples  share  {}", json!(by).as_str().unwrap_or_default())?;
            for (label, row) in rows.iter().take(top) {
                write!(out, "{:7} {:5.1}%  {label}", row.samples, percent(row.samples, own))?;
                for (reason, samples) in row.reasons.iter().filter(|_| *by == By::Loop) {
                    write!(out, "; {reason} {:.1}%", percent(*samples, row.samples))?;
                }
                writeln!(out)?;
            }
            if rows.len() > top {
                writeln!(out, "{:16}and {} more, which --top shows", "", rows.len() - top)?;
            }
        }
        Ok(())
    }
}
