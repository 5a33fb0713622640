//! The lists that tell `recipe/unity.cmake` which files to compile alone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cache;

/// The files that an edit is likely to change again, by their paths in the tree.
#[derive(Default)]
pub struct Alone {
    pub patched: BTreeSet<PathBuf>,
    pub added: BTreeSet<PathBuf>,
}

/// The groups that failed to compile, whose files are compiled alone.
///
/// Taking a file out of a group can expose a clash between those that stay, and so can another
/// compiler or define.
pub struct Groups {
    list: PathBuf,
    known_before: String,
}

impl Groups {
    pub fn prepare(recipe: &Path, alone: &Alone) -> Result<Self> {
        let lines = |paths: &BTreeSet<PathBuf>| -> String {
            let sources =
                paths.iter().filter(|path| path.extension().is_some_and(|it| it == "cpp"));
            sources.map(|path| format!("{}\n", path.display())).collect()
        };
        let (patched, list) = (recipe.join("patched-files.txt"), recipe.join("split-groups.txt"));
        let read = |path| std::fs::read_to_string(path).unwrap_or_default();
        let are_same_groups = read(&patched) == lines(&alone.patched);
        let known_before = if are_same_groups { read(&list) } else { String::new() };
        cache::write_if_changed(&list, known_before.as_bytes())?;
        cache::write_if_changed(&patched, lines(&alone.patched).as_bytes())?;
        cache::write_if_changed(&recipe.join("added-files.txt"), lines(&alone.added).as_bytes())?;
        Ok(Self { list, known_before })
    }

    /// Splits the groups that Ninja's `output` shows to have failed. Returns the new ones.
    pub fn split_failed<'a>(&self, output: &'a str) -> Result<Vec<&'a str>> {
        let mut list = fs_err::read_to_string(&self.list)?;
        let failed = output.lines().filter_map(|line| line.strip_prefix("FAILED: "));
        let names =
            failed.filter_map(|it| it.trim_end().rsplit('/').next()?.strip_suffix(".cpp.o"));
        let is_new_group =
            |name: &&str| name.contains("-unity-") && !list.lines().any(|it| it == *name);
        let new: Vec<&str> = names.filter(is_new_group).collect();
        list.extend(new.iter().map(|name| format!("{name}\n")));
        cache::write_if_changed(&self.list, list.as_bytes())?;
        Ok(new)
    }

    /// The build failed with its groups split too, so the fault was not theirs.
    pub fn rejoin(&self) -> Result<()> {
        cache::write_if_changed(&self.list, self.known_before.as_bytes())
    }
}
