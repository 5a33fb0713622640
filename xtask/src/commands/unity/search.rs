//! Which files of one CMake target share a group.
//!
//! 1. Deal a target's unlisted files into new groups, in upstream's order.
//! 2. Check each group. Take out few files that end all its clashes, and check it again.
//! 3. Deal again the files that were taken out, twice. Those that are then left stay alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::checker::{Clash, Depth, Trial};
use super::units::Units;
use crate::request::unity_list::{List, Target};
use crate::tree::PatchedTree;

/// A larger group saves little more, and costs more when a patch takes a file out of it.
const MOST_FILES: usize = 24;
const MOST_BYTES: u64 = 800_000;

/// Its paths start at the target's `folder`.
pub struct Search<'a> {
    name: String,
    pub units: Units,
    tree: &'a PatchedTree,
    target: Target,
    /// The numbers of the groups that have not passed the whole check as they are now.
    in_doubt: BTreeSet<usize>,
    /// The files that wait for a group, with the reason.
    waiting: BTreeMap<PathBuf, String>,
}

impl<'a> Search<'a> {
    pub fn new(name: String, mut units: Units, listed: &List, tree: &'a PatchedTree) -> Self {
        let has_all = |folder: &&Path| units.files.iter().all(|file| file.starts_with(folder));
        let folder = units.files[0].ancestors().skip(1).find(has_all).unwrap_or("".as_ref()).into();
        let target = listed.0.get(&name).cloned().unwrap_or(Target { folder, ..Target::default() });
        let upstreams = units.files.iter().filter(|file| !tree.alone.contains(*file));
        let relative = upstreams.filter_map(|file| file.strip_prefix(&target.folder).ok());
        units.files = relative.map(Path::to_owned).collect();

        let unlisted = units.files.iter().filter(|file| target.files().all(|it| it != *file));
        let waiting = unlisted.map(|file| (file.clone(), String::new())).collect();
        let in_doubt = (0..target.groups.len()).collect();
        Self { name, units, tree, target, in_doubt, waiting }
    }

    fn absolute(&self, file: &Path) -> PathBuf {
        self.tree.root.join(&self.target.folder).join(file)
    }

    /// Those that the build compiles in the group. A file that was patched since stays listed.
    fn members(&self, number: usize) -> Vec<PathBuf> {
        let listed = self.target.groups[number].iter();
        listed.filter(|file| self.units.files.contains(file)).cloned().collect()
    }

    pub fn deal(&mut self) -> Result<()> {
        let (mut hands, mut bytes) = (Vec::<Vec<PathBuf>>::new(), 0);
        for file in self.units.files.iter().filter(|file| self.waiting.contains_key(*file)) {
            let size = fs_err::metadata(self.absolute(file))?.len();
            bytes += size;
            match hands.last_mut() {
                Some(hand) if hand.len() < MOST_FILES && bytes <= MOST_BYTES => {
                    hand.push(file.clone())
                }
                _ => {
                    hands.push(vec![file.clone()]);
                    bytes = size;
                }
            }
        }
        for hand in hands.into_iter().filter(|hand| hand.len() > 1) {
            self.waiting.retain(|file, _| !hand.contains(file));
            self.in_doubt.insert(self.target.groups.len());
            self.target.groups.push(hand);
        }
        Ok(())
    }

    fn doubtful(&self) -> impl Iterator<Item = (usize, Vec<PathBuf>)> {
        let groups = self.in_doubt.iter().map(|&number| (number, self.members(number)));
        groups.filter(|(_, members)| members.len() > 1)
    }

    pub fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        self.doubtful().map(|(_, members)| Trial {
            command: &self.units.command,
            members: members.iter().map(|file| self.absolute(file)).collect(),
        })
    }

    /// Takes one verdict for each of its `trials`.
    pub fn mend(&mut self, verdicts: &mut impl Iterator<Item = Vec<Clash>>, depth: Depth) {
        let tried = Vec::from_iter(self.doubtful().zip(verdicts));
        if depth == Depth::Whole {
            self.in_doubt.clear();
        }
        for ((number, members), clashes) in tried {
            for (leaver, Clash { user, other, reason }) in leavers(clashes) {
                let reason = match if leaver == user { other } else { user } {
                    partner if partner == leaver => reason,
                    partner => format!("with {}: {reason}", members[partner].display()),
                };
                // Clang's name for an unnamed type has its path.
                let reason = reason.replace(&format!("{}/", self.tree.root.display()), "");
                self.target.groups[number].retain(|file| *file != members[leaver]);
                self.waiting.insert(members[leaver].clone(), reason);
                self.in_doubt.insert(number);
            }
        }
    }

    pub fn explanations(&self) -> impl Iterator<Item = String> {
        let taken_out = self.waiting.iter().filter(|(_, reason)| !reason.is_empty());
        taken_out
            .map(|(file, why)| format!("  {}: {why}\n", self.target.folder.join(file).display()))
    }

    pub fn finish(mut self) -> (String, Target) {
        for last in self.target.groups.extract_if(.., |group| group.len() < 2).flatten() {
            self.waiting.insert(last, String::new());
        }
        for (file, reason) in self.waiting {
            let reason = if reason.is_empty() { "no group has room".to_owned() } else { reason };
            self.target.alone.insert(file, reason);
        }
        (self.name, self.target)
    }
}

/// Few members whose leaving ends all the clashes, each with one of its own.
fn leavers(mut clashes: Vec<Clash>) -> Vec<(usize, Clash)> {
    let mut leavers = Vec::new();
    loop {
        let involves = |clash: &Clash, member| clash.user == member || clash.other == member;
        let urgency = |&member: &usize| {
            let own = || clashes.iter().filter(|clash| involves(clash, member));
            (own().any(|clash| clash.user == clash.other), own().count(), member)
        };
        let members = clashes.iter().flat_map(|clash| [clash.user, clash.other]);
        let Some(member) = members.max_by_key(urgency) else { return leavers };
        let ended = Vec::from_iter(clashes.extract_if(.., |clash| involves(clash, member)));
        leavers.extend(ended.into_iter().next().map(|clash| (member, clash)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_member_that_disturbs_most_leaves() {
        let leaving = |pairs: &[(usize, usize)]| {
            let clash = |&(user, other)| Clash { user, other, reason: String::new() };
            Vec::from_iter(leavers(pairs.iter().map(clash).collect()).iter().map(|it| it.0))
        };
        assert_eq!(leaving(&[(1, 0), (2, 0), (3, 0)]), [0]);
        assert_eq!(leaving(&[(1, 0), (1, 1), (2, 0)]), [1, 2]);
        assert!(leaving(&[]).is_empty());
    }
}
