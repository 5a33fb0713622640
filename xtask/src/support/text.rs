//! Reads the files that users edit.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use regex::Regex;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

/// The file's text without a byte order mark, and with LF line ends.
pub fn read(path: &Path) -> Result<String> {
    let text = fs_err::read_to_string(path)?;
    ensure!(
        text.contains('\n') || !text.contains('\r'),
        "{} ends its lines with CR alone: save it with LF or CRLF",
        path.display()
    );
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// What editors, `patch`, file managers and git leave beside a user's files.
pub fn is_litter(name: &OsStr) -> bool {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| {
        let editors = r".*~|#.*#|\.#.*|\..*\.(sw[a-p]|kate-swp)|.*\.(orig|rej|bak)";
        let folders = r"__pycache__|\.(git|cache|idea|vscode|mypy_cache|ruff_cache)";
        let others = r"\._.*|\.DS_Store|Thumbs\.db|\.(gitignore|gitattributes|gitkeep|keep)";
        Regex::new(&format!("^({editors}|{folders}|{others})$")).expect("the pattern is valid")
    });
    NAMES.is_match(&name.to_string_lossy())
}

/// The text files under `folder`, by their paths from there.
pub fn read_tree(folder: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let mut files = BTreeMap::new();
    if !folder.exists() {
        return Ok(files);
    }
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| !is_litter(entry.file_name())) {
        let entry = match entry {
            // An editor's lock is a link that leads nowhere.
            Err(error) if error.path().and_then(Path::file_name).is_some_and(is_litter) => continue,
            entry => entry?,
        };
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
