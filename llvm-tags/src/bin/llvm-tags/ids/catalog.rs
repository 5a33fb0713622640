//! The instructions that IDs stand for, from `.ll` files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use llvm_tags::{ID_KIND, IdRange};

use crate::ir;
use crate::source::SourceLine;

/// An IR instruction that has an ID.
pub struct Holder {
    pub text: String,
    pub source: Option<SourceLine>,
    /// What its module says of the ID.
    pub range: Option<Rc<IdRange>>,
    /// Whether it was merged, and whether it was inlined. The least is nearest the original.
    changes: (bool, bool),
}

#[derive(Default)]
pub struct Catalog {
    holders: HashMap<u64, Vec<Holder>>,
    has_lines: bool,
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in fs_err::read_dir(path)? {
        let entry = entry?;
        // Not through a link, which may lead in a circle.
        if entry.file_type()?.is_dir() || entry.path().extension().is_some_and(|it| it == "ll") {
            files.extend(files_at(&entry.path())?);
        }
    }
    files.sort();
    Ok(files)
}

impl Catalog {
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let mut catalog = Self::default();
        for path in paths {
            let mut has_ids = false;
            for file in files_at(path)? {
                has_ids |= catalog.add(&file).with_context(|| file.display().to_string())?;
            }
            ensure!(has_ids, "{} has no IR with IDs: give what assign-ids wrote", path.display());
        }
        Ok(catalog)
    }

    /// The same for files that need not have IDs.
    pub fn load_any<'p>(files: impl Iterator<Item = &'p PathBuf>) -> Result<Self> {
        let mut catalog = Self::default();
        for file in files {
            catalog.add(file).with_context(|| file.display().to_string())?;
        }
        Ok(catalog)
    }

    pub fn has_lines(&self) -> bool {
        self.has_lines
    }

    /// Returns whether the file has any ID.
    fn add(&mut self, path: &Path) -> Result<bool> {
        let text = ir::read(path)?;
        let (module, kinds) = (ir::Module::parse(&text), HashSet::from([ID_KIND.to_owned()]));
        let entries = module.named("!llvm.ids")?;
        let mut ranges =
            Vec::from_iter(entries.iter().filter_map(|e| e.as_id_range().map(Rc::new)));
        ranges.sort();
        let mut has_ids = false;
        for function in &module.functions {
            for instruction in function.instructions() {
                let tags = module.tags(instruction.last_line(), &kinds)?;
                for id in tags.iter().filter_map(|(_, value)| value.as_id()) {
                    let before = &ranges[..ranges.partition_point(|range| range.first <= id)];
                    let range = before.last().filter(|range| range.contains(id)).cloned();
                    let is_inlined = range.as_ref().is_some_and(|r| r.function != function.name);
                    let source = module.source_line(&instruction);
                    self.has_lines |= source.is_some();
                    self.holders.entry(id).or_default().push(Holder {
                        text: instruction.text(),
                        source,
                        range,
                        changes: (tags.len() > 1, is_inlined),
                    });
                    has_ids = true;
                }
            }
        }
        Ok(has_ids)
    }

    pub fn contains(&self, id: u64) -> bool {
        self.holders.contains_key(&id)
    }

    /// The instruction for `id`, leaving out those of another body than `built` had.
    pub fn find(&self, id: u64, built: Option<&IdRange>) -> Option<&Holder> {
        let differs = |holder: &Holder, differ: fn(&IdRange, &IdRange) -> bool| {
            holder.range.as_deref().zip(built).is_some_and(|(a, b)| differ(a, b))
        };
        let holders = self.holders.get(&id)?.iter();
        (holders.filter(|holder| !differs(holder, |a, b| a.shape != b.shape)))
            .min_by_key(|holder| (differs(holder, IdRange::ne), holder.changes))
    }
}
