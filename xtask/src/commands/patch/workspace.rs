//! The git tree in which a layer is edited, and the guards that keep its edits safe.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use git2::{Oid, RepositoryState};
use serde::{Deserialize, Serialize};

use super::export::Export;
use super::fork::Fork;
use super::history::{Base, History};
use super::rebase::{Aborted, Rebase};
use super::repo::{EMAIL, NAME, Repo, indented, oid_as_text};
use crate::request::line::Line;
use crate::request::series::{Files, Layer};
use crate::support::cache;

pub const BRANCH: &str = "patches";
pub const SET_ASIDE: &str = "To set the tree's commits aside, run `git branch mine && git reset \
    --keep exported` in it. After `patch edit`, cherry-pick from `mine`.";
const STATE: &str = ".git/throughline.json";

#[derive(Deserialize, Serialize)]
pub struct State {
    pub base: Base,
    /// The last commit that the layer's files stood for.
    #[serde(with = "oid_as_text")]
    pub exported: Oid,
    /// The layer's files at that time.
    pub files: Files,
    pub rebase: Option<Rebase>,
    /// Since the last rebase that was finished, oldest first.
    #[serde(default)]
    pub aborted: Vec<Aborted>,
}

pub struct Workspace {
    pub repo: Repo,
    pub state: State,
}

/// Beside the layer: the cache and `target/` are both cleaned without a thought.
/// Each line of ours has a tree. A vendor's layer has one, which moves from line to line.
fn place(layer: &Path, line: Line) -> Result<PathBuf> {
    let mut holder = fs_err::canonicalize(layer)?.into_os_string();
    holder.push(if layer.join(".git").exists() { "/patches.edit" } else { ".edit" });
    Ok(PathBuf::from(holder).join(match line {
        Line::Default => "llvm-project".to_owned(),
        Line::Further(major) => format!("llvm-project-{major}"),
    }))
}

fn line_of_tree(layer: &Layer) -> Line {
    if layer.folder == layer.home { Line::Default } else { layer.line }
}

impl Workspace {
    pub fn find(layer: &Layer) -> Result<Option<Self>> {
        Self::beside(&layer.home, line_of_tree(layer))
    }

    pub fn beside(layer: &Path, line: Line) -> Result<Option<Self>> {
        let folder = place(layer, line)?;
        let open = || -> Result<Self> {
            let state = serde_json::from_slice(&fs_err::read(folder.join(STATE))?)?;
            Ok(Self { repo: Repo::open(&folder)?, state })
        };
        folder.exists().then(open).transpose().with_context(|| {
            format!("{} is not a tree that `patch edit` made: move it away", folder.display())
        })
    }

    /// Makes the tree show the layer as it is on disk, unless that would discard an edit.
    pub fn refresh(fork: &Fork, base: impl FnOnce(&Repo) -> Result<Base>) -> Result<Self> {
        let layer = fork.layer();
        let Some(mut workspace) = Self::find(layer)? else {
            return Self::create(fork, layer, base);
        };
        workspace.ensure_exported()?;
        let base = base(&workspace.repo)?;
        if base != workspace.state.base || layer.files != workspace.state.files {
            let head = build(fork, layer, &workspace.repo, &base)?;
            workspace.move_to(base, head, layer.files.clone())?;
        }
        Ok(workspace)
    }

    /// With the commits of `layer`, which is the fork's or an earlier state of it.
    pub fn create(
        fork: &Fork,
        layer: &Layer,
        base: impl FnOnce(&Repo) -> Result<Base>,
    ) -> Result<Self> {
        let folder = place(&fork.layer().home, line_of_tree(fork.layer()))?;
        // This hides the tree from the repository around it, whoever's that is.
        cache::write_if_changed(&folder.with_file_name(".gitignore"), b"*\n")?;
        cache::publish(&folder, |scratch| {
            let repo = Repo::init(scratch)?;
            configure(&repo)?;
            let base = base(&repo)?;
            let (head, files) = (build(fork, layer, &repo, &base)?, layer.files.clone());
            leave_out_unbuilt_folders(&repo, head, &fork.config.projects)?;
            let state = State {
                base: base.clone(),
                exported: head,
                files: Files::new(),
                rebase: None,
                aborted: Vec::new(),
            };
            Self { repo, state }.move_to(base, head, files)?;
            Ok(scratch.to_owned())
        })?;
        Self::find(fork.layer())?.context("the new tree is gone")
    }

    pub fn move_to(&mut self, base: Base, head: Oid, files: Files) -> Result<()> {
        self.show(&self.repo.differences(base.commit, head)?)?;
        self.check_out(&["-B", BRANCH, &head.to_string()])?;
        (self.state.base, self.state.rebase) = (base, None);
        self.mark_exported(files)
    }

    /// Like `move_to`, but the checkout stays as it is, on a detached head.
    pub fn set_branch(&mut self, base: Base, head: Oid, files: Files) -> Result<()> {
        self.repo.objects.set_head_detached(self.repo.head()?)?;
        self.repo.objects.reference(&format!("refs/heads/{BRANCH}"), head, true, "")?;
        self.state.base = base;
        self.mark(head, files)
    }

    /// Only for edits that are kept elsewhere.
    pub fn discard_uncommitted(&self) -> Result<()> {
        self.repo.git(&["add", "--all", "--sparse"])?;
        self.repo.git(&["reset", "-q", "--hard"]).map(drop)
    }

    /// git refuses where this would overwrite a change, an untracked file or an ignored one.
    pub fn check_out(&self, args: &[&str]) -> Result<()> {
        self.repo.git(&[&["checkout", "-q", "--no-overwrite-ignore"], args].concat()).map(drop)
    }

    /// Takes those of `paths` that the sparse checkout leaves out into the next checkout.
    pub fn show(&self, paths: &[PathBuf]) -> Result<()> {
        let file = sparse_patterns(&self.repo);
        let mut patterns = fs_err::read_to_string(&file)?;
        for path in paths {
            let top = path.iter().next().unwrap_or_default().display();
            let has = |pattern: &str| patterns.lines().any(|line| line == pattern);
            let is_test = path.iter().nth(1).is_some_and(|folder| folder == "test");
            let pattern = pattern_for(path);
            if (is_test || has(&format!("!/{top}/"))) && !has(&pattern) {
                patterns += &format!("{pattern}\n");
            }
        }
        cache::write_if_changed(&file, patterns.as_bytes())
    }

    pub fn plan_export(&self, disk: &Layer) -> Result<Export> {
        Export::plan(&self.repo, &self.state.base, self.repo.head()?, &self.state.files, disk)
    }

    pub fn mark_exported(&mut self, files: Files) -> Result<()> {
        self.mark(self.repo.head()?, files)
    }

    fn mark(&mut self, exported: Oid, files: Files) -> Result<()> {
        (self.state.exported, self.state.files) = (exported, files);
        self.repo.tag("base", self.state.base.commit)?;
        self.repo.tag("exported", exported)?;
        self.save()
    }

    pub fn save(&self) -> Result<()> {
        cache::write_whole(&self.repo.folder.join(STATE), serde_json::to_string(&self.state)?)
    }

    pub fn has_new_commits(&self) -> Result<bool> {
        Ok(self.repo.head()? != self.state.exported)
    }

    /// A rebase is not counted: it is saved at each stop, and a build says that it is partial.
    pub fn has_unexported_work(&self) -> Result<bool> {
        Ok(self.state.rebase.is_none()
            && (self.has_new_commits()? || !self.uncommitted()?.is_empty()))
    }

    /// Each with its two letters from `git status`.
    fn uncommitted(&self) -> Result<Vec<PathBuf>> {
        let status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
        self.repo.list(&[&["--no-optional-locks"], &status[..]].concat())
    }

    /// The files that are unmerged, untracked, or changed since they were staged.
    pub fn unstaged(&self) -> Result<Vec<PathBuf>> {
        let statuses = self.uncommitted()?;
        let paths = statuses.iter().filter_map(|status| match status.as_os_str().as_bytes() {
            [_, in_checkout, _, path @ ..] if *in_checkout != b' ' => Some(OsStr::from_bytes(path)),
            _ => None,
        });
        Ok(paths.map(PathBuf::from).collect())
    }

    pub fn ensure_git_is_idle(&self) -> Result<()> {
        ensure!(
            self.repo.objects.state() == RepositoryState::Clean,
            "git is in the middle of a rebase, merge or the like in {}: finish or abort that first",
            self.repo.folder.display()
        );
        Ok(())
    }

    pub fn ensure_committed(&self) -> Result<()> {
        let changed = self.uncommitted()?;
        ensure!(
            changed.is_empty(),
            "{} has unexported edits that are in no commit: commit or stash them{}",
            self.repo.folder.display(),
            indented(changed)
        );
        Ok(())
    }

    /// All of the user's work is in the commits of the branch.
    pub fn ensure_settled(&self) -> Result<()> {
        let folder = self.repo.folder.display();
        ensure!(
            self.state.rebase.is_none(),
            "a rebase is under way in {folder}: run `patch rebase --continue` or `--abort`"
        );
        self.ensure_git_is_idle()?;
        ensure!(
            self.repo.objects.head()?.shorthand_bytes() == BRANCH.as_bytes(),
            "{folder} is not on its branch: bring your commits to `{BRANCH}` and switch to it"
        );
        self.ensure_committed()
    }

    pub fn ensure_exported(&self) -> Result<()> {
        self.ensure_settled()?;
        let folder = self.repo.folder.display();
        ensure!(
            !self.has_new_commits()?,
            "{folder} has unexported commits: run `patch export`\n{SET_ASIDE}"
        );
        Ok(())
    }
}

fn build(fork: &Fork, layer: &Layer, repo: &Repo, base: &Base) -> Result<Oid> {
    Ok(History::build(repo, base, layer).map_err(|error| fork.hint_at_rebase(error))?.head)
}

fn configure(repo: &Repo) -> Result<()> {
    let mut config = repo.objects.config()?;
    config.set_bool("core.sparseCheckout", true)?;
    config.set_bool("core.sparseCheckoutCone", false)?;
    // A repack would copy all of LLVM out of the pack that is shared with the cache.
    config.set_i32("gc.auto", 0)?;
    // No author is exported, so nobody should have to invent one in order to commit.
    for (key, value) in [("user.name", NAME), ("user.email", EMAIL)] {
        if config.get_string(key).is_err() {
            config.set_str(key, value)?;
        }
    }
    Ok(())
}

fn sparse_patterns(repo: &Repo) -> PathBuf {
    repo.folder.join(".git/info/sparse-checkout")
}

/// Matches that one file, whatever its name holds.
fn pattern_for(path: &Path) -> String {
    let escape = |c| if "\\*?[".contains(c) { format!("\\{c}") } else { String::from(c) };
    format!("/{}", String::from_iter(path.to_string_lossy().chars().map(escape)))
}

/// Tests and other projects are nine tenths of LLVM's files. They stay in the commits.
fn leave_out_unbuilt_folders(repo: &Repo, head: Oid, projects: &BTreeSet<String>) -> Result<()> {
    let mut patterns = "/*\n!/*/test/\n".to_owned();
    for top in repo.list(&["ls-tree", "-d", "-z", "--name-only", &head.to_string()])? {
        let top = top.to_string_lossy();
        if top != "llvm" && top != "cmake" && !projects.contains(&*top) {
            patterns += &format!("!/{top}/\n");
        }
    }
    Ok(fs_err::write(sparse_patterns(repo), patterns)?)
}
