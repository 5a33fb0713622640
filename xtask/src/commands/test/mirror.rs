//! Upstream's source as the patches leave it, without copying its gigabyte of tests.

use std::path::Path;

use anyhow::Result;
use fs_err::os::unix::fs::symlink;

use crate::support::cache;
use crate::tree::apply::Changes;

/// Makes `mirror` of links into `source`. Only the folders above a changed file are real.
pub fn create(source: &Path, changes: &Changes, mirror: &Path) -> Result<()> {
    link_entries(source, mirror)?;
    for (path, content) in changes {
        let folders = Vec::from_iter(path.ancestors().skip(1));
        for folder in folders.into_iter().rev().filter(|folder| mirror.join(folder).is_symlink()) {
            fs_err::remove_file(mirror.join(folder))?;
            link_entries(&source.join(folder), &mirror.join(folder))?;
        }
        // To write through the link would change the source.
        cache::remove(&mirror.join(path))?;
        if let Some(blob) = content {
            blob.write(&mirror.join(path))?;
        }
    }
    Ok(())
}

fn link_entries(from: &Path, to: &Path) -> Result<()> {
    fs_err::create_dir(to)?;
    for entry in fs_err::read_dir(from)? {
        let entry = entry?;
        symlink(entry.path(), to.join(entry.file_name()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_has_the_changes_and_the_source_has_none() {
        let folder = tempfile::tempdir().unwrap();
        let [source, mirror] = ["source", "mirror"].map(|name| folder.path().join(name));
        let files = ["a/b/edited", "a/b/deleted", "a/b/kept", "a/new/added"];
        for file in &files[..3] {
            cache::write_if_changed(&source.join(file), b"old").unwrap();
        }
        let new = || Some(crate::tree::blob::Blob::text("new"));
        let changes = [(files[0], new()), (files[1], None), (files[3], new())];
        create(&source, &changes.map(|(path, it)| (path.into(), it)).into(), &mirror).unwrap();

        let read = |root: &Path| {
            files.map(|file| fs_err::read_to_string(root.join(file)).unwrap_or("none".to_owned()))
        };
        assert_eq!(read(&mirror), ["new", "none", "old", "new"]);
        assert_eq!(read(&source), ["old", "old", "old", "none"]);
    }
}
