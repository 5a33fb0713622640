//! A three-way merge of commits, which touches no checkout.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use git2::Oid;
use serde::{Deserialize, Serialize};

use super::repo::{Edits, Repo, fields, oid_as_text};

/// Follow a file that upstream renamed, among however many, but never move an added file.
const COMMAND: &str = "-c merge.renameLimit=0 -c merge.directoryRenames=false \
    -c merge.conflictStyle=zdiff3 merge-tree --write-tree -z --no-messages";

#[derive(Clone, Deserialize, Serialize)]
pub struct Merge {
    /// A commit with the merged files, conflict markers included.
    #[serde(with = "oid_as_text")]
    pub result: Oid,
    /// The files that need a hand.
    pub unresolved: Vec<PathBuf>,
    pub stages: Vec<Stage>,
}

/// One side of a conflicting file, as git's index holds it.
#[derive(Clone, Deserialize, Serialize)]
pub struct Stage {
    pub path: PathBuf,
    /// 1 is the base, 2 ours and 3 theirs.
    pub number: u8,
    pub mode: String,
    #[serde(with = "oid_as_text")]
    pub blob: Oid,
}

impl Merge {
    pub fn without_sides(result: Oid, unresolved: Vec<PathBuf>) -> Self {
        Self { result, unresolved, stages: Vec::new() }
    }

    /// What `git cherry-pick` does. Conflict markers call the commit `name`.
    pub fn pick(repo: &Repo, head: Oid, commit: Oid, name: &str) -> Result<Self> {
        Self::of(repo, head, repo.parent_of(commit)?, commit, name)
    }

    /// Makes the change from `base` to `changed` on `head`.
    pub fn of(repo: &Repo, head: Oid, base: Oid, changed: Oid, name: &str) -> Result<Self> {
        // Their common parent is the base of the merge.
        let ours = repo.commit_files_of(head, base, "Ours")?;
        let theirs = repo.commit_files_of(changed, base, "Theirs")?;
        let output = repo.command(format!("{COMMAND} {ours} {theirs}").split(' ')).run()?;
        let mut fields = fields(&output.stdout);
        let tree = fields.next().and_then(|it| it.to_str()?.parse().ok()).with_context(|| {
            let complaint = String::from_utf8_lossy(&output.stderr);
            format!("git merge-tree, which needs git 2.38, failed: {}", complaint.trim())
        })?;
        let stages: Option<Vec<Stage>> = fields.map(|field| Stage::parse(&field)).collect();
        let stages = stages.context("git merge-tree listed a conflict in an unknown form")?;
        ensure!(output.status.success() == stages.is_empty(), "git cannot merge {name}");

        let mut unresolved = Vec::from_iter(stages.iter().map(|stage| stage.path.clone()));
        unresolved.dedup();
        let merged = repo.commit_tree(Some(head), tree, name)?;
        let labels = [
            (ours, "HEAD, the new base with the patches so far".to_owned()),
            (base, format!("before {name}")),
            (theirs, format!("after {name}")),
        ];
        let mut edits = Edits::new();
        for path in &unresolved {
            if let Some(mut blob) = repo.blob(merged, path)? {
                blob.bytes = relabel(&blob.bytes, &labels);
                edits.insert(path.clone(), Some(blob));
            }
        }
        let result =
            if edits.is_empty() { merged } else { repo.commit(Some(merged), &edits, name)? };
        Ok(Self { result, unresolved, stages })
    }

    /// The merged files, unless there is a conflict.
    pub fn clean(&self) -> Option<Oid> {
        self.unresolved.is_empty().then_some(self.result)
    }

    pub fn stages_of<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Stage> {
        self.stages.iter().filter(move |stage| stage.path == path)
    }
}

impl Stage {
    /// From `MODE BLOB NUMBER<tab>PATH`.
    fn parse(field: &Path) -> Option<Self> {
        let mut halves = field.as_os_str().as_bytes().splitn(2, |byte| *byte == b'\t');
        let mut words = str::from_utf8(halves.next()?).ok()?.split(' ');
        Some(Self {
            mode: words.next()?.to_owned(),
            blob: words.next()?.parse().ok()?,
            number: words.next()?.parse().ok()?,
            path: OsStr::from_bytes(halves.next()?).into(),
        })
    }
}

/// git labels a conflict marker with the hash of a commit, whole or shortened.
fn relabel(text: &[u8], labels: &[(Oid, String)]) -> Vec<u8> {
    let relabeled = |line: &[u8]| {
        let (marker, rest) = str::from_utf8(line).ok()?.split_once(' ')?;
        let (hash, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_hexdigit())?);
        let is_marker = marker.starts_with(['<', '|', '>']) && hash.len() >= 7;
        let (_, label) =
            labels.iter().find(|it| is_marker && it.0.to_string().starts_with(hash))?;
        Some(format!("{marker} {label}{rest}").into_bytes())
    };
    let lines = text.split_inclusive(|byte| *byte == b'\n');
    lines.flat_map(|line| relabeled(line).unwrap_or_else(|| line.to_vec())).collect()
}
