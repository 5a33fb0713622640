//! The groups of one build, as `recipe/unity.cmake` reads them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::request::unity_list::List;
use crate::support::cache;
use crate::tree::Alone;

/// The listed groups, less the fork's files and less the groups that failed to compile.
///
/// A patched header can break a group that was checked, and so can another compiler or define.
pub struct Groups {
    recipe: PathBuf,
    /// The line of CMake for each group, by its name.
    calls: BTreeMap<String, String>,
    /// Whole lines, so that a group is tried again once its members change.
    split: BTreeSet<String>,
    split_before: BTreeSet<String>,
}

const SPLIT: &str = "split-groups.txt";

impl Groups {
    pub fn prepare(recipe: &Path, list: &List, alone: &Alone) -> Result<Self> {
        let mut calls = BTreeMap::new();
        for (target, listed) in &list.0 {
            for (number, group) in listed.groups.iter().enumerate() {
                let paths = group.iter().map(|file| listed.folder.join(file));
                let members = paths.filter(|path| !alone.contains(path));
                let members = Vec::from_iter(members.map(|it| format!("\"{}\"", it.display())));
                let name = format!("{target}-unity-{number}");
                let call =
                    format!("throughline_group(\"{target}\" \"{name}\" {})", members.join(" "));
                calls.insert(name, call);
            }
        }
        let split = std::fs::read_to_string(recipe.join(SPLIT)).unwrap_or_default();
        let split = BTreeSet::from_iter(split.lines().map(str::to_owned));
        let groups = Self { recipe: recipe.to_owned(), calls, split_before: split.clone(), split };
        groups.write()?;
        Ok(groups)
    }

    /// Splits the groups that Ninja's `output` shows to have failed. Returns the new ones.
    pub fn split_failed<'a>(&mut self, output: &'a str) -> Result<Vec<&'a str>> {
        let failed = output.lines().filter_map(|line| line.strip_prefix("FAILED: "));
        let names =
            failed.filter_map(|it| it.trim_end().rsplit('/').next()?.strip_suffix(".cpp.o"));
        let split =
            |name: &&str| self.calls.get(*name).is_some_and(|call| self.split.insert(call.clone()));
        let new = names.filter(split).collect();
        self.write()?;
        Ok(new)
    }

    /// The build failed with its groups split too, so the fault was not theirs.
    pub fn rejoin(mut self) -> Result<()> {
        self.split = std::mem::take(&mut self.split_before);
        self.write()
    }

    fn write(&self) -> Result<()> {
        let (mut split, mut whole) = (String::new(), String::new());
        for call in self.calls.values() {
            *(if self.split.contains(call) { &mut split } else { &mut whole }) +=
                &format!("{call}\n");
        }
        cache::write_if_changed(&self.recipe.join(SPLIT), split.as_bytes())?;
        cache::write_if_changed(&self.recipe.join("groups.cmake"), whole.as_bytes())
    }
}
