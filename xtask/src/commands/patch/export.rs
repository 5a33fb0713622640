//! `patch export` and `patch check`: what the commits would change on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use git2::Oid;

use super::fork::Fork;
use super::history::{self, Base, History};
use super::message::Message;
use super::repo::{Repo, indented};
use super::workspace::{SET_ASIDE, Workspace};
use super::{rebase, render, upstream};
use crate::request::series::{Files, Layer};
use crate::support::cache::write_whole;
use crate::support::text;

pub struct Export {
    /// The layer that the commits stand for.
    pub rendered: Layer,
    /// `None` removes a file.
    writes: BTreeMap<PathBuf, Option<String>>,
}

impl Export {
    /// `start` is what the commits were made from. A file that has since changed only on disk,
    /// as by a `git pull`, is left as it is.
    pub fn plan(repo: &Repo, base: &Base, head: Oid, start: &Files, disk: &Layer) -> Result<Self> {
        let start = Layer { files: start.clone(), ..disk.clone() };
        let rendered = render::layer(repo, base, head, &start)?;
        let mut export = Self { rendered, writes: BTreeMap::new() };
        let paths: BTreeSet<_> =
            start.files.keys().chain(export.rendered.files.keys()).cloned().collect();
        for path in paths {
            let wanted = export.rendered.files.get(&path).cloned();
            export.change(&path, start.files.get(&path), wanted)?;
        }

        let mut merged = disk.clone();
        for (path, text) in &export.writes {
            match text {
                Some(text) => merged.files.insert(path.clone(), text.clone()),
                None => merged.files.remove(path),
            };
        }
        if merged.files != export.rendered.files {
            History::build(repo, base, &merged).map_err(|error| {
                let label = &disk.label;
                anyhow!("{label} has changed under the tree: {error:#}\n{SET_ASIDE}")
            })?;
        }
        Ok(export)
    }

    pub fn change(&mut self, path: &Path, from: Option<&String>, to: Option<String>) -> Result<()> {
        let file = self.rendered.read_from(path);
        let on_disk = file.exists().then(|| text::read(&file)).transpose()?;
        if to.as_ref() != from && to != on_disk {
            ensure!(
                on_disk.as_ref() == from,
                "{} has changed both on disk and in the tree, so nothing was written\n{SET_ASIDE}",
                self.shown(path)
            );
            self.writes.insert(path.to_owned(), to);
        }
        Ok(())
    }

    fn shown(&self, path: &Path) -> String {
        self.rendered.shown(&self.rendered.written_to(path))
    }

    pub fn write(&self) -> Result<()> {
        for (path, text) in &self.writes {
            let file = self.rendered.written_to(path);
            match text {
                Some(text) => write_whole(&file, text)?,
                // The default line still applies it.
                None if file != self.rendered.read_from(path) => continue,
                None => fs_err::remove_file(file)?,
            }
            let verb = if text.is_some() { "Wrote" } else { "Removed" };
            eprintln!("{verb:>12} {}", self.shown(path));
        }
        let is_checked = !self.rendered.is_shared_with_quilt();
        for patch in without_reason(&self.rendered)?.iter().filter(|_| is_checked) {
            eprintln!("warning: {patch} lacks its reason, so `patch check` will fail");
        }
        Ok(())
    }
}

fn without_reason(layer: &Layer) -> Result<Vec<String>> {
    let patches = layer.entries()?.into_iter().map(|entry| layer.patch(&entry));
    let lacking = patches.filter(|patch| !Message::of_patch(&patch.text, "").has_reason());
    Ok(lacking.map(|patch| patch.label).collect())
}

/// The export of a tree that nobody edited, which only tidies patches written by other means.
fn plan_without_tree(fork: &Fork, layers: &[Layer]) -> Result<Export> {
    let (layer, below) = layers.split_last().context("there is no layer")?;
    let repo = Repo::temporary()?;
    let base = upstream::excerpt(&repo, &fork.source(&fork.pin)?, layers, &fork.pin.version)?;
    let base = history::stack(&repo, base, below)?;
    Export::plan(&repo, &base, History::build(&repo, &base, layer)?.head, &layer.files, layer)
}

/// The layer's tree, if it has commits to export.
fn edited_tree(layer: &Layer) -> Result<Option<Workspace>> {
    let Some(workspace) = Workspace::find(layer)? else { return Ok(None) };
    workspace.ensure_settled()?;
    Ok(workspace.has_new_commits()?.then_some(workspace))
}

pub fn run(fork: &Fork) -> Result<()> {
    let _lock = fork.lock_for_writing()?;
    if rebase::bring_up_to_date(fork)?.is_some() {
        return Ok(());
    }
    let workspace = edited_tree(fork.layer())?;
    let export = match &workspace {
        Some(workspace) => workspace.plan_export(fork.layer())?,
        None => plan_without_tree(fork, &fork.layers)?,
    };
    export.write()?;
    if export.writes.is_empty() {
        eprintln!("{:>12} {}", "Unchanged", fork.layer().label);
    }
    match workspace {
        Some(mut workspace) => workspace.mark_exported(export.rendered.files),
        None => Ok(()),
    }
}

pub fn check(fork: &Fork) -> Result<()> {
    let mut faults = Vec::new();
    for index in fork.own_layers() {
        let layer = &fork.layers[index];
        rebase::ensure_none(layer)?;
        let export = match edited_tree(layer)? {
            Some(workspace) => workspace.plan_export(layer)?,
            None => plan_without_tree(fork, &fork.layers[..=index])?,
        };
        if !export.writes.is_empty() {
            let files = indented(export.writes.keys().map(|path| export.shown(path)));
            let flag = layer.line.flag();
            faults.push(format!("an export would change these; run `patch export{flag}`:{files}"));
        }
        let lacking = without_reason(layer)?;
        if !lacking.is_empty() && layer.is_shared_with_quilt() {
            eprintln!(
                "warning: in {}, {} of the patches give no reason",
                layer.label,
                lacking.len()
            );
        } else if !lacking.is_empty() {
            let files = indented(lacking);
            faults.push(format!("these lack a reason, between the subject and `---`:{files}"));
        }
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    fork.own_layers().for_each(|index| eprintln!("{:>12} {}", "Checked", fork.layers[index].label));
    Ok(())
}
