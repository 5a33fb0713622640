//! The licence texts that an install must carry.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::install::SHARE;
use crate::request::series::Files;
use crate::support::{cache, text};
use crate::tree::PatchedTree;

/// LLVM's own folder, and those in which it keeps the terms of code that it took in.
const LLVM_FOLDERS: [&str; 5] =
    ["libc", "llvm", "llvm/include/llvm/Support", "llvm/lib/Support", "llvm/lib/Support/BLAKE3"];

/// Ours and the layers', by their paths in an install's `licenses` folder.
pub fn of_fork(layers: &[PathBuf]) -> Result<Files> {
    let ours = include_str!("../../carried/LICENSE").replace("\r\n", "\n");
    let mut texts = Files::from([("throughline/LICENSE".into(), ours)]);
    for (number, layer) in (1..).zip(layers) {
        for name in names_in(layer)? {
            let path = Path::new(&format!("layer-{number}")).join(&name);
            texts.insert(path, text::read(&layer.join(name))?);
        }
    }
    Ok(texts)
}

pub fn install(
    fork: &Files,
    tree: &PatchedTree,
    projects: &BTreeSet<String>,
    prefix: &Path,
) -> Result<()> {
    for (path, text) in fork {
        cache::write_if_changed(&folder_of(prefix).join(path), text.as_bytes())?;
    }
    let folders = LLVM_FOLDERS.into_iter().chain(projects.iter().map(String::as_str));
    for folder in folders.filter(|folder| tree.root.join(folder).is_dir()) {
        copy(&tree.root.join(folder), &folder_of(prefix).join(folder))?;
    }
    Ok(())
}

pub fn folder_of(prefix: &Path) -> PathBuf {
    prefix.join(SHARE).join("licenses")
}

/// Copies the licence files that lie directly in `from`.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    for name in names_in(from)? {
        cache::write_if_changed(&to.join(&name), &fs_err::read(from.join(&name))?)?;
    }
    Ok(())
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs_err::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let starts = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];
        let is_license = starts.iter().any(|start| name.to_uppercase().starts_with(start));
        if is_license && !text::is_litter(name.as_ref()) && folder.join(&name).is_file() {
            names.push(name);
        }
    }
    Ok(names)
}
