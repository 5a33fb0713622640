//! The fork as it is in the checkout: the patches of `patches/series`, and the overlay.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::pin::Pin;
use crate::text;

#[derive(Serialize)]
pub struct Patch {
    pub name: String,
    pub text: String,
}

#[derive(Serialize)]
pub struct Series {
    pub patches: Vec<Patch>,
    /// The files that the fork adds, by their path in the LLVM tree.
    pub overlay: BTreeMap<PathBuf, String>,
}

impl Series {
    pub fn load(root: &Path, _layers: &[PathBuf], _pin: &Pin) -> Result<Self> {
        let folder = root.join("patches");
        Ok(Self {
            patches: load_patches(&folder)?,
            overlay: text::read_tree(&folder.join("overlay"))?,
        })
    }
}

fn load_patches(folder: &Path) -> Result<Vec<Patch>> {
    let mut patches: Vec<Patch> = Vec::new();
    for line in text::read(&folder.join("series"))?.lines() {
        let name = line.split('#').next().unwrap_or_default().trim();
        if name.is_empty() {
            continue;
        }
        ensure!(
            patches.iter().all(|patch| patch.name != name),
            "patches/series lists {name} twice"
        );
        let mut text = text::read(&folder.join(name))
            .with_context(|| format!("patches/series lists `{name}`"))?;
        if !text.ends_with('\n') {
            text.push('\n');
        }
        patches.push(Patch { name: name.to_owned(), text });
    }
    for entry in fs_err::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        ensure!(
            !name.ends_with(".patch") || patches.iter().any(|patch| patch.name == name),
            "patches/{name} is not in patches/series: list it there, or move it away"
        );
    }
    Ok(patches)
}
