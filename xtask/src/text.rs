//! Reads the files that users edit.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;

/// The file's text without a byte order mark, and with LF line ends.
pub fn read(path: &Path) -> Result<String> {
    let text = fs_err::read_to_string(path)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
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
