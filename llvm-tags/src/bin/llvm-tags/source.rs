//! Source lines: by IDs from the IR, or else from the file's debug info.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use llvm_tags::{Lines, Record, TagFile};
use serde::Serialize;

use crate::ids::catalog::Catalog;

#[derive(Clone, Serialize)]
pub struct SourceLine {
    /// As the compiler was given it, which may be relative to `directory`.
    pub file: PathBuf,
    pub directory: PathBuf,
    pub line: u64,
    pub column: u64,
}

/// `FILE:LINE`, where the file is the end of a path.
#[derive(Clone)]
pub struct LinePattern {
    file: PathBuf,
    line: u64,
}

#[derive(clap::Args)]
pub struct IrFlag {
    /// A `.ll` file that has the IDs, or a folder of them, as -assign-ids-save writes
    #[arg(long, value_name = "PATH")]
    pub ir: Vec<PathBuf>,
}

pub struct Sources<'f> {
    pub catalog: &'f Catalog,
    lines: Option<Lines<'f>>,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.to_string_lossy().escape_debug(), self.line, self.column)
    }
}

impl FromStr for LinePattern {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
        let (file, line) = parts.context("write FILE:LINE, as in main.c:12")?;
        Ok(Self { file: file.trim_start_matches("./").into(), line })
    }
}

impl LinePattern {
    pub fn matches(&self, place: &SourceLine) -> bool {
        place.line == self.line && place.directory.join(&place.file).ends_with(&self.file)
    }
}

impl<'f> Sources<'f> {
    pub fn new(file: &'f TagFile, catalog: &'f Catalog) -> Result<Self> {
        Ok(Self { catalog, lines: file.lines()? })
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_none() && !self.catalog.has_lines()
    }

    pub fn of_id(&self, record: Record, id: u64) -> Result<Option<&'f SourceLine>> {
        let holder = self.catalog.find(id, record.ranges_of(id)?.first());
        Ok(holder.and_then(|holder| holder.source.as_ref()))
    }

    /// Those of all the IR that the code at this byte of the file stands for.
    pub fn at(&self, offset: u64, record: Option<Record>) -> Result<Vec<SourceLine>> {
        let mut found = Vec::new();
        if let Some(record) = record.filter(|_| self.catalog.has_lines()) {
            for id in record.ids()? {
                found.extend(self.of_id(record, id)?.cloned());
            }
        }
        if let Some(lines) = self.lines.as_ref().filter(|_| found.is_empty()) {
            found.extend(lines.at(offset)?.map(|(file, line, column)| SourceLine {
                file: file.into(),
                directory: PathBuf::new(),
                line: line.into(),
                column: column.into(),
            }));
        }
        found.retain(|place| place.line != 0);
        Ok(found)
    }
}
