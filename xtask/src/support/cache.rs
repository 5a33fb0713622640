//! The cache folder that every checkout shares, with its keys and locks.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::support::interrupt;

const NOT_WRITABLE: &str = "set THROUGHLINE_CACHE to a writable folder";

pub struct Cache {
    pub root: PathBuf,
}

/// Every run that writes to the cache shares this lock until it ends.
static WHOLE_CACHE: OnceLock<File> = OnceLock::new();

/// A lock that the tools started under it inherit. If this process or a tool is killed, the
/// next run waits for any compiler that was left behind, and does not race with it.
pub struct ToolsLock(File);

impl Drop for ToolsLock {
    fn drop(&mut self) {
        // For all that inherited it, such as a server that a tool started.
        if !interrupt::has_orphans() {
            self.0.unlock().ok();
        }
    }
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
        self.share()?;
        let folder = self.root.join(name);
        fs_err::create_dir_all(&folder).context(NOT_WRITABLE)?;
        Ok(folder)
    }

    /// The root with its links resolved, as far as it exists.
    pub fn physical_root(&self) -> PathBuf {
        let resolve = |folder: &Path| {
            let rest = self.root.strip_prefix(folder).ok()?;
            Some(folder.canonicalize().ok()?.components().chain(rest.components()).collect())
        };
        self.root.ancestors().find_map(resolve).unwrap_or_else(|| self.root.clone())
    }

    /// Held until the file is dropped. The system releases it if this process is killed.
    pub fn lock(&self, name: &str) -> Result<File> {
        self.share()?;
        let file = self.lock_file(name)?;
        wait_for(&file, name)?;
        Ok(file)
    }

    pub fn lock_for_tools(&self, name: &str) -> Result<ToolsLock> {
        let file = self.lock(name)?;
        rustix::io::fcntl_setfd(&file, rustix::io::FdFlags::empty())?;
        Ok(ToolsLock(file))
    }

    /// Waits for all other runs, and keeps new ones out until this process ends.
    pub fn lock_everything(&self) -> Result<()> {
        wait_for(self.share()?, "the cache")
    }

    fn share(&self) -> Result<&'static File> {
        if let Some(file) = WHOLE_CACHE.get() {
            return Ok(file);
        }
        let file = self.lock_file("cache")?;
        file.lock_shared()?;
        Ok(WHOLE_CACHE.get_or_init(|| file))
    }

    fn lock_file(&self, name: &str) -> Result<File> {
        let folder = self.root.join("locks");
        fs_err::create_dir_all(&folder).context(NOT_WRITABLE)?;
        let mut options = fs_err::OpenOptions::new();
        let file = options.read(true).append(true).create(true).open(folder.join(name));
        Ok(file.context(NOT_WRITABLE)?.into_file())
    }
}

fn wait_for(file: &File, name: &str) -> Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            eprintln!("Waiting for another run that is using {name}");
            Ok(file.lock()?)
        }
        other => Ok(other?),
    }
}

/// A short name for a value's content.
pub fn key(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("keys are made of strings and plain structs");
    hex::encode(&Sha256::digest(json)[..8])
}

pub fn is_key(name: &str) -> bool {
    name.len() == 16 && name.bytes().all(|digit| digit.is_ascii_hexdigit())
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

/// Removes an entry of the cache, unless a run holds it. Returns whether it did.
pub fn evict(path: &Path) -> Result<bool> {
    let entry = File::open(path);
    if entry.as_ref().is_ok_and(|entry| matches!(entry.try_lock(), Err(TryLockError::WouldBlock))) {
        return Ok(false);
    }
    // Renamed first, so that half an entry is never found under its key.
    let doomed = with_suffix(path, ".removed");
    remove(&doomed)?;
    fs_err::rename(path, &doomed)?;
    remove(&doomed).map(|()| true)
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Makes `folder` appear whole or not at all. `fill` works in an empty scratch folder and
/// returns the part of it to keep. The caller holds a lock that covers `folder`.
pub fn publish(folder: &Path, fill: impl FnOnce(&Path) -> Result<PathBuf>) -> Result<()> {
    let scratch = with_suffix(folder, ".partial");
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

/// Replaces a file whole or not at all, and makes its folder. A link is written through.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    // Named as an editor's backup, so that one left by a kill is no part of a layer.
    let partial = with_suffix(&path, ".partial~");
    write_if_changed(&partial, bytes.as_ref())?;
    if let Ok(old) = path.metadata() {
        fs_err::set_permissions(&partial, old.permissions())?;
    }
    Ok(fs_err::rename(partial, path)?)
}
