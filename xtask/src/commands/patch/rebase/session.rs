//! The course of a rebase in the tree. It works on a detached head, and leaves the layer's own
//! files alone until all is merged.

use anyhow::{Context, Result, bail, ensure};
use git2::Oid;
use serde::{Deserialize, Serialize};

use super::chain::Chain;
use super::saved::{self, Synced};
use super::{lines, markers, reuse, stop};
use crate::commands::patch::export::Export;
use crate::commands::patch::history::Base;
use crate::commands::patch::merge::Merge;
use crate::commands::patch::replay::{self, Outcome, Step};
use crate::commands::patch::repo::{Edits, Repo, indented};
use crate::commands::patch::workspace::{BRANCH, Workspace};
use crate::request::line::Line;
use crate::request::pin::PIN;
use crate::request::series::{Layer, rebasing};

/// What the tree remembers of a rebase that is under way.
#[derive(Clone, Deserialize, Serialize)]
pub struct Rebase {
    pub(super) onto: Base,
    /// The old and the new text of `pin.toml`, if that is the layer's to change.
    pub(super) pin: Option<(String, String)>,
    pub(super) todo: Vec<Step>,
    /// The commit on which the first of `todo` awaits the user.
    pub(super) stopped_at: Option<String>,
    /// What the user was given there.
    pub(super) conflict: Option<Merge>,
    #[serde(default)]
    pub(super) synced: Synced,
}

impl Rebase {
    pub(super) fn new(onto: Base, pin: Option<(String, String)>, todo: Vec<Step>) -> Self {
        Self { onto, pin, todo, stopped_at: None, conflict: None, synced: Synced::default() }
    }
}

pub struct Session<'a> {
    pub workspace: Workspace,
    pub rebase: Rebase,
    pub disk: &'a Layer,
}

impl<'a> Session<'a> {
    /// The rebase that the layer's tree is in.
    pub fn of_tree(disk: &'a Layer) -> Result<Option<Self>> {
        Ok(Workspace::find(disk)?.and_then(|workspace| {
            Some(Self { rebase: workspace.state.rebase.clone()?, workspace, disk })
        }))
    }

    pub fn repo(&self) -> &Repo {
        &self.workspace.repo
    }

    /// The layer as it was when the rebase began.
    pub fn old_layer(&self) -> Layer {
        Layer { files: self.workspace.state.files.clone(), ..self.disk.clone() }
    }

    pub fn at_hand(&self) -> Option<&Step> {
        self.rebase.todo.first().filter(|_| self.rebase.stopped_at.is_some())
    }

    /// How many steps are done, and how many there are.
    pub fn count(&self) -> Result<(usize, usize)> {
        let steps = replay::count_steps(&self.old_layer())?;
        Ok((steps.saturating_sub(self.rebase.todo.len()), steps))
    }

    pub fn chain(&self) -> Result<Chain> {
        let message = self.at_hand().map(|step| step.message(self.repo(), &self.old_layer()));
        Chain::read(self.repo(), self.rebase.onto.commit, message.transpose()?.as_deref())
    }

    pub fn remember(&mut self) -> Result<()> {
        self.workspace.state.rebase = Some(self.rebase.clone());
        self.workspace.save()
    }

    pub fn ensure_in_place(&self) -> Result<()> {
        self.workspace.ensure_git_is_idle()?;
        let repo = self.repo();
        let (head, base) = (repo.head()?, self.rebase.onto.commit);
        ensure!(
            head == base || repo.objects.graph_descendant_of(head, base)?,
            "{} has left the rebase: check its commit out again, or run `patch rebase --abort`",
            repo.folder.display()
        );
        let branch = repo.objects.refname_to_id(&format!("refs/heads/{BRANCH}"))?;
        ensure!(
            branch == self.workspace.state.exported || branch == head,
            "the branch `{BRANCH}` has gained unexported commits, which the rebase would replace: \
             run `patch rebase --abort`, and export them"
        );
        Ok(())
    }

    /// Takes step after step on `head`, up to a conflict or the end.
    pub fn advance(mut self, mut head: Oid) -> Result<()> {
        let layer = self.old_layer();
        while let Some(step) = self.rebase.todo.first().cloned() {
            let outcome = step.attempt(self.repo(), head, &layer)?;
            let outcome = reuse::improve(&self, &step, head, outcome)?;
            outcome.report(&step.label(&layer));
            match outcome {
                Outcome::Clean(commit) | Outcome::Reused(commit, _) => head = commit,
                Outcome::AlreadyUpstream | Outcome::OutOfRange => {}
                Outcome::Conflicting(conflict, _) => {
                    stop::lay_out(&mut self, head, Some(conflict))?;
                    let advice = stop::advice(&self)?;
                    saved::save(&mut self).with_context(|| format!("{advice}\nIt is not saved"))?;
                    bail!(advice);
                }
            }
            self.rebase.todo.remove(0);
        }
        stop::lay_out(&mut self, head, None)?;
        self.finish(head).map_err(|error| {
            // The error at hand says more than one from saving, which mostly has the same cause.
            saved::save(&mut self).ok();
            error.context(
                "the rebase is not written yet; `--continue` tries again, and after `--abort` a \
                 new rebase takes in what has changed on disk",
            )
        })
    }

    pub fn resume(mut self) -> Result<()> {
        let head = match self.at_hand().cloned() {
            Some(step) => self.commit_resolution(&step)?,
            None => self.workspace.ensure_committed().and_then(|()| Ok(self.chain()?.head))?,
        };
        self.repo().objects.set_head_detached(head)?;
        (self.rebase.stopped_at, self.rebase.conflict) = (None, None);
        self.remember()?;
        self.advance(head)
    }

    fn commit_resolution(&mut self, step: &Step) -> Result<Oid> {
        let (repo, label) = (self.repo(), step.label(self.disk));
        let (open, place) = (self.workspace.unstaged()?, stop::place(self, step)?);
        ensure!(open.is_empty(), "{place}: resolve these and `git add` them:{}", indented(open));
        let (chain, mut work) = (self.chain()?, repo.snapshot()?);
        let stopped_at = self.rebase.stopped_at.as_deref().unwrap_or_default().parse()?;
        let marked = markers::leftover(repo, stopped_at, work, self.rebase.conflict.as_ref())?;
        ensure!(marked.is_empty(), "{place}: these are conflict markers:{}", indented(marked));

        if step.is_overlay() {
            work = self.with_rest_of_overlay(step, stopped_at, work)?;
        }
        let resolved = chain.with_work(repo, work, &step.message(repo, &self.old_layer())?)?;
        println!("{label}: {}", if resolved.is_some() { "resolved" } else { "dropped" });
        if resolved.is_none() && chain.has_fixups {
            eprintln!(
                "warning: whatever a fixup took of {label} is now in the patch that it names"
            );
        }
        self.rebase.todo.remove(0);
        Ok(resolved.unwrap_or(chain.head))
    }

    /// A `git reset --hard` over one file takes the whole overlay along. Stages the files that had
    /// no conflict again if all of them are gone from `work`, and returns the work as it then is.
    fn with_rest_of_overlay(&self, step: &Step, stopped_at: Oid, work: Oid) -> Result<Oid> {
        let repo = self.repo();
        let merge = step.attempt(repo, stopped_at, &self.old_layer())?.into_merge(stopped_at);
        let mut rest = Edits::new();
        for path in repo.differences(stopped_at, merge.result)? {
            if !merge.unresolved.contains(&path) {
                if repo.blob(work, &path)?.is_some() {
                    return Ok(work);
                }
                rest.insert(path.clone(), repo.blob(merge.result, &path)?);
            }
        }
        rest.retain(|_, blob| blob.is_some());
        if rest.is_empty() {
            return Ok(work);
        }
        let whole = repo.commit(Some(work), &rest, "Work")?;
        repo.git(&["read-tree", "-m", "-u", &work.to_string(), &whole.to_string()])?;
        eprintln!("warning: the overlay's files that had no conflict were gone, and are back");
        Ok(whole)
    }

    fn finish(&mut self, head: Oid) -> Result<()> {
        let (Workspace { repo, state }, onto) = (&self.workspace, self.rebase.onto.clone());
        let mut export = Export::plan(repo, &onto, head, &state.files, self.disk)?;
        if let Some((old, new)) = &self.rebase.pin {
            export.change(PIN.as_ref(), Some(old), Some(new.clone()))?;
            let [from, to] = [&state.base, &onto].map(|base| base.version.split('.').next());
            if self.disk.line == Line::Default && from != to {
                lines::stop_sharing(self.disk.home.parent().context("patches/ is in no folder")?)?;
            }
        }
        export.write()?;
        saved::remove(self.disk)?;
        stop::remove_tags(repo)?;
        eprintln!("{:>12} {} onto LLVM {}", "Rebased", self.disk.label, onto.version);
        self.workspace.state.aborted.clear();
        self.workspace.move_to(onto, head, export.rendered.files)
    }

    /// `has_all` says that the tree has all that the layer's `rebasing` folder has.
    pub fn abort(mut self, has_all: bool) -> Result<()> {
        self.workspace.ensure_git_is_idle()?;
        let aborted = reuse::keep(&self)?;
        let (repo, branch) = (self.repo(), aborted.branch.clone());
        let folder = rebasing::folder(self.disk);
        if !has_all && folder.exists() {
            let aside = tempfile::Builder::new()
                .prefix(&format!("{branch}."))
                .tempdir_in(repo.folder.parent().context("the tree has no folder around it")?);
            let aside = aside?.keep();
            fs_err::rename(folder, &aside)?;
            eprintln!("{:>12} {} to {}", "Moved", rebasing::label(self.disk), aside.display());
        }
        saved::remove(self.disk)?;
        stop::remove_tags(repo)?;
        self.workspace.discard_uncommitted()?;
        self.workspace.check_out(&[BRANCH])?;
        self.workspace.state.aborted.push(aborted);
        self.workspace.state.rebase = None;
        eprintln!(
            "{:>12} the rebase; the next one uses its work again, unless you delete the tree's \
             branch {branch}",
            "Aborted"
        );
        self.workspace.save()
    }
}
