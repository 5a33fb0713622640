//! Keeps the tree and the layer's folder `rebasing/` in step, so that either can go on.
//!
//! What has changed in the tree is written to the folder. If the folder has changes of its own,
//! as after a `git pull` or in a new clone, the tree is then made again from it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use git2::Oid;
use serde::{Deserialize, Serialize};

use super::session::{Rebase, Session};
use super::{old_base, stop};
use crate::commands::patch::fork::Fork;
use crate::commands::patch::history::{Base, History};
use crate::commands::patch::merge::Merge;
use crate::commands::patch::render;
use crate::commands::patch::replay::{self, Outcome};
use crate::commands::patch::repo::Repo;
use crate::commands::patch::workspace::Workspace;
use crate::request::pin::{PIN, Pin};
use crate::request::series::rebasing::{self, NEW, OLD, PROGRESS, Progress};
use crate::request::series::{Files, Layer};
use crate::support::{cache, text};
use crate::tree::apply;

const AT_HAND: &str = "at-hand.patch";
const OLD_BASE: &str = "old-base.patch";

type Hashes = BTreeMap<PathBuf, String>;

/// The folder's files when it last agreed with the tree. The two differ only where a patch was
/// written by hand.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Synced {
    from_tree: Hashes,
    on_disk: Hashes,
}

fn hashes(files: &Files) -> Hashes {
    files.iter().map(|(path, text)| (path.clone(), cache::key(text))).collect()
}

/// The rebase that is under way, with its tree and its folder both up to date.
pub fn open<'a>(fork: &'a Fork) -> Result<Option<Session<'a>>> {
    let (layer, label) = (fork.layer(), rebasing::label(fork.layer()));
    let progress = Progress::of(layer)?;
    if let Some(mut session) = Session::of_tree(layer)? {
        ensure!(
            progress.is_some() || session.rebase.synced.on_disk.is_empty(),
            "{} is in a rebase, and {label} is gone: bring that back, or run `patch rebase \
             --abort`, which keeps the tree's work on a branch",
            session.repo().folder.display()
        );
        session.ensure_in_place()?;
        let is_current = save(&mut session)?;
        if is_current
            && (fork.below().is_empty() || fork.base(session.repo())? == session.rebase.onto)
        {
            return Ok(Some(session));
        }
    }
    let restored = Progress::of(layer)?.map(|progress| restore(fork, &progress));
    restored.transpose().with_context(|| format!("cannot take up the rebase in {label}"))
}

/// Refuses a layer whose rebase could not be saved.
pub fn ensure_room(layer: &Layer) -> Result<()> {
    ensure!(
        text::read_tree(&rebasing::folder(layer))?.is_empty(),
        "a rebase needs the folder {}: move away what is there",
        rebasing::label(layer)
    );
    for path in layer.files.keys() {
        let (label, shown) = (&layer.label, path.display());
        let plain = path.strip_prefix(".").unwrap_or(path);
        ensure!(apply::stays_inside(plain), "{shown} is outside {label}: move it in to rebase it");
    }
    Ok(())
}

/// Writes what has changed in the tree. Returns whether the tree has all that the folder has.
pub fn save(session: &mut Session) -> Result<bool> {
    let (folder, label) = (rebasing::folder(session.disk), rebasing::label(session.disk));
    let wanted = files(session)?;
    let (from_tree, mut on_disk) = (hashes(&wanted), hashes(&text::read_tree(&folder)?));
    let last = &session.rebase.synced;
    let paths = BTreeSet::from_iter(from_tree.keys().chain(last.from_tree.keys()).cloned());
    let mut changed = Vec::from_iter(paths);
    changed.retain(|path| from_tree.get(path) != last.from_tree.get(path));
    changed.sort_by_key(|path| path == Path::new(PROGRESS));
    for path in &changed {
        ensure!(
            [&last.on_disk, &from_tree].iter().any(|known| known.get(path) == on_disk.get(path)),
            "{label}/{} has changed both on disk and in the tree, so nothing was written\nTo keep \
             the tree's, take back the change on disk. To keep the disk's, move {} away.",
            path.display(),
            session.repo().folder.display()
        );
    }
    let synced = &mut session.rebase.synced;
    for path in changed {
        match wanted.get(&path) {
            Some(text) => cache::write_whole(&folder.join(&path), text)?,
            None => cache::remove(&folder.join(&path))?,
        }
        for hashes in [&mut on_disk, &mut synced.on_disk] {
            hashes.remove(&path);
            hashes.extend(from_tree.get(&path).map(|hash| (path.clone(), hash.clone())));
        }
    }
    synced.from_tree = from_tree;
    let is_current = synced.on_disk == on_disk;
    session.remember()?;
    Ok(is_current)
}

/// The folder that stands for the tree as it is now.
fn files(session: &Session) -> Result<Files> {
    let (repo, rebase, state) = (session.repo(), &session.rebase, &session.workspace.state);
    let (mut old, head) = (session.old_layer(), session.chain()?.head);
    let mut new = render::layer(repo, &rebase.onto, head, &old)?;
    let (mut files, mut not_in_old_base) = (Files::new(), Vec::new());
    if let Some((old_pin, new_pin)) = &rebase.pin {
        old.files.insert(PIN.into(), old_pin.clone());
        new.files.insert(PIN.into(), new_pin.clone());
    } else {
        let text;
        (text, not_in_old_base) =
            old_base::describe(repo, state.base.commit, state.exported, rebase.onto.commit)?;
        files.insert(OLD_BASE.into(), text);
    }
    for (side, layer) in [(OLD, old), (NEW, new)] {
        for (path, text) in layer.files {
            files.insert(Path::new(side).join(path).components().collect(), text);
        }
    }
    let mut unresolved = Vec::new();
    if let Some(step) = session.at_hand() {
        let (name, diff) = (&step.name, repo.diff_as_text(head, repo.snapshot()?)?);
        files.insert(AT_HAND.into(), format!("The work on {name}, on top of {NEW}/.\n---\n{diff}"));
        unresolved = session.workspace.unstaged()?;
    }
    let (from, to) = (state.base.version.clone(), rebase.onto.version.clone());
    let ((done, steps), stopped) = (session.count()?, session.at_hand().is_some());
    let progress = Progress { from, to, done, steps, stopped, unresolved, not_in_old_base };
    let heading = "# Written by `patch rebase`. While this file exists, a build is a partial fork.";
    files.insert(PROGRESS.into(), format!("{heading}\n{}", toml::to_string(&progress)?));
    Ok(files)
}

/// Makes the tree from the folder. If the tree is in a rebase, its work must have been saved.
fn restore<'a>(fork: &'a Fork, progress: &Progress) -> Result<Session<'a>> {
    let (disk, folder) = (fork.layer(), rebasing::folder(fork.layer()));
    let on_disk = hashes(&text::read_tree(&folder)?);
    let old = rebasing::side(disk, OLD)?;
    let old = Layer { files: old.files, label: old.label, ..disk.clone() };
    let workspace = match Workspace::find(disk)? {
        Some(workspace) if workspace.state.rebase.is_some() => workspace,
        Some(workspace) => workspace.ensure_exported().map(|()| workspace)?,
        None => Workspace::create(fork, &old, |repo| Ok(bases(fork, progress, repo)?.0))?,
    };
    let repo = &workspace.repo;
    let (base, onto) = bases(fork, progress, repo)?;
    let history = History::build(repo, &base, &old)?;
    let steps = replay::steps(&old, &history, &onto.version)?;
    ensure!(
        steps.len() == progress.steps
            && progress.done + usize::from(progress.stopped) <= steps.len(),
        "{PROGRESS} does not count the steps that {OLD}/ has: take both from one commit"
    );
    let todo = steps[progress.done..].to_vec();
    let head = History::build(repo, &onto, &rebasing::side(disk, NEW)?)?.head;
    let conflict = match progress.stopped {
        true => {
            Some(work_at_hand(repo, head, todo[0].attempt(repo, head, &old)?, progress, &folder)?)
        }
        false => None,
    };
    let pin_of = |side: &str| text::read(&folder.join(side).join(PIN));
    let pin = if fork.below().is_empty() { Some((pin_of(OLD)?, pin_of(NEW)?)) } else { None };

    let mut session = Session { workspace, rebase: Rebase::new(onto, pin, todo), disk };
    // With nothing synced, a tree that is left half made is never saved over the folder.
    session.remember()?;
    session.workspace.discard_uncommitted()?;
    session.workspace.set_branch(base, history.head, old.files)?;
    stop::lay_out(&mut session, head, conflict)?;
    session.rebase.synced = Synced { from_tree: hashes(&files(&session)?), on_disk };
    session.remember()?;
    eprintln!("{:>12} the rebase from {}: {progress}", "Took up", rebasing::label(disk));
    Ok(session)
}

/// The old base and the new one.
fn bases(fork: &Fork, progress: &Progress, repo: &Repo) -> Result<(Base, Base)> {
    let folder = rebasing::folder(fork.layer());
    if fork.below().is_empty() {
        let pin_of = |side: &str| Pin::read(&folder.join(side).join(PIN));
        let (old, new) = (pin_of(OLD)?, pin_of(NEW)?);
        progress.ensure_is_for(&new, fork.layer())?;
        return Ok((fork.base_on(repo, &old, &[])?, fork.base_on(repo, &new, &[])?));
    }
    progress.ensure_is_for(&fork.pin, fork.layer())?;
    let (onto, files) = (fork.base(repo)?, text::read(&folder.join(OLD_BASE))?);
    let commit = old_base::rebuild(repo, &files, &progress.not_in_old_base, onto.commit)
        .with_context(|| format!("{OLD_BASE} is damaged"))?;
    Ok((Base { commit, version: progress.from.clone() }, onto))
}

/// The step's own merge, with the saved work in place of its files. With none, it begins afresh.
fn work_at_hand(
    repo: &Repo,
    head: Oid,
    outcome: Outcome,
    progress: &Progress,
    folder: &Path,
) -> Result<Merge> {
    let mut merge = outcome.into_merge(head);
    let file = folder.join(AT_HAND);
    if file.exists() {
        merge.result = repo.apply(head, &text::read(&file)?).with_context(|| {
            format!("{AT_HAND} does not apply to {NEW}/: mend it, or delete it to redo that step")
        })?;
        merge.unresolved = progress.unresolved.clone();
        ensure!(
            merge.unresolved.iter().all(|path| apply::stays_inside(path)),
            "{PROGRESS} names a file outside the tree"
        );
    }
    Ok(merge)
}

/// Leaves any file that a rebase did not put there.
pub fn remove(layer: &Layer) -> Result<()> {
    let folder = rebasing::folder(layer);
    for name in [PROGRESS, AT_HAND, OLD_BASE, OLD, NEW] {
        cache::remove(&folder.join(name))?;
    }
    fs_err::remove_dir(folder).ok();
    Ok(())
}
