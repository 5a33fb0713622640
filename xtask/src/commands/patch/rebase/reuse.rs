//! Keeps the work of an aborted rebase, and gives it to the next one to that major version.
//!
//! Whole commits are kept, where `git rerere` would keep only what was between conflict markers
//! and lose the fixes that made a patch compile.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use git2::Oid;
use serde::{Deserialize, Serialize};

use super::chain::Chain;
use super::session::Session;
use crate::commands::patch::history::History;
use crate::commands::patch::merge::Merge;
use crate::commands::patch::replay::{self, Action, Outcome, Step};
use crate::commands::patch::repo::{Repo, oid_as_text};
use crate::request::series::Layer;
use crate::support::cache;

#[derive(Deserialize, Serialize)]
pub struct Aborted {
    /// Holds the commits. To delete it is to forget them.
    pub branch: String,
    version: String,
    /// By the name of the step.
    ports: BTreeMap<String, Port>,
}

/// What became of one step.
#[derive(Deserialize, Serialize)]
struct Port {
    original: Action,
    /// A hash of the patch or the overlay that was ported.
    source: String,
    /// The patch, and any that the user added after it. Empty if it was dropped.
    commits: Vec<Commit>,
    /// For the step that was at hand, whose one commit is unfinished.
    unresolved: Option<Vec<PathBuf>>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct Commit(#[serde(with = "oid_as_text")] Oid);

fn source(step: &Step, layer: &Layer) -> Result<String> {
    Ok(match step.is_overlay() {
        true => cache::key(&Vec::from_iter(layer.overlay())),
        false => cache::key(&layer.patch(&step.entry(layer)?).text),
    })
}

/// Puts all that the tree has on a branch.
pub fn keep(session: &Session) -> Result<Aborted> {
    let (repo, version) = (session.repo(), session.rebase.onto.version.clone());
    // Whatever state the tree is in, the user must be able to abort.
    let chain = session.ensure_in_place().and_then(|()| session.chain()).ok();
    let head = chain.as_ref().map_or(repo.head(), |chain| Ok(chain.head))?;
    let kept = repo.commit_files_of(repo.snapshot()?, head, "Unfinished rebase")?;
    let branch = format!("aborted-{version}-{:.7}", kept.to_string());
    repo.objects.reference(&format!("refs/heads/{branch}"), kept, true, "")?;
    let ports = chain.map(|chain| ports(session, &chain, kept)).transpose()?.unwrap_or_default();
    Ok(Aborted { branch, version, ports })
}

fn ports(session: &Session, chain: &Chain, work: Oid) -> Result<BTreeMap<String, Port>> {
    let (repo, layer, onto) = (session.repo(), session.old_layer(), &session.rebase.onto);
    let history = History::build(repo, &session.workspace.state.base, &layer)?;
    let port = |step: &Step, commits, unresolved| -> Result<_> {
        let (original, source) = (step.action, source(step, &layer)?);
        Ok((step.name.clone(), Port { original, source, commits, unresolved }))
    };
    let steps = replay::steps(&layer, &history, &onto.version)?;
    let done = &steps[..session.count()?.0];
    let mut commits = vec![Vec::new(); done.len()];
    let (mut owner, mut ported) = (0, onto.commit);
    for (name, commit) in &chain.patches {
        let is_named = |step: &Step| name.as_ref() == Some(&step.name);
        if done.is_empty() || session.at_hand().is_some_and(is_named) {
            break;
        }
        owner = done.iter().position(is_named).unwrap_or(owner);
        commits[owner].push(Commit(*commit));
        ported = *commit;
    }
    let done = done.iter().zip(commits).map(|(step, commits)| port(step, commits, None));
    let mut ports: BTreeMap<_, _> = done.collect::<Result<_>>()?;

    if let Some(step) = session.at_hand() {
        let given = step.attempt(repo, ported, &layer)?.into_merge(ported).result;
        if ![repo.tree_of(given)?, repo.tree_of(ported)?].contains(&repo.tree_of(work)?) {
            let work = repo.commit_files_of(work, ported, &step.message(repo, &layer)?)?;
            ports.extend([port(step, vec![Commit(work)], Some(session.workspace.unstaged()?))?]);
        }
    }
    Ok(ports)
}

/// What an aborted rebase made of the step, if that still fits on `head`, or else `plain`.
pub fn improve(session: &Session, step: &Step, head: Oid, plain: Outcome) -> Result<Outcome> {
    let repo = session.repo();
    let Some((branch, port)) = find(session, step) else { return Ok(plain) };
    let has_conflict = matches!(plain, Outcome::Conflicting(..));
    let is_finished = port.unresolved.is_none() && !port.commits.is_empty();
    if !(has_conflict || is_finished && matches!(plain, Outcome::Clean(_))) {
        return Ok(plain);
    }
    let is_changed = port.source != source(step, &session.old_layer())?;
    let Some(again) = port.replay(repo, step, head, is_changed)? else {
        let label = step.label(session.disk);
        eprintln!("warning: the work on {label} that the branch {branch} has no longer fits");
        return Ok(plain);
    };
    let note = format!("\n  with the work from {branch}");
    Ok(match (again.clean(), &port.unresolved, plain) {
        (None, ..) => Outcome::Conflicting(again, note),
        (Some(result), Some(unresolved), plain) => {
            let stages = plain.into_merge(head).stages;
            Outcome::Conflicting(Merge { result, unresolved: unresolved.clone(), stages }, note)
        }
        (Some(result), None, Outcome::Clean(same)) if result == same => Outcome::Clean(same),
        (Some(result), ..) if result == head => Outcome::Reused(head, "dropped as before"),
        (Some(result), ..) => Outcome::Reused(result, "resolved as before"),
    })
}

fn find<'a>(session: &'a Session, step: &Step) -> Option<(&'a str, &'a Port)> {
    let (objects, version) = (&session.repo().objects, &session.rebase.onto.version);
    session.workspace.state.aborted.iter().rev().find_map(|aborted| {
        let port = aborted.ports.get(&step.name)?;
        let is_usable = aborted.version.split('.').next() == version.split('.').next()
            && objects.refname_to_id(&format!("refs/heads/{}", aborted.branch)).is_ok()
            && port.commits.iter().all(|commit| objects.find_commit(commit.0).is_ok());
        is_usable.then_some((aborted.branch.as_str(), port))
    })
}

impl Port {
    /// `None` if the commits no longer fit. A conflict is with a change to the patch itself.
    fn replay(
        &self,
        repo: &Repo,
        step: &Step,
        mut head: Oid,
        is_changed: bool,
    ) -> Result<Option<Merge>> {
        let mut change = None;
        if is_changed {
            change = self.change(repo, step)?;
            if change.is_none() || self.commits.is_empty() {
                return Ok(None);
            }
        }
        for Commit(commit) in &self.commits {
            let Some(mut files) = Merge::pick(repo, head, *commit, &step.name)?.clean() else {
                return Ok(None);
            };
            let mut message = repo.message_of(*commit)?;
            let is_own = message.patch_name().as_ref() == Some(&step.name);
            if let Some((before, after)) = change.filter(|_| is_own) {
                let name = format!("the change to {} since the abort", step.name);
                let merge = Merge::of(repo, files, before, after, &name)?;
                let Some(merged) = merge.clean() else {
                    let is_alone = self.commits.len() == 1 && self.unresolved.is_none();
                    return Ok(is_alone.then_some(merge));
                };
                (files, message) = (merged, repo.message_of(after)?);
            }
            if let (true, Action::Merge(original)) = (is_own, step.action) {
                // The range in `series` may have changed, which the patch's text does not show.
                message.series_line = repo.message_of(original)?.series_line;
            }
            head = repo.commit_files_of(files, head, &message.for_commit())?;
        }
        Ok(Some(Merge::without_sides(head, Vec::new())))
    }

    /// The patch as it was and as it is, on the same old files.
    fn change(&self, repo: &Repo, step: &Step) -> Result<Option<(Oid, Oid)>> {
        let (Action::Merge(was), Action::Merge(is)) = (self.original, step.action) else {
            return Ok(None);
        };
        if repo.objects.find_commit(was).is_err() {
            return Ok(None);
        }
        Ok(Merge::pick(repo, repo.parent_of(is)?, was, &step.name)?.clean().map(|was| (was, is)))
    }
}
