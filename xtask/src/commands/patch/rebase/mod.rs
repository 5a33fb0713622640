//! `patch rebase`: merges a layer's commits onto a new base, and stops at each conflict.

mod chain;
mod lines;
mod markers;
mod old_base;
mod reuse;
mod saved;
mod session;
mod stop;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use self::reuse::Aborted;
pub use self::session::Rebase;
use self::session::Session;
use super::fork::{Fork, ForkFlags};
use super::history::{Base, History};
use super::replay::{self, Outcome};
use super::repo::Repo;
use super::target::{Target, TargetFlags};
use super::workspace::Workspace;
use crate::request::line::Line;
use crate::request::pin::PIN;
use crate::request::series::Layer;
use crate::request::series::rebasing::{self, Progress};
use crate::support::text;

#[derive(clap::Args)]
pub struct RebaseFlags {
    /// The LLVM to move to [default: the pinned one, for a vendor's layer]
    version: Option<String>,
    /// Keep the line as it is, and begin another from it for VERSION
    #[arg(long, requires = "version", conflicts_with = "from")]
    add_line: bool,
    /// Report each patch as clean, conflicting or already upstream, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Go on once the conflicts are resolved and staged
    #[arg(long = "continue", conflicts_with_all = ["version", "dry_run", "from", "abort"])]
    resume: bool,
    /// Go back to where the rebase began; the next one uses what was resolved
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

pub fn run(root: &Path, flags: &RebaseFlags) -> Result<()> {
    let fork = Fork::load(root, &flags.fork)?;
    let version = flags.version.as_deref().filter(|version| *version != fork.pin.version);
    let (is_ours, pinned) = (fork.below().is_empty(), &fork.pin.version);
    if flags.resume || flags.abort {
        let _lock = fork.lock_for_writing()?;
        return if flags.abort {
            abort(&fork).and_then(|()| lines::remove_if_unported(&fork))
        } else {
            saved::open(&fork)?.with_context(|| none_under_way(&fork))?.resume()
        };
    }
    ensure!(!is_ours || version.is_some(), "the patches are for LLVM {pinned}: name another");
    ensure!(!is_ours || flags.from.is_none(), "--from is for a vendor's layer");
    ensure!(
        is_ours || version.is_none() || flags.dry_run,
        "a layer is for the LLVM that Throughline pins, {pinned}: move to a Throughline with the \
         version that you want, or choose another line with --llvm, and run `patch rebase` with none"
    );
    let target = version.map(|version| Target::new(&fork, version, &flags.target)).transpose()?;
    if flags.dry_run {
        return dry_run(&fork, flags, target);
    }
    let _lock = fork.lock_for_writing()?;
    ensure_none(fork.layer())?;
    let fork = match &target {
        Some(target) if flags.add_line => {
            let line = lines::add(root, &fork, &target.pin)?;
            fork.on_line(root, line)?
        }
        Some(target) => {
            lines::ensure_can_move(root, fork.config.line, &target.pin).and(Ok(fork))?
        }
        None => fork,
    };
    start(&fork, flags, target)
}

fn none_under_way(fork: &Fork) -> String {
    format!("no rebase is under way in {}; for another line's, pass --llvm", fork.layer().label)
}

/// What the layer applies to before the rebase.
fn old_base(fork: &Fork, flags: &RebaseFlags, repo: &Repo) -> Result<Base> {
    if let Some(checkout) = &flags.from {
        let line = Line::named(checkout, &fork.pin.major().to_string()).unwrap_or_default();
        let mut below = Layer::read_all(checkout, line, &[])?;
        below.extend_from_slice(&fork.below()[1..]);
        return fork.base_on(repo, &line.pin(checkout)?, &below);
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
            let outcome = step.attempt(&repo, head, layer)?;
            outcome.report(&step.label(layer));
            match outcome {
                Outcome::Clean(commit) | Outcome::Reused(commit, _) => {
                    (head, clean) = (commit, clean + 1)
                }
                Outcome::Conflicting(..) => conflicting += 1,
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
    saved::ensure_room(fork.layer())?;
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
    Session { workspace, rebase: Rebase::new(onto, pin, todo), disk }.advance(head)
}

fn abort(fork: &Fork) -> Result<()> {
    match saved::open(fork) {
        Ok(session) => session.with_context(|| none_under_way(fork))?.abort(true),
        Err(error) => match Session::of_tree(fork.layer())? {
            Some(session) => session.abort(false),
            None => {
                let folder = rebasing::label(fork.layer());
                bail!("{error:#}\nTo give the rebase up and its work with it, delete {folder}.")
            }
        },
    }
}

/// `patch edit` and `patch export` in a rebase. Returns the tree, if a rebase is under way.
pub fn bring_up_to_date(fork: &Fork) -> Result<Option<PathBuf>> {
    let Some(session) = saved::open(fork)? else { return Ok(None) };
    eprintln!("{:>12} {}", "Saved", rebasing::label(fork.layer()));
    eprintln!("note: {}", stop::advice(&session)?);
    Ok(Some(session.workspace.repo.folder))
}

pub fn ensure_none(layer: &Layer) -> Result<()> {
    let Some(progress) = Progress::of(layer)? else { return Ok(()) };
    bail!(
        "a rebase is under way in {}, with {progress}: run `patch rebase --continue{}` or `--abort`",
        rebasing::label(layer),
        layer.line.flag()
    )
}
