//! SHA-256, and lists of it as `sha256sum` writes them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::support::text;

pub const LIST: &str = "SHA256SUMS";

/// Checksums by file name.
pub type List = BTreeMap<String, String>;

pub fn of(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub fn of_file(path: &Path) -> Result<String> {
    let mut hasher = Sha256::new();
    std::io::copy(&mut fs_err::File::open(path)?, &mut hasher)?;
    Ok(hex::encode(hasher.finalize()))
}

pub fn format(list: &List) -> String {
    list.iter().map(|(name, sha256)| format!("{sha256}  {name}\n")).collect()
}

pub fn read(path: &Path) -> Result<List> {
    let parse = |line: &str| {
        let (sha256, name) = line.trim().split_once(' ')?;
        let name = name.trim_start_matches([' ', '*']).trim_start_matches("./");
        let is_sha256 = hex::decode(sha256).is_ok_and(|bytes| bytes.len() == 32);
        is_sha256.then(|| (name.to_owned(), sha256.to_lowercase()))
    };
    let text = text::read(path)?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines
        .map(|(number, line)| {
            parse(line)
                .with_context(|| format!("line {number} of {LIST} is not a checksum and a name"))
        })
        .collect()
}
