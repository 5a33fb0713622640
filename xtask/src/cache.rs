//! The cache folder that every checkout shares, with its keys and locks.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use sha2::{Digest, Sha256};

pub struct Cache {
    pub root: PathBuf,
}

impl Cache {
    pub fn locate() -> Result<Self> {
        let root = match std::env::var_os("THROUGHLINE_CACHE").filter(|path| !path.is_empty()) {
            Some(path) => std::path::absolute(path)?,
            None => dirs::cache_dir()
                .context("this user has no cache folder: set THROUGHLINE_CACHE")?
                .join("throughline"),
        };
        Ok(Self { root })
    }

    /// A folder of the cache, created if need be.
    pub fn folder(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = self.root.join(name);
        fs_err::create_dir_all(&folder).context("set THROUGHLINE_CACHE to a writable folder")?;
        Ok(folder)
    }

    /// Held until the file is dropped. The system releases it if this process is killed.
    pub fn lock(&self, name: &str) -> Result<File> {
        let file = fs_err::File::create(self.folder("locks")?.join(name))?.into_file();
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                eprintln!("Waiting for another run that is using {name}");
                file.lock()?;
            }
            other => other?,
        }
        Ok(file)
    }
}

/// A short name for a value's content.
pub fn key(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("keys are made of strings and plain structs");
    hex::encode(&Sha256::digest(json)[..8])
}

/// Removes a file or a folder if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs_err::remove_dir_all(path)?,
        Ok(_) => fs_err::remove_file(path)?,
        Err(_) => {}
    }
    Ok(())
}

/// Makes `folder` appear whole or not at all. `fill` works in an empty scratch folder and
/// returns the part of it to keep. The caller holds a lock that covers `folder`.
pub fn publish(folder: &Path, fill: impl FnOnce(&Path) -> Result<PathBuf>) -> Result<()> {
    let mut scratch = folder.as_os_str().to_owned();
    scratch.push(".partial");
    let scratch = PathBuf::from(scratch);
    remove(&scratch)?;
    fs_err::create_dir_all(&scratch)?;
    let result = fill(&scratch).and_then(|whole| Ok(fs_err::rename(whole, folder)?));
    result.and(remove(&scratch))
}

/// Leaves the file's mtime alone unless its bytes change.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    if let Some(parent) = path.parent() {
        fs_err::create_dir_all(parent)?;
    }
    Ok(fs_err::write(path, bytes)?)
}
