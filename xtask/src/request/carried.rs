//! The copy of the fork inside the tool, which stands in for the checkout once it is installed.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::support::cache::{self, Cache};
use crate::support::{archive, checksums};

const TAR: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/carried.tar"));
const MARKER: &str = ".carried";

/// The checkout that this tool runs from, or else the copy, unpacked in the cache.
pub fn default_root() -> Result<PathBuf> {
    // Cargo's value at run time comes first, so that a moved checkout needs no recompile.
    let run_by_cargo =
        std::env::var_os("CARGO_MANIFEST_DIR").and_then(|it| checkout_of(it.as_ref()));
    let program = std::env::current_exe()?;
    let built_in = checkout_of(env!("CARGO_MANIFEST_DIR").as_ref());
    match run_by_cargo.or(built_in.filter(|checkout| program.starts_with(checkout))) {
        Some(checkout) => Ok(checkout),
        None => unpack(&Cache::locate()?),
    }
}

/// Whether `root` is the copy, which nobody may edit.
pub fn is_at(root: &Path) -> bool {
    root.join(MARKER).exists()
}

fn checkout_of(package: &Path) -> Option<PathBuf> {
    let checkout = package.parent().filter(|_| package.ends_with("xtask"))?;
    checkout.join("patches/pin.toml").exists().then(|| checkout.to_owned())
}

fn unpack(cache: &Cache) -> Result<PathBuf> {
    let root = cache.folder("carried")?.join(cache::key(&checksums::of(TAR)));
    let _lock = cache.lock("carried")?;
    if !root.exists() {
        cache::publish(&root, |scratch| {
            archive::unpack(TAR, scratch, TAR.len() as u64)?;
            fs_err::write(scratch.join(MARKER), "")?;
            Ok(scratch.to_owned())
        })?;
    }
    Ok(root)
}
