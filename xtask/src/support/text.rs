//! Reads the files that users edit.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

/// The file's text without a byte order mark, and with LF line ends.
pub fn read(path: &Path) -> Result<String> {
    let text = fs_err::read_to_string(path)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// The text files under `folder`, by their paths from there.
pub fn read_tree(folder: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let mut files = BTreeMap::new();
    if !folder.exists() {
        return Ok(files);
    }
    let is_editor_litter = |name: &str| name.ends_with('~') || name.starts_with('.');
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in entries.filter_entry(|e| !is_editor_litter(&e.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path();
            files.insert(path.strip_prefix(folder)?.to_owned(), read(path)?);
        }
    }
    Ok(files)
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_str(&read(path)?)
        .map_err(|error| anyhow!("{error}{}", hint_for_unknown_key(error.message())))
        .with_context(|| format!("cannot use {}", path.display()))
}

/// Serde's message quotes the unknown key first, then the valid ones.
fn hint_for_unknown_key(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(key) if message.starts_with("unknown field") => suggest(key, quoted),
        _ => String::new(),
    }
}

/// "did you mean ...?" for the nearest candidate, or nothing if none is near.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    candidates
        .into_iter()
        .map(|near| (strsim::jaro(&word.to_lowercase(), &near.to_lowercase()), near))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, near)| format!("did you mean `{near}`?"))
        .unwrap_or_default()
}
