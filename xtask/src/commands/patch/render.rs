//! The files of a layer that stand for a line of commits: the inverse of `history`.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use git2::{FileMode, Oid};

use super::history::{self, Base, History};
use super::message::{Message, TRAILER};
use super::repo::{Repo, indented};
use crate::request::series::outline::Outline;
use crate::request::series::{Entry, Files, Layer, OVERLAY, SERIES};
use crate::support::text;
use crate::tree::apply::{self, Scratch};
use crate::tree::blob::Blob;

struct Commit {
    id: Oid,
    message: Message,
    entry: Option<Entry>,
    /// One path each, or two for a rename.
    changes: Vec<Vec<PathBuf>>,
}

impl Commit {
    fn is_overlay(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| entry.name == OVERLAY)
    }
}

/// `old` is the layer that the commits began as. Its comments stay, as do its patches for other
/// versions. The result is proved to give the very files of `head`.
pub fn layer(repo: &Repo, base: &Base, head: Oid, old: &Layer) -> Result<Layer> {
    let commits = read_commits(repo, base.commit, head)?;
    let known = old.entries()?;
    let (active, dormant): (Vec<_>, Vec<_>) =
        known.iter().partition(|entry| entry.is_for(&base.version));
    let patched = paths_for_patches(repo, base, &commits, old, &active)?;

    let mut files = Files::new();
    for entry in dormant {
        files.insert(entry.name.clone().into(), old.files[Path::new(&entry.name)].clone());
    }
    let (mut entries, is_shared) = (Vec::new(), old.is_shared_with_quilt());
    for commit in &commits {
        let mut paths = Vec::new();
        for path in commit.changes.iter().flatten() {
            let is_added = commit.is_overlay() && repo.blob(base.commit, path)?.is_none();
            let in_overlay = Path::new(OVERLAY).join(path);
            match repo.blob(commit.id, path)?.map(|blob| overlay_text(path, blob)) {
                Some(Some(text)) if is_added || !patched.contains(path) => {
                    files.insert(in_overlay, text);
                }
                None if !patched.contains(path) => drop(files.remove(&in_overlay)),
                _ => paths.push(path),
            }
        }
        let own = commit.entry.as_ref().filter(|own| known.iter().any(|it| it.name == own.name));
        // A patch that changes nothing is the user's to delete.
        // One that two lines apply has the line numbers of the default one.
        let is_of_two_lines = own.is_some_and(|own| old.shared.contains(Path::new(&own.name)));
        let stays = is_shared || commit.changes.is_empty() || is_of_two_lines;
        let kept = own.filter(|own| stays && gives(repo, old, own, commit).unwrap_or(false));
        if !paths.is_empty() || kept.is_some() {
            let context = || format!("cannot export `{}`", commit.message.subject);
            let entry = name(commit, &commits, &known, &files, base).with_context(context)?;
            let before = own.map(|own| &old.files[Path::new(&own.name)]);
            let text = match before {
                Some(text) if kept.is_some() => text.clone(),
                _ => patch_text(repo, commit, &paths, before.filter(|_| is_shared))
                    .with_context(context)?,
            };
            files.insert(entry.name.clone().into(), text);
            entries.push(entry);
        }
    }
    files.insert(SERIES.into(), series_text(old.series(), &entries, &base.version)?);

    let new = Layer { files, ..old.clone() };
    let rebuilt = History::build(repo, base, &new).context("the export would not apply")?;
    let lost = repo.differences(rebuilt.head, head)?;
    ensure!(lost.is_empty(), "patches cannot hold the changes to these files:{}", indented(lost));
    Ok(new)
}

/// Whether the patch of `entry`, as it is, gives that very commit.
fn gives(repo: &Repo, layer: &Layer, entry: &Entry, commit: &Commit) -> Result<bool> {
    let applied = history::commit_patch(repo, repo.parent_of(commit.id)?, layer, entry)?;
    let has_message = repo.message_of(applied)? == commit.message;
    Ok(has_message && repo.tree_of(applied)? == repo.tree_of(commit.id)?)
}

fn read_commits(repo: &Repo, base: Oid, head: Oid) -> Result<Vec<Commit>> {
    let mut commits = Vec::new();
    let mut id = head;
    while id != base {
        let commit = repo.objects.find_commit(id)?;
        let message = repo.message_of(id)?;
        let subject = &message.subject;
        let parent = match commit.parent_ids().collect::<Vec<_>>()[..] {
            [parent] => parent,
            [] => bail!(
                "the commits up to the tag `base` were changed, and they belong to upstream or to \
                 a layer below: move this layer's commits back with `git rebase --onto base`"
            ),
            _ => bail!("`{subject}` is a merge, and a series is a line: run `git rebase base`"),
        };
        let entry = Entry::parse(message.series_line.as_deref().unwrap_or_default())
            .with_context(|| format!("the {TRAILER} line of `{subject}`"))?;
        commits.push(Commit { id, entry, message, changes: changes(repo, parent, id)? });
        id = parent;
    }
    commits.reverse();
    Ok(commits)
}

fn changes(repo: &Repo, from: Oid, to: Oid) -> Result<Vec<Vec<PathBuf>>> {
    let (from, to) = (from.to_string(), to.to_string());
    let fields = repo.list(&["diff-tree", "-r", "-z", "-M", "--name-status", &from, &to])?;
    let (mut fields, mut changes) = (fields.into_iter(), Vec::new());
    while let Some(status) = fields.next() {
        let count = if status.to_string_lossy().starts_with('R') { 2 } else { 1 };
        changes.push(fields.by_ref().take(count).collect());
    }
    Ok(changes)
}

/// The files whose changes go into patches. Each other file is the layer's own, and goes into the
/// overlay whichever commit changed it.
fn paths_for_patches(
    repo: &Repo,
    base: &Base,
    commits: &[Commit],
    old: &Layer,
    active: &[&Entry],
) -> Result<BTreeSet<PathBuf>> {
    let (mut paths, scratch) = (BTreeSet::new(), Scratch::new()?);
    for entry in active {
        paths.extend(scratch.files_of(&old.patch(entry))?);
    }
    for commit in commits {
        let is_for_some_versions = commit.entry.as_ref().is_some_and(Entry::has_range);
        for change in &commit.changes {
            for path in change {
                let blob = repo.blob(commit.id, path)?;
                let is_link = blob.as_ref().is_some_and(|blob| blob.mode == FileMode::Link);
                ensure!(!is_link, "{} is a link, and a build takes only files", path.display());
                if is_for_some_versions
                    || paths.contains(path)
                    || repo.blob(base.commit, path)?.is_some()
                    || blob.is_some_and(|blob| overlay_text(path, blob).is_none())
                {
                    paths.extend(change.iter().cloned());
                }
            }
        }
    }
    Ok(paths)
}

/// `None` for a file that would not be read back from the overlay as it is.
fn overlay_text(path: &Path, blob: Blob) -> Option<String> {
    let is_skipped = Path::new(path.to_str()?).iter().any(text::is_litter);
    let is_plain = blob.mode == FileMode::Blob && !is_skipped;
    let text = String::from_utf8(blob.bytes).ok()?;
    (is_plain && !text.contains('\0') && !text.contains("\r\n") && !text.starts_with('\u{feff}'))
        .then_some(text)
}

/// The commit's own line of `series`, or else one made from its subject.
fn name(
    commit: &Commit,
    commits: &[Commit],
    known: &[Entry],
    written: &Files,
    base: &Base,
) -> Result<Entry> {
    let own = commit.entry.as_ref().filter(|_| !commit.is_overlay());
    if let Some(entry) = own {
        let (name, path) = (&entry.name, Path::new(&entry.name));
        let is_plain = name.ends_with(".patch") && apply::stays_inside(path);
        ensure!(
            (is_plain && !path.starts_with(OVERLAY)) || known.iter().any(|old| old.name == *name),
            "`{TRAILER} {name}` must name a .patch file in the layer's folder"
        );
        ensure!(
            entry.is_for(&base.version),
            "`{TRAILER} {entry}` leaves out this tree's LLVM {}: set that range in `series`",
            base.version
        );
        if !written.contains_key(path) {
            return Ok(entry.clone());
        }
    }
    let claimed = commits.iter().filter_map(|commit| commit.entry.as_ref());
    let taken: BTreeSet<&str> = claimed.map(|e| e.name.as_str()).collect();
    let slug = commit.message.slug();
    let name = (1..)
        .map(|n| if n == 1 { format!("{slug}.patch") } else { format!("{slug}-{n}.patch") })
        .find(|name| !taken.contains(name.as_str()) && !written.contains_key(Path::new(name)));
    Ok(own.cloned().unwrap_or_default().renamed(name.expect("the numbers do not end")))
}

/// The head of `before` stays if it says the same, since its form may be another tool's.
fn patch_text(
    repo: &Repo,
    commit: &Commit,
    paths: &[&PathBuf],
    before: Option<&String>,
) -> Result<String> {
    let command = format!("--literal-pathspecs diff-tree -p -M --binary {0}^ {0} --", commit.id);
    let mut args: Vec<OsString> = command.split(' ').map(OsString::from).collect();
    args.extend(paths.iter().map(OsString::from));
    let diff = String::from_utf8(repo.git(&args)?).ok().filter(|diff| !diff.contains("\r\n"));
    let diff = diff.with_context(|| {
        format!("a patch is UTF-8 with LF line ends, and one of these is not:{}", indented(paths))
    })?;

    let series_line = commit.message.series_line.as_deref().unwrap_or_default();
    let head = before.map(|text| Outline::of(text).head);
    let head = head.filter(|head| Message::of_patch(head, series_line) == commit.message);
    let mut text = head.map_or_else(|| commit.message.for_patch(), str::to_owned);
    let mut lines = diff.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        // Such a line changes with any edit to the file, and only a binary patch needs it.
        if !line.starts_with("index ") || lines.peek() == Some(&"GIT binary patch\n") {
            text += line;
        }
    }
    ensure!(
        head.is_some() || Outline::of(&text).head == commit.message.for_patch(),
        "its message holds a diff, which would be applied too: indent those lines"
    );
    Ok(text)
}

/// Comments and the patches for other versions stay above the patch that they were above.
fn series_text(old: &str, entries: &[Entry], version: &str) -> Result<String> {
    let (mut text, mut pending) = (String::new(), String::new());
    let mut blocks = BTreeMap::new();
    let mut in_heading = true;
    for line in old.lines() {
        let entry = Entry::parse(line)?;
        in_heading &= entry.is_none();
        match entry.filter(|entry| entry.is_for(version)) {
            None if in_heading => text += &format!("{line}\n"),
            None => pending += &format!("{line}\n"),
            Some(old) => {
                let Some(new) = entries.iter().find(|new| new.name == old.name) else { continue };
                let line = match line.split_once('#') {
                    _ if *new == old => line.to_owned(),
                    Some((_, comment)) => format!("{new} #{comment}"),
                    None => new.to_string(),
                };
                blocks.insert(old.name, format!("{}{line}\n", std::mem::take(&mut pending)));
            }
        }
    }
    for entry in entries {
        if blocks.is_empty() {
            text += &std::mem::take(&mut pending);
        }
        text += &blocks.remove(&entry.name).unwrap_or_else(|| format!("{entry}\n"));
    }
    let text = text + &pending;
    Ok(if text.lines().eq(old.lines()) { old.to_owned() } else { text })
}
