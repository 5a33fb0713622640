//! Merges a layer's commits one by one onto a new base, without touching any checkout.

use anyhow::{Context, Result};
use git2::Oid;
use serde::{Deserialize, Serialize};

use super::history::{self, History};
use super::merge::Merge;
use super::message::Message;
use super::repo::{Repo, indented, oid_as_text};
use crate::request::series::{Entry, Layer, OVERLAY};

#[derive(Clone, Deserialize, Serialize)]
pub struct Step {
    /// Of the patch, or `overlay`.
    pub name: String,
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
    /// With any lines that say more than the names of the files.
    Conflicting(Merge, String),
    /// Taken from an aborted rebase, with the words for that.
    Reused(Oid, &'static str),
}

impl Outcome {
    pub fn report(&self, label: &str) {
        match self {
            Self::Clean(_) => println!("{label}: clean"),
            Self::AlreadyUpstream => println!("{label}: already upstream"),
            Self::OutOfRange => println!("{label}: not for this version"),
            Self::Conflicting(merge, more) => {
                println!("{label}: conflicting{more}{}", indented(&merge.unresolved));
            }
            Self::Reused(_, verdict) => println!("{label}: {verdict}"),
        }
    }

    /// The files that the step gives on `head`, with or without conflicts.
    pub fn into_merge(self, head: Oid) -> Merge {
        match self {
            Self::Conflicting(merge, _) => merge,
            Self::Clean(commit) | Self::Reused(commit, _) => {
                Merge::without_sides(commit, Vec::new())
            }
            Self::AlreadyUpstream | Self::OutOfRange => Merge::without_sides(head, Vec::new()),
        }
    }
}

/// The overlay is a step, and so is each line of `series`.
pub fn count_steps(layer: &Layer) -> Result<usize> {
    Ok(layer.overlay().take(1).count() + layer.entries()?.len())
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
    pub fn is_overlay(&self) -> bool {
        self.name == OVERLAY
    }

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

    pub fn attempt(&self, repo: &Repo, head: Oid, layer: &Layer) -> Result<Outcome> {
        Ok(match self.action {
            Action::Leave => Outcome::OutOfRange,
            Action::Apply => {
                let entry = self.entry(layer)?;
                match history::commit_patch(repo, head, layer, &entry) {
                    Ok(commit) => Outcome::Clean(commit),
                    Err(error) => {
                        let (files, rejects) =
                            history::commit_what_fits(repo, head, &layer.patch(&entry))?;
                        let merge = Merge::without_sides(files, rejects);
                        Outcome::Conflicting(merge, format!("\n  {error:#}"))
                    }
                }
            }
            Action::Merge(commit) => {
                let merge = Merge::pick(repo, head, commit, &self.name)?;
                match merge.clean() {
                    None => Outcome::Conflicting(merge, String::new()),
                    Some(files) if repo.tree_of(files)? == repo.tree_of(head)? => {
                        Outcome::AlreadyUpstream
                    }
                    Some(files) => Outcome::Clean(repo.commit_files_of(
                        files,
                        head,
                        &self.message(repo, layer)?,
                    )?),
                }
            }
        })
    }
}
