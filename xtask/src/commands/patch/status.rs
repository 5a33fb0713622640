//! `patch status`: each patch, with the lines that it changes.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::PathBuf;

use anyhow::{Context, Result};
use git2::{DiffOptions, Oid};

use super::fork::Fork;
use super::history::History;
use super::message::Message;
use super::repo::Repo;
use super::workspace::Workspace;
use super::{rebase, upstream};
use crate::request::series::OVERLAY;

struct FileChange {
    path: PathBuf,
    added: usize,
    removed: usize,
    /// The lines that are replaced or that text goes after, numbered as the patch finds them.
    places: Vec<String>,
}

pub fn run(fork: &Fork) -> Result<()> {
    let (repo, version) = (Repo::temporary()?, &fork.pin.version);
    let mut base = upstream::excerpt(&repo, &fork.source(&fork.pin)?, &fork.layers, version)?;
    let upstream = base.commit;
    let (mut files, mut added, mut removed) = (BTreeSet::new(), 0, 0);
    let mut report = String::new();
    for layer in &fork.layers {
        let history = History::build(&repo, &base, layer)?;
        for entry in layer.entries()? {
            let patch = layer.patch(&entry);
            let Some(commit) = history.commit_of(&entry.name) else {
                writeln!(report, "{}/{entry}: not for LLVM {version}", layer.label)?;
                continue;
            };
            let subject = Message::of_patch(&patch.text, &entry.to_string()).subject;
            let range = entry.to_string().split_off(entry.name.len());
            writeln!(report, "{}{range}: {subject}", patch.label)?;
            for change in changes(&repo, commit)? {
                let counts = format!("+{} -{}", change.added, change.removed);
                write!(report, "{counts:>10}  {}", change.path.display())?;
                if repo.blob(upstream, &change.path)?.is_none() {
                    writeln!(report, " (not upstream's)")?;
                    continue;
                }
                let colon = if change.places.is_empty() { "" } else { ":" };
                writeln!(report, "{colon}{}", change.places.join(","))?;
                (added, removed) = (added + change.added, removed + change.removed);
                files.insert(change.path);
            }
        }
        let lines: usize = layer.overlay().map(|(_, text)| text.lines().count()).sum();
        let (added_files, lines) = (count(layer.overlay().count(), "file"), count(lines, "line"));
        let overlay = layer.shown(&layer.home.join(OVERLAY));
        writeln!(report, "{overlay}: {added_files}, {lines}")?;
        if let Err(under_way) = rebase::ensure_none(layer) {
            writeln!(report, "{under_way}")?;
        } else if let Some(workspace) = Workspace::find(layer)? {
            match workspace.ensure_exported() {
                Ok(()) => writeln!(report, "{} is exported", workspace.repo.folder.display())?,
                Err(unexported) => writeln!(report, "{unexported}")?,
            }
        }
        base.commit = history.head;
    }
    writeln!(
        report,
        "LLVM {version}: +{added} -{removed} lines in {}",
        count(files.len(), "file")
    )?;
    Ok(std::io::stdout().write_all(report.as_bytes())?)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn changes(repo: &Repo, commit: Oid) -> Result<Vec<FileChange>> {
    let commit = repo.objects.find_commit(commit)?;
    let mut diff = repo.objects.diff_tree_to_tree(
        Some(&commit.parent(0)?.tree()?),
        Some(&commit.tree()?),
        Some(DiffOptions::new().context_lines(0).indent_heuristic(true)),
    )?;
    diff.find_similar(Some(git2::DiffFindOptions::new().renames(true)))?;
    let mut changes = Vec::new();
    for (index, delta) in diff.deltas().enumerate() {
        let path = delta.old_file().path().context("a change has no path")?.to_owned();
        let mut change = FileChange { path, added: 0, removed: 0, places: Vec::new() };
        if let Some(patch) = git2::Patch::from_diff(&diff, index)? {
            (_, change.added, change.removed) = patch.line_stats()?;
            for hunk in 0..patch.num_hunks() {
                let (hunk, _) = patch.hunk(hunk)?;
                change.places.push(match (hunk.old_start(), hunk.old_lines()) {
                    (first, 0 | 1) => first.to_string(),
                    (first, count) => format!("{first}-{}", first + count - 1),
                });
            }
        }
        changes.push(change);
    }
    Ok(changes)
}
