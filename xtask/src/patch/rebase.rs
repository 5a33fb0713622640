//! `patch rebase`: it works on a detached head, and writes the layer only once all is merged.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use git2::Oid;
use serde::{Deserialize, Serialize};

use super::export::Export;
use super::fork::{Fork, ForkFlags};
use super::history::{Base, History};
use super::message::Message;
use super::replay::{self, Action, MERGE_SETTINGS, Outcome, Step};
use super::repo::{Repo, indented};
use super::target::{Target, TargetFlags};
use super::workspace::{BRANCH, Workspace};
use crate::pin::Pin;
use crate::series::Layer;
use crate::text;

const PIN: &str = "pin.toml";

#[derive(clap::Args)]
pub struct RebaseFlags {
    /// The LLVM to move to [default: the pinned one, for a vendor's layer]
    version: Option<String>,
    /// Report each patch as clean, conflicting or already upstream, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Go on once the conflicts are resolved and staged
    #[arg(long = "continue", conflicts_with_all = ["version", "dry_run", "from", "abort"])]
    resume: bool,
    /// Go back to where the rebase began; what was resolved is kept on a branch
    #[arg(long, conflicts_with_all = ["version", "dry_run", "from"])]
    abort: bool,
    /// The Throughline checkout that a vendor's layer applies to [default: what its tree has]
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    #[command(flatten)]
    target: TargetFlags,
    #[command(flatten)]
    fork: ForkFlags,
}

/// A rebase that is under way.
#[derive(Clone, Deserialize, Serialize)]
pub struct Rebase {
    onto: Base,
    /// The old and the new text of `pin.toml`, if that is the layer's to change.
    pin: Option<(String, String)>,
    todo: Vec<Step>,
    /// The commit on which the first of `todo` awaits the user.
    stopped_at: Option<String>,
}

pub fn run(root: &Path, flags: &RebaseFlags) -> Result<()> {
    let fork = Fork::load(root, &flags.fork)?;
    let version = flags.version.as_deref().filter(|version| *version != fork.pin.version);
    let (is_ours, pinned) = (fork.below().is_empty(), &fork.pin.version);
    if flags.resume || flags.abort {
        let _lock = fork.lock_for_writing()?;
        let under_way = Workspace::find(fork.layer())?
            .and_then(|mut workspace| Some((workspace.state.rebase.take()?, workspace)));
        let (rebase, workspace) = under_way.context("no rebase is under way")?;
        let session = Session { workspace, rebase, disk: fork.layer() };
        return if flags.abort { session.abort() } else { session.resume() };
    }
    ensure!(!is_ours || version.is_some(), "the patches are for LLVM {pinned}: name another");
    ensure!(!is_ours || flags.from.is_none(), "--from is for a vendor's layer");
    ensure!(
        is_ours || version.is_none() || flags.dry_run,
        "a layer is for the LLVM that Throughline pins, {pinned}: move to a Throughline with the \
         version that you want, then run `patch rebase` with none"
    );
    let target = version.map(|version| Target::new(&fork, version, &flags.target)).transpose()?;
    match flags.dry_run {
        true => dry_run(&fork, flags, target),
        false => start(&fork, flags, target),
    }
}

/// What the layer applies to before the rebase.
fn old_base(fork: &Fork, flags: &RebaseFlags, repo: &Repo) -> Result<Base> {
    if let Some(checkout) = &flags.from {
        let mut below = Layer::read_all(checkout, &[])?;
        below.extend_from_slice(&fork.below()[1..]);
        return fork.base_on(repo, &Pin::load(checkout)?, &below);
    }
    match Workspace::find(fork.layer())? {
        Some(workspace) if !fork.below().is_empty() => {
            if repo.is_temporary() {
                repo.borrow_objects(&workspace.repo)?;
            }
            Ok(workspace.state.base)
        }
        _ => fork.base(repo),
    }
}

fn dry_run(fork: &Fork, flags: &RebaseFlags, target: Option<Target>) -> Result<()> {
    let repo = Repo::temporary()?;
    let (mut old, new, layers) = match &target {
        Some(target) if flags.from.is_none() => (
            fork.base_on(&repo, &fork.pin, &[])?,
            fork.base_on(&repo, &target.pin, &[])?,
            &fork.layers[..],
        ),
        Some(_) => bail!("--from moves a layer to the pinned LLVM: name no other version"),
        None => {
            (old_base(fork, flags, &repo)?, fork.base(&repo)?, std::slice::from_ref(fork.layer()))
        }
    };
    let (mut head, mut clean, mut conflicting, mut upstream) = (new.commit, 0, 0, 0);
    for layer in layers {
        let history = History::build(&repo, &old, layer).map_err(|e| fork.hint_at_rebase(e))?;
        for step in replay::steps(layer, &history, &new.version)? {
            match step.attempt(&repo, head, layer)? {
                Outcome::Clean(commit) => (head, clean) = (commit, clean + 1),
                Outcome::Conflicting(_) => conflicting += 1,
                Outcome::AlreadyUpstream => upstream += 1,
                Outcome::OutOfRange => {}
            }
        }
        old.commit = history.head;
    }
    let version = new.version;
    println!(
        "LLVM {version}: {clean} clean, {conflicting} conflicting, {upstream} already upstream"
    );
    Ok(())
}

fn start(fork: &Fork, flags: &RebaseFlags, target: Option<Target>) -> Result<()> {
    let _lock = fork.lock_for_writing()?;
    let workspace = Workspace::refresh(fork, |repo| old_base(fork, flags, repo))?;
    let (repo, disk) = (&workspace.repo, fork.layer());
    let pin = target.as_ref().map_or(&fork.pin, |target| &target.pin);
    let onto = fork.base_on(repo, pin, fork.below())?;
    let old = History::build(repo, &workspace.state.base, disk)?;
    let todo = replay::steps(disk, &old, &onto.version)?;
    let pin = match target {
        Some(target) => Some((text::read(&disk.folder.join(PIN))?, target.text)),
        None => None,
    };
    let head = onto.commit;
    Session { workspace, rebase: Rebase { onto, pin, todo, stopped_at: None }, disk }.advance(head)
}

struct Session<'a> {
    workspace: Workspace,
    rebase: Rebase,
    disk: &'a Layer,
}

impl Session<'_> {
    /// The layer as it was when the rebase began.
    fn layer(&self) -> Layer {
        Layer { files: self.workspace.state.files.clone(), ..self.disk.clone() }
    }

    fn save(&mut self) -> Result<()> {
        self.workspace.state.rebase = Some(self.rebase.clone());
        self.workspace.save()
    }

    fn advance(mut self, mut head: Oid) -> Result<()> {
        let layer = self.layer();
        while let Some(step) = self.rebase.todo.first().cloned() {
            match step.attempt(&self.workspace.repo, head, &layer)? {
                Outcome::Clean(commit) => head = commit,
                Outcome::AlreadyUpstream | Outcome::OutOfRange => {}
                Outcome::Conflicting(_) => return self.stop(&step, head),
            }
            self.rebase.todo.remove(0);
        }
        self.workspace.check_out(&["--detach", &head.to_string()])?;
        self.save()?;
        self.finish(head).context("the rebase is not written yet; `--continue` tries again")
    }

    /// Leaves the conflict in the tree.
    fn stop(mut self, step: &Step, head: Oid) -> Result<()> {
        self.workspace.check_out(&["--detach", &head.to_string()])?;
        self.save()?;
        let repo = &self.workspace.repo;
        let how = if let Action::Merge(commit) = step.action {
            let pick = ["cherry-pick", "--no-commit", &commit.to_string()];
            let output = repo.command(MERGE_SETTINGS.iter().chain(&pick)).run()?;
            let unmerged = repo.list(&["diff-files", "-z", "--name-only", "--diff-filter=U"])?;
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(!unmerged.is_empty(), "git cherry-pick failed: {}", complaint.trim());
            self.workspace.show(&unmerged)?;
            "Resolve the conflicts"
        } else {
            let layer = self.layer();
            let text = layer.patch(&step.entry(&layer)?).text;
            repo.command(["apply", "--reject", "--whitespace=nowarn"]).stdin_bytes(text).run()?;
            "Make the changes of the .rej files by hand, and delete those,"
        };
        self.rebase.stopped_at = Some(head.to_string());
        self.save()?;
        bail!(
            "the rebase stopped at {}\n{how} in {}\nand `git add` the files, or drop the patch \
             with `git reset --hard`.\nThen run `patch rebase --continue`; `--abort` goes back.",
            step.label(self.disk),
            self.workspace.repo.folder.display()
        )
    }

    fn resume(mut self) -> Result<()> {
        self.workspace.ensure_git_is_idle()?;
        let repo = &self.workspace.repo;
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
        match self.rebase.stopped_at.take() {
            Some(stopped_at) => self.commit_resolution(stopped_at.parse()?)?,
            None => self.workspace.ensure_committed()?,
        }
        let head = self.workspace.repo.head()?;
        self.advance(head)
    }

    fn commit_resolution(&mut self, stopped_at: Oid) -> Result<()> {
        let repo = &self.workspace.repo;
        let mut open = self.workspace.uncommitted()?;
        open.retain(|status| status.as_os_str().as_encoded_bytes()[1] != b' ');
        ensure!(open.is_empty(), "resolve these and `git add` them first:{}", indented(open));
        let (markers, since) = ("-G^(<{7}|>{7}) ", stopped_at.to_string());
        let marked =
            repo.list(&["diff-index", "--cached", "-z", "--name-only", markers, &since])?;
        ensure!(marked.is_empty(), "these still have conflict markers:{}", indented(marked));

        // A user who has committed the resolution should not lose the patch's name and reason.
        let mut parent = repo.head()?;
        let head = repo.objects.find_commit(parent)?;
        let is_named = Message::of_commit(&String::from_utf8_lossy(head.message_bytes()))
            .series_line
            .is_some();
        if head.parent_id(0).is_ok_and(|id| id == stopped_at) && !is_named {
            parent = stopped_at;
        }
        drop(head);

        let (step, tree) = (self.rebase.todo.remove(0), staged_tree(repo)?);
        let commit = match tree == repo.tree_of(parent)? {
            true => parent,
            false => repo.commit_tree(Some(parent), tree, &step.message(repo, &self.layer())?)?,
        };
        repo.git(&["reset", "-q", "--soft", &commit.to_string()])?;
        let verdict = if commit == stopped_at { "dropped" } else { "resolved" };
        println!("{}: {verdict}", step.label(self.disk));
        self.save()
    }

    fn finish(mut self, head: Oid) -> Result<()> {
        let (Workspace { repo, state }, onto) = (&self.workspace, self.rebase.onto);
        let mut export = Export::plan(repo, &onto, head, &state.files, self.disk)?;
        if let Some((old, new)) = self.rebase.pin {
            export.change(PIN.as_ref(), Some(&old), Some(new))?;
        }
        export.write()?;
        eprintln!("{:>12} {} onto LLVM {}", "Rebased", self.disk.label, onto.version);
        self.workspace.move_to(onto, head, export.rendered.files)
    }

    fn abort(self) -> Result<()> {
        self.workspace.ensure_git_is_idle()?;
        let repo = &self.workspace.repo;
        repo.git(&["add", "--all", "--sparse"])?;
        let kept = repo.commit_tree(Some(repo.head()?), staged_tree(repo)?, "Unfinished rebase")?;
        let branch = format!("aborted-{}-{:.7}", self.rebase.onto.version, kept.to_string());
        repo.objects.reference(&format!("refs/heads/{branch}"), kept, true, "")?;
        repo.objects.set_head_detached(kept)?;
        self.workspace.check_out(&[BRANCH])?;
        eprintln!("{:>12} the rebase; the tree's branch {branch} keeps its work", "Aborted");
        self.workspace.save()
    }
}

fn staged_tree(repo: &Repo) -> Result<Oid> {
    Ok(String::from_utf8(repo.git(&["write-tree"])?)?.trim().parse()?)
}
