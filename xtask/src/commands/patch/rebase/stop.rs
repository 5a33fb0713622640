//! What the user finds at a stop: the conflict in the tree, its tags, and what to do next.

use std::os::unix::ffi::OsStrExt;

use anyhow::Result;
use git2::Oid;

use super::session::Session;
use crate::commands::patch::merge::Merge;
use crate::commands::patch::replay::{Action, Step};
use crate::commands::patch::repo::{Repo, indented};
use crate::request::series::rebasing;

const NEW_BASE: &str = "new-base";
const AT_HAND: &str = "at-hand";

/// Checks `head` out in a tree with no changes. With a conflict, it stops there at the next step.
pub fn lay_out(session: &mut Session, head: Oid, conflict: Option<Merge>) -> Result<()> {
    let Session { workspace, rebase, .. } = &*session;
    let (repo, files) = (&workspace.repo, conflict.as_ref().map_or(head, |merge| merge.result));
    workspace.show(&repo.differences(rebase.onto.commit, head)?)?;
    if let Some(conflict) = &conflict {
        workspace.show(&[repo.differences(head, files)?, conflict.unresolved.clone()].concat())?;
    }
    workspace.check_out(&["--detach", &head.to_string()])?;
    remove_tags(repo)?;
    repo.tag(NEW_BASE, rebase.onto.commit)?;
    session.remember()?;

    let Some(conflict) = conflict else { return Ok(()) };
    let repo = session.repo();
    repo.git(&["read-tree", "-m", "-u", &head.to_string(), &files.to_string()])?;
    unstage(repo, head, &conflict)?;
    if let Some(step) = session.rebase.todo.first() {
        let original = match step.action {
            Action::Merge(commit) => commit,
            _ => repo.commit_files_of(files, head, &step.message(repo, &session.old_layer())?)?,
        };
        repo.tag(AT_HAND, original)?;
        (session.rebase.stopped_at, session.rebase.conflict) =
            (Some(head.to_string()), Some(conflict));
    }
    session.remember()
}

/// Gives each unresolved file its sides in the index, or else what `head` has.
fn unstage(repo: &Repo, head: Oid, conflict: &Merge) -> Result<()> {
    let (mut records, files) = (Vec::new(), repo.objects.find_commit(head)?.tree()?);
    for path in &conflict.unresolved {
        let stages = conflict.stages_of(path);
        let mut entries =
            Vec::from_iter(stages.map(|it| format!("{} {} {}", it.mode, it.blob, it.number)));
        if entries.is_empty() {
            let entry = files.get_path(path).ok().filter(|it| it.filemode() != 0o40000);
            entries.extend(entry.map(|it| format!("{:o} {} 0", it.filemode(), it.id())));
        }
        // Mode 0 removes the merged entry, which must go before any side can come.
        for entry in std::iter::once(format!("0 {}", "0".repeat(40))).chain(entries) {
            records.extend([entry.as_bytes(), b"\t", path.as_os_str().as_bytes(), b"\0"].concat());
        }
    }
    repo.run(repo.command(["update-index", "-z", "--index-info"]).stdin_bytes(records)).map(drop)
}

pub fn remove_tags(repo: &Repo) -> Result<()> {
    for tag in [NEW_BASE, AT_HAND] {
        if let Ok(mut reference) = repo.objects.find_reference(&format!("refs/tags/{tag}")) {
            reference.delete()?;
        }
    }
    Ok(())
}

/// Such as `patches/track-ir.patch, 5 of 22`.
pub fn place(session: &Session, step: &Step) -> Result<String> {
    let (done, steps) = session.count()?;
    Ok(format!("{}, {} of {steps}", step.label(session.disk), done + 1))
}

pub fn advice(session: &Session) -> Result<String> {
    let flag = session.disk.line.flag();
    let Some(step) = session.at_hand() else {
        return Ok(format!(
            "a rebase is under way: run `patch rebase --continue{flag}` or `--abort`"
        ));
    };
    let (tree, open) = (session.repo().folder.display(), session.workspace.unstaged()?);
    let mut clashes = Vec::new();
    for path in open.iter().filter(|_| step.is_overlay()) {
        clashes.extend(session.repo().blob(session.rebase.onto.commit, path)?.map(|_| path));
    }
    let drop = if step.is_overlay() { "" } else { " To drop the patch, run `git reset --hard`." };
    let how = match step.action {
        _ if open.is_empty() => format!("Look over what is staged in {tree}"),
        _ if !clashes.is_empty() => format!(
            "In {tree}\nthe new base has files of its own at these paths of the overlay:{}\n\
             For each, do one of these. The rest of the overlay is staged, and \
             stays.\n  take the base's file and drop ours:  git checkout HEAD -- FILE\n  \
             change the base's, with a patch:     edit FILE, then git add FILE\n  \
             keep ours under another name:        git show {AT_HAND}:FILE > OTHER; git add \
             OTHER; git checkout HEAD -- FILE",
            indented(clashes)
        ),
        Action::Merge(_) => {
            format!("Resolve the conflicts in {tree}\nand `git add` the files.{drop}")
        }
        _ => format!(
            "Make the changes of the .rej files by hand in {tree}\nthen delete those, and \
             `git add` the files.{drop}"
        ),
    };
    Ok(format!(
        "the rebase stopped at {}\n{how}\nThere, the tag `{AT_HAND}` is what is being merged, and \
         `{NEW_BASE}` what the rebase goes onto.\nThen run `patch rebase --continue{flag}`; `--abort` \
         goes back.\n{} holds the rebase so far, to build or to commit; `patch export` updates it.",
        place(session, step)?,
        rebasing::label(session.disk)
    ))
}
