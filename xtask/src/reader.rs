//! `llvm-tags`, which Cargo builds into each install.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use crate::report::Log;
use crate::text;

#[derive(Serialize)]
pub struct Reader {
    #[serde(skip)]
    folder: PathBuf,
    sources: BTreeMap<PathBuf, String>,
    manifests: [String; 2],
}

impl Reader {
    /// A checkout that holds only patches has none.
    pub fn load(root: &Path) -> Result<Option<Self>> {
        let folder = root.join("llvm-tags");
        if !folder.exists() {
            return Ok(None);
        }
        let manifests =
            [text::read(&folder.join("Cargo.toml"))?, text::read(&root.join("Cargo.lock"))?];
        Ok(Some(Self { sources: text::read_tree(&folder.join("src"))?, manifests, folder }))
    }

    pub fn install(&self, prefix: &Path, offline: bool, log: &Log) -> Result<()> {
        log.stage("Building", "llvm-tags");
        let cargo = std::env::var_os("CARGO").unwrap_or("cargo".into());
        let mut args = ["install", "--locked", "--no-track", "--path"].map(Path::new).to_vec();
        args.extend([&self.folder, Path::new("--root"), prefix]);
        args.extend(offline.then_some(Path::new("--offline")));
        log.run("Cargo", &duct::cmd(cargo, args))
    }
}
