//! Which line each entry of the cache was made for.

use std::path::{Path, PathBuf};

use crate::install::manifest::Manifest;
use crate::request::line::Line;
use crate::request::pin::Pin;
use crate::support::cache::Cache;
use crate::tree::ledger::Ledger;

pub struct Owners {
    cache: PathBuf,
    /// An archive is named by its checksum, which only a pin explains.
    pins: Vec<Pin>,
}

impl Owners {
    pub fn new(root: &Path, cache: &Cache) -> Self {
        let lines = Line::all(root).unwrap_or_default();
        let pins = lines.into_iter().filter_map(|(_, line)| line.pin(root).ok()).collect();
        Self { cache: cache.root.clone(), pins }
    }

    /// The major version of LLVM. `None` if the entry serves every line, or does not tell.
    pub fn of(&self, entry: &Path) -> Option<u32> {
        let (path, name) = (self.cache.join(entry), entry.file_name()?.to_str()?);
        let stem = name.split('.').next()?;
        match entry.parent()?.to_str()? {
            "downloads" if !name.contains('-') => {
                let has_it = |pin: &&Pin| pin.sources.iter().any(|source| source.sha256 == stem);
                self.pins.iter().find(has_it).map(Pin::major)
            }
            "downloads" | "packs" | "sources" => major_in(name),
            "installs" => major_in(&Manifest::of_prefix(&path).ok()?.inputs.base.version),
            "logs" => self.of(&Path::new("work").join(stem.strip_prefix("build-")?)),
            "work" => major_in(Ledger::of(&path).ok()?.source().file_name()?.to_str()?),
            _ => None,
        }
    }
}

/// Of a name that starts with a version.
fn major_in(name: &str) -> Option<u32> {
    name.split(['.', '-']).next()?.parse().ok()
}
