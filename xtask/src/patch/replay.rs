//! Merges a layer's commits one by one onto a new base, without touching any checkout.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use git2::Oid;
use serde::{Deserialize, Serialize};

use super::history::{self, History};
use super::message::Message;
use super::repo::{Repo, fields, indented, oid_as_text};
use crate::series::{Entry, Layer, OVERLAY};

#[derive(Clone, Deserialize, Serialize)]
pub struct Step {
    /// Of the patch, or `overlay`.
    name: String,
    pub action: Action,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub enum Action {
    Merge(#[serde(with = "oid_as_text")] Oid),
    /// The patch is for the new version and not the old, so there is nothing to merge from.
    Apply,
    /// The patch is not for the new version.
    Leave,
}

pub enum Outcome {
    Clean(Oid),
    AlreadyUpstream,
    OutOfRange,
    /// With the lines that say where.
    Conflicting(String),
}

pub fn steps(layer: &Layer, old: &History, version: &str) -> Result<Vec<Step>> {
    let overlay = old.commit_of(OVERLAY).map(|commit| (OVERLAY.to_owned(), Action::Merge(commit)));
    let patches = layer.entries()?.into_iter().map(|entry| {
        let action = match entry.is_for(version) {
            true => old.commit_of(&entry.name).map_or(Action::Apply, Action::Merge),
            false => Action::Leave,
        };
        (entry.name, action)
    });
    Ok(overlay.into_iter().chain(patches).map(|(name, action)| Step { name, action }).collect())
}

impl Step {
    pub fn label(&self, layer: &Layer) -> String {
        format!("{}/{}", layer.label, self.name)
    }

    pub fn entry(&self, layer: &Layer) -> Result<Entry> {
        let entry = layer.entries()?.into_iter().find(|entry| entry.name == self.name);
        entry.with_context(|| format!("{} is not in the series", self.name))
    }

    pub fn message(&self, repo: &Repo, layer: &Layer) -> Result<String> {
        if let Action::Merge(commit) = self.action {
            return Ok(repo.objects.find_commit(commit)?.message()?.to_owned());
        }
        let entry = self.entry(layer)?;
        Ok(Message::of_patch(&layer.patch(&entry).text, &entry.to_string()).for_commit())
    }

    /// Prints the outcome too.
    pub fn attempt(&self, repo: &Repo, head: Oid, layer: &Layer) -> Result<Outcome> {
        let outcome = match self.action {
            Action::Leave => Outcome::OutOfRange,
            Action::Apply => match history::commit_patch(repo, head, layer, &self.entry(layer)?) {
                Ok(commit) => Outcome::Clean(commit),
                Err(error) => Outcome::Conflicting(format!("\n  {error:#}")),
            },
            Action::Merge(commit) => match merge(repo, head, commit)? {
                (_, files) if !files.is_empty() => Outcome::Conflicting(indented(files)),
                (tree, _) if tree == repo.tree_of(head)? => Outcome::AlreadyUpstream,
                (tree, _) => {
                    let message = self.message(repo, layer)?;
                    Outcome::Clean(repo.commit_tree(Some(head), tree, &message)?)
                }
            },
        };
        let (verdict, places) = match &outcome {
            Outcome::Clean(_) => ("clean", ""),
            Outcome::AlreadyUpstream => ("already upstream", ""),
            Outcome::OutOfRange => ("not for this version", ""),
            Outcome::Conflicting(places) => ("conflicting", places.as_str()),
        };
        println!("{}: {verdict}{places}", self.label(layer));
        Ok(outcome)
    }
}

/// The tree that a cherry-pick would give, and the files with conflicts.
fn merge(repo: &Repo, head: Oid, commit: Oid) -> Result<(Oid, Vec<PathBuf>)> {
    // With the same parent as `commit`, this makes that parent the base of the merge.
    let ours = repo.commit_tree(Some(repo.parent_of(commit)?), repo.tree_of(head)?, "Ours")?;
    let command = format!("merge-tree --write-tree -z --name-only --no-messages {ours} {commit}");
    let output = repo.command(MERGE_SETTINGS.into_iter().chain(command.split(' '))).run()?;
    let mut fields = fields(&output.stdout);
    let tree = fields.next().and_then(|tree| tree.to_str()?.parse().ok()).with_context(|| {
        let complaint = String::from_utf8_lossy(&output.stderr);
        format!("git merge-tree, which needs git 2.38, failed: {}", complaint.trim())
    })?;
    let files: Vec<PathBuf> = fields.collect();
    ensure!(output.status.success() == files.is_empty(), "git cannot merge {commit}");
    Ok((tree, files))
}

/// Follow a file that upstream renamed, among however many, but never move an added file.
pub const MERGE_SETTINGS: [&str; 6] = [
    "-c",
    "merge.renameLimit=0",
    "-c",
    "merge.directoryRenames=false",
    "-c",
    "merge.conflictStyle=zdiff3",
];
