//! The commits that the tree has on the new base, sorted out: each fixup goes to the patch that it
//! names, and the commits at the end that name no patch are work on the patch at hand.

use anyhow::{Context, Result, bail, ensure};
use git2::Oid;

use crate::commands::patch::merge::Merge;
use crate::commands::patch::message::Message;
use crate::commands::patch::repo::Repo;

/// How `git commit --fixup`, `--fixup=amend:` and `--squash` begin a subject.
const FIXUP: &str = "fixup! ";
const AMEND: &str = "amend! ";
const SQUASH: &str = "squash! ";

pub struct Chain {
    base: Oid,
    /// The ported patches, oldest first, each with its name if it has one.
    pub patches: Vec<(Option<String>, Oid)>,
    /// The last of those, or else the base.
    pub head: Oid,
    pub has_fixups: bool,
}

/// A commit, with the fixups that go into it.
struct Group {
    commits: Vec<Oid>,
    /// As it was before any fixup changed it.
    subject: String,
    message: Message,
}

impl Chain {
    /// `at_hand` is the message of the patch at hand. Nothing in the tree changes.
    pub fn read(repo: &Repo, base: Oid, at_hand: Option<&str>) -> Result<Self> {
        let commits = repo.commits_between(base, repo.head()?)?;
        let groups = group(repo, &commits, at_hand)?;
        let has_fixups = groups.len() < commits.len();
        let mut patches = squash(repo, base, &groups, repo.head()?)?;
        while at_hand.is_some() && patches.last().is_some_and(|(name, _)| name.is_none()) {
            patches.pop();
        }
        let head = patches.last().map_or(base, |(_, commit)| *commit);
        Ok(Self { base, patches, head, has_fixups })
    }

    /// The new head, once the patch with `message` leads to the files of `work`. `None` if nothing
    /// is left of that patch.
    pub fn with_work(&self, repo: &Repo, work: Oid, message: &str) -> Result<Option<Oid>> {
        let name = Message::of_commit(message).patch_name();
        let is_committed = self.patches.iter().any(|(known, _)| *known == name);
        if repo.tree_of(work)? == repo.tree_of(self.head)? {
            return Ok(is_committed.then_some(self.head));
        }
        if !is_committed {
            return repo.commit_files_of(work, self.head, message).map(Some);
        }
        let subject = format!("{FIXUP}{}", name.unwrap_or_default());
        let rest = repo.commit_files_of(work, self.head, &subject)?;
        let groups = group(repo, &repo.commits_between(self.base, rest)?, None)?;
        Ok(squash(repo, self.base, &groups, rest)?.last().map(|(_, commit)| *commit))
    }
}

fn group(repo: &Repo, commits: &[Oid], at_hand: Option<&str>) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for &commit in commits {
        let mut message = repo.message_of(commit)?;
        let subject = message.subject.clone();
        if let Some(target) = target_of(&subject) {
            if let Some(index) = find(&groups, target)? {
                groups[index].message = amended(&groups[index].message, &message);
                groups[index].commits.push(commit);
                continue;
            }
            let at_hand = at_hand.map(Message::of_commit).filter(|it| is_called(it, target));
            let at_hand = at_hand.with_context(|| {
                format!(
                    "`{subject}` names no patch that is ported so far: reword that commit, or \
                     take it back with `git reset --soft`"
                )
            })?;
            if !subject.starts_with(FIXUP) {
                message = amended(&at_hand, &message);
            }
        }
        groups.push(Group { commits: vec![commit], subject, message });
    }
    Ok(groups)
}

/// A fixup of a fixup has several prefixes.
fn target_of(subject: &str) -> Option<&str> {
    let rest = [FIXUP, AMEND, SQUASH].iter().find_map(|prefix| subject.strip_prefix(prefix))?;
    Some(target_of(rest).unwrap_or(rest).trim())
}

fn is_called(message: &Message, target: &str) -> bool {
    message.subject == target || message.patch_name().is_some_and(|name| name == target)
}

/// As git does, by the subject, or else a hash, or else the start of the subject.
fn find(groups: &[Group], target: &str) -> Result<Option<usize>> {
    let rules: [&dyn Fn(&Group) -> bool; 3] = [
        &|group| group.subject == target || is_called(&group.message, target),
        &|group| target.len() >= 4 && group.commits[0].to_string().starts_with(target),
        &|group| group.subject.starts_with(target),
    ];
    for rule in rules {
        match Vec::from_iter((0..groups.len()).filter(|index| rule(&groups[*index])))[..] {
            [] => {}
            [index] => return Ok(Some(index)),
            _ => bail!(
                "a fixup names `{target}`, and so several patches: reword it as `{FIXUP}NAME.patch`"
            ),
        }
    }
    Ok(None)
}

fn amended(old: &Message, fixup: &Message) -> Message {
    let mut new = match &fixup.subject {
        subject if subject.starts_with(AMEND) => Message::of_commit(&fixup.reason),
        subject if subject.starts_with(SQUASH) => {
            Message::of_commit(&format!("{}\n\n{}\n\n{}", old.subject, old.reason, fixup.reason))
        }
        _ => return old.clone(),
    };
    new.series_line = fixup.series_line.clone().or(old.series_line.clone());
    new
}

/// One commit a group, which together lead to the files of `end`.
fn squash(
    repo: &Repo,
    base: Oid,
    groups: &[Group],
    end: Oid,
) -> Result<Vec<(Option<String>, Oid)>> {
    const BY_HAND: &str = "take the fixup back with `git reset --soft`, or commit all and run \
        `git rebase -i --autosquash new-base`";
    let (mut head, mut patches) = (base, Vec::new());
    for Group { commits, message, .. } in groups {
        let mut files = head;
        for &commit in commits {
            if repo.tree_of(repo.parent_of(commit)?)? == repo.tree_of(files)? {
                files = commit;
                continue;
            }
            let subject = repo.message_of(commit)?.subject;
            files = Merge::pick(repo, files, commit, &subject)?.clean().with_context(|| {
                format!("`{subject}` conflicts once each fixup is with its patch: {BY_HAND}")
            })?;
        }
        head = repo.commit_files_of(files, head, &message.for_commit())?;
        patches.push((message.patch_name(), head));
    }
    ensure!(repo.tree_of(head)? == repo.tree_of(end)?, "a later patch undoes a fixup: {BY_HAND}");
    Ok(patches)
}
