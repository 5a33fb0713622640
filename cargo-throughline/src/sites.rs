//! Turns the places that the macros wrote down into those that LLVM's debug locations have.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::source::Source;
use crate::unit::Unit;

/// That of the crate `throughline`, in its `site.rs`.
const FORMAT: u32 = 1;

/// Lines and columns count from 1, the columns in characters. The end is not part of it.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Range {
    file: PathBuf,
    start: (usize, usize),
    end: (usize, usize),
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Subject {
    Code,
    Loop,
    Function,
}

/// One use of a macro.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    at: Range,
    subject: Subject,
    tag: String,
    ranges: Vec<Range>,
    inner: Vec<Range>,
    /// For a function its name, and for other code the names of the macros in it.
    names: Vec<String>,
    #[serde(skip)]
    is_own: bool,
    #[serde(skip)]
    is_optimized: bool,
}

/// Those of a crate and of all that it depends on.
pub struct Sites {
    all: Vec<Site>,
    sources: BTreeMap<PathBuf, Source>,
    warnings: BTreeSet<String>,
}

impl Range {
    fn contains(&self, other: &Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

impl Site {
    fn read(line: &str) -> Result<Self> {
        let written: Value = serde_json::from_str(line)?;
        ensure!(
            written["format"] == FORMAT,
            "the crate `throughline` and this `cargo throughline` are of releases that do not \
             work together: take both from one"
        );
        Ok(serde_json::from_value(written)?)
    }

    fn place(&self) -> String {
        let Range { file, start: (line, column), .. } = &self.at;
        format!("{}:{line}:{column}", file.display())
    }

    fn name(&self) -> String {
        format!("{}: ({})", self.place(), self.tag)
    }

    /// For two sites with a range in common: whether that is two pieces of code, one for each.
    fn clashes_with(&self, other: &Self) -> bool {
        let encloses = |a: &Self, b: &Self| a.ranges.iter().any(|range| range.contains(&b.at));
        let are_apart = match (&self.subject, &other.subject) {
            (Subject::Function, Subject::Function) => {
                self.at == other.at && self.names == other.names
            }
            (Subject::Function, _) | (_, Subject::Function) => false,
            _ => !encloses(self, other) && !encloses(other, self),
        };
        are_apart && self.tag != other.tag
    }
}

impl Sites {
    pub fn gather(unit: &Unit) -> Result<Self> {
        let mut all = BTreeSet::new();
        for folder in unit.dependencies.iter().chain([&unit.folder]) {
            let owner = Unit::load(folder)?;
            for line in fs_err::read_to_string(owner.sites())?.lines() {
                let (is_own, is_optimized) = (*folder == unit.folder, owner.level + unit.level > 0);
                all.insert(Site { is_own, is_optimized, ..Site::read(line)? });
            }
        }
        let files = BTreeSet::from_iter(all.iter().flat_map(|it| &it.ranges).map(|it| &it.file));
        // A macro from a crate that was built elsewhere may have no source here.
        let read = |file: &PathBuf| Some((file.clone(), Source::read(file).ok()?));
        let sources = files.into_iter().filter_map(read).collect();
        let mut sites = Self { all: Vec::from_iter(all), sources, warnings: BTreeSet::new() };
        sites.drop_clashes();
        sites.warn_of_macros(unit)?;
        Ok(sites)
    }

    fn warn(&mut self, index: usize, message: &str) {
        let site = &self.all[index];
        self.warnings
            .extend(site.is_own.then(|| format!("warning: {}: {message}\n", site.place())));
    }

    /// Each use of a `macro_rules!` gives the code of its definition the same lines.
    fn drop_clashes(&mut self) {
        let mut by_range = BTreeMap::<&Range, Vec<usize>>::new();
        for (index, site) in self.all.iter().enumerate() {
            site.ranges.iter().for_each(|range| by_range.entry(range).or_default().push(index));
        }
        let is_clear = |site: &Site, range: &Range| {
            !by_range[range].iter().any(|&other| site.clashes_with(&self.all[other]))
        };
        let verdicts = Vec::from_iter(
            (self.all.iter())
                .map(|site| Vec::from_iter(site.ranges.iter().map(|it| is_clear(site, it)))),
        );
        for (index, verdicts) in verdicts.into_iter().enumerate() {
            if verdicts.is_empty() {
                self.warn(index, "this is not tagged, since a procedural macro wrote the code");
            } else if verdicts.contains(&false) {
                let why = "the code that this macro writes itself is not tagged, since its uses \
                           give it different tags: pass that code to the macro";
                self.warn(index, why);
            }
            let mut verdicts = verdicts.into_iter();
            self.all[index].ranges.retain(|_| verdicts.next().unwrap_or_default());
        }
    }

    fn warn_of_macros(&mut self, unit: &Unit) -> Result<()> {
        let uses = |site: &Site| site.is_own && site.subject == Subject::Code;
        if !self.all.iter().any(|site| uses(site) && !site.names.is_empty()) {
            return Ok(());
        }
        let mut keeping_lines = BTreeSet::new();
        for source in unit.source_files()?.iter().filter_map(|file| Source::read(file).ok()) {
            keeping_lines.extend(source.macros_that_keep_their_lines());
        }
        for index in 0..self.all.len() {
            let site = &self.all[index];
            if let Some(name) =
                site.names.iter().find(|it| uses(site) && keeping_lines.contains(*it))
            {
                let message = format!(
                    "the code that `{name}!` writes itself is not tagged: put \
                     #[collapse_debuginfo(yes)] on its definition"
                );
                self.warn(index, &message);
            }
        }
        Ok(())
    }

    pub fn warnings(&self) -> String {
        self.warnings.iter().map(String::as_str).collect()
    }

    /// For `opt -rust-sites`, which RustSites.h describes.
    pub fn for_llvm(&self) -> Result<Vec<u8>> {
        let convert = |ranges: &[Range], beyond: usize| {
            let convert = |Range { file, start, end }: &Range| {
                let source = self.sources.get(file)?;
                Some(json!({
                    "file": source.hash,
                    "line": start.0,
                    "column": source.byte_column(*start)?,
                    "end_line": end.0,
                    "end_column": source.byte_column(*end)? + beyond,
                }))
            };
            Vec::from_iter(ranges.iter().filter_map(convert))
        };
        let site = |site: &Site| {
            // A function returns right after its closing brace.
            let (subject, name, beyond) = match site.subject {
                Subject::Code => ("code", None, 0),
                Subject::Loop => ("loop", None, 0),
                Subject::Function => ("function", site.names.first(), 1),
            };
            json!({
                "subject": subject,
                "place": site.place(),
                "tag": site.tag,
                "ranges": convert(&site.ranges, beyond),
                "inner": convert(&site.inner, 0),
                "name": name.map_or("", String::as_str),
                "is_optimized": site.is_optimized,
            })
        };
        Ok(serde_json::to_vec(&Vec::from_iter(self.all.iter().map(site)))?)
    }

    /// By its index in that list.
    pub fn name_at(&self, index: usize) -> Option<String> {
        self.all.get(index).map(Site::name)
    }

    /// The audit's lines for the tags that no object of a link had code for.
    pub fn without_code(&self, unit: &Unit) -> Result<String> {
        let mut missing = BTreeSet::from_iter(self.all.iter().map(Site::name));
        for folder in unit.dependencies.iter().chain([&unit.folder]) {
            let file = Unit::load(folder)?.found();
            let found: Vec<String> = serde_json::from_slice(&fs_err::read(&file)?)
                .with_context(|| file.display().to_string())?;
            missing.retain(|name| !found.contains(name));
        }
        Ok(missing
            .iter()
            .map(|name| format!("carry-audit: {name}: rustc made no code there\n"))
            .collect())
    }
}
