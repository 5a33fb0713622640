//! A line's `pin.toml`: which LLVM the patches apply to, and where to get it.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::support::{cache, text};

pub const PIN: &str = "pin.toml";

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub version: String,
    pub commit: String,
    pub sources: Vec<PinnedArchive>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedArchive {
    /// Where an archive comes from does not change what is built.
    #[serde(skip_serializing)]
    pub url: String,
    pub sha256: String,
}

impl Pin {
    pub fn read(path: &Path) -> Result<Self> {
        let mut pin: Self = text::read_toml(path)?;
        let path = path.display();
        ensure!(
            pin.version.split('.').all(|part| part.parse::<u32>().is_ok()),
            "{path}: the version `{}` is not of the form 22.1.8",
            pin.version
        );
        let checksums = pin.sources.iter_mut().map(|source| (&mut source.sha256, 64));
        for (hash, digits) in checksums.chain([(&mut pin.commit, 40)]) {
            ensure!(
                hash.len() == digits && hash.bytes().all(|digit| digit.is_ascii_hexdigit()),
                "{path}: `{hash}` is not {digits} hexadecimal digits"
            );
            hash.make_ascii_lowercase();
        }
        Ok(pin)
    }

    pub fn major(&self) -> u32 {
        self.version.split('.').next().and_then(|it| it.parse().ok()).unwrap_or_default()
    }

    /// Names the unpacked source in the cache.
    pub fn id(&self) -> String {
        format!("{}-{}", self.version, cache::key(self))
    }
}
