//! Unpacks a tar archive that may not be what it should.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanBytes;
use tar::EntryType;

/// Refuses the archive if anything in it leads out of `into`, or if its tar stream is longer than
/// `limit`. What was unpacked until then is left for the caller to remove.
pub fn unpack(tar: impl Read, into: &Path, limit: u64) -> Result<()> {
    let too_large = || format!("it unpacks to more than the limit of {}", HumanBytes(limit));
    let mut archive = tar::Archive::new(tar.take(limit.saturating_add(1)));
    let mut links = HashSet::new();
    let result = archive.entries()?.try_for_each(|entry| {
        let mut entry = entry?;
        ensure!(entry.raw_file_position().saturating_add(entry.size()) <= limit, too_large());
        check(&entry, &mut links)?;
        match entry.header().entry_type() {
            // A folder's own mode could forbid filling it, or removing it.
            EntryType::Directory => fs_err::create_dir_all(into.join(entry.path()?))?,
            _ => drop(entry.unpack_in(into)?),
        }
        Ok(())
    });
    ensure!(archive.into_inner().limit() > 0, too_large());
    result
}

fn check(entry: &tar::Entry<impl Read>, links: &mut HashSet<PathBuf>) -> Result<()> {
    let name = entry.path()?;
    let shown = name.display();
    let inside = |path: &Path| {
        let path = plain(path).filter(|path| !path.ancestors().any(|part| links.contains(part)));
        path.with_context(|| {
            format!("its entry {shown} leads outside the archive, or through a link")
        })
    };
    let path = inside(&name)?;
    let target = entry.link_name()?.unwrap_or_default();
    match entry.header().entry_type() {
        EntryType::Regular | EntryType::Directory | EntryType::XGlobalHeader => {}
        EntryType::Link => drop(inside(&target)?),
        EntryType::Symlink => {
            // `..` may only come first. After a name it could climb out of another link's target.
            let climbs = target.components().take_while(|it| *it == Component::ParentDir).count();
            let rest: PathBuf = target.components().skip(climbs).collect();
            ensure!(
                climbs < path.components().count() && plain(&rest).is_some(),
                "its link {shown} leads outside the archive, to {}",
                target.display()
            );
            links.insert(path);
        }
        other => bail!("its entry {shown} is a {other:?}, not a file, a folder or a link"),
    }
    Ok(())
}

/// The path without its `.` parts, if all the others are names.
fn plain(path: &Path) -> Option<PathBuf> {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    parts.map(|part| matches!(part, Component::Normal(_)).then_some(part)).collect()
}
