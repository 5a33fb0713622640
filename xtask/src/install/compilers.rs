//! What makes the install's compilers whole, and tells them from those of another install.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::host;
use crate::request::pin::Pin;

/// 2000-01-01. Some tools take a time of zero for a missing file.
pub const FIXED_TIME: u64 = 946_684_800;

/// The parts of clang's resource folder that come from compiler-rt.
const RUNTIME_FOLDERS: [&str; 6] =
    ["lib", "share", "include/fuzzer", "include/profile", "include/sanitizer", "include/xray"];

/// No patch touches them, so those of the system serve.
pub fn copy_runtimes(pin: &Pin, prefix: &Path) -> Result<()> {
    let from = host::clang_runtimes(pin).context("clang's run-time libraries are gone")?;
    let to = prefix.join(format!("lib/clang/{}", pin.major()));
    let folders = RUNTIME_FOLDERS.iter().map(|name| from.join(name)).filter(|it| it.is_dir());
    for entry in folders.flat_map(|folder| WalkDir::new(folder).follow_links(true)) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(&from)?);
        match entry.file_type().is_dir() {
            true => fs_err::create_dir_all(target)?,
            false => drop(fs_err::copy(entry.path(), target)?),
        }
    }
    Ok(())
}

/// The files behind `throughline-cc` and `throughline-c++`.
pub fn files(prefix: &Path) -> Vec<PathBuf> {
    let names = ["bin/throughline-cc", "bin/throughline-c++"].iter();
    let mut files = Vec::from_iter(names.filter_map(|name| prefix.join(name).canonicalize().ok()));
    files.dedup();
    files
}

/// A compiler cache knows a compiler by its size and time, or by its content. The wrapper's are
/// the same in each install, and an archive gives all files one time. So both come from `key`.
pub fn stamp(prefix: &Path, key: &str) -> Result<()> {
    // Within eight years of the fixed time, so never in the future.
    let seconds = FIXED_TIME + u64::from_str_radix(&key[..7], 16)?;
    for path in files(prefix) {
        let mut file = fs_err::OpenOptions::new().append(true).open(&path)?;
        if path.ends_with("throughline-cc") || path.ends_with("throughline-c++") {
            writeln!(file, "# Of the install {key}.")?;
        }
        file.file().set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))?;
    }
    Ok(())
}
