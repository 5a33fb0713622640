//! A git repository: git2 makes the objects, and the git program diffs, merges and checks out.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use git2::build::TreeUpdateBuilder;
use git2::{ErrorCode, FileMode, Oid, Repository, Signature, Time};

use super::message::Message;
use crate::tree::apply;
use crate::tree::blob::Blob;

pub const NAME: &str = "Throughline";
pub const EMAIL: &str = "throughline@localhost";

/// Outranks upstream's attributes and `core.autocrlf`. A file that an editor saved with CRLF is
/// committed with LF, unless upstream has it with CRLF.
const ATTRIBUTES: &str = "* text=auto eol=lf !diff !merge !filter !ident !working-tree-encoding\n";

/// `None` deletes a file.
pub type Edits = BTreeMap<PathBuf, Option<Blob>>;

pub struct Repo {
    pub folder: PathBuf,
    pub objects: Repository,
    removed_on_drop: Option<tempfile::TempDir>,
}

impl Repo {
    pub fn init(folder: &Path) -> Result<Self> {
        Repository::init(folder)?;
        fs_err::create_dir_all(folder.join(".git/info"))?;
        fs_err::write(folder.join(".git/info/attributes"), ATTRIBUTES)?;
        Self::open(folder)
    }

    pub fn temporary() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let repo = Self::init(folder.path())?;
        Ok(Self { removed_on_drop: Some(folder), ..repo })
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let objects = Repository::open(folder)?;
        Ok(Self { folder: folder.to_owned(), objects, removed_on_drop: None })
    }

    /// Makes the objects of `other` readable here, for as long as that exists.
    pub fn borrow_objects(&self, other: &Self) -> Result<()> {
        let objects = other.folder.join(".git/objects");
        let objects = objects.to_str().context("git needs a path in UTF-8")?;
        let list = self.folder.join(".git/objects/info/alternates");
        writeln!(fs_err::OpenOptions::new().create(true).append(true).open(list)?, "{objects}")?;
        Ok(self.objects.odb()?.add_disk_alternate(objects)?)
    }

    pub fn is_temporary(&self) -> bool {
        self.removed_on_drop.is_some()
    }

    pub fn command(&self, args: impl IntoIterator<Item: Into<OsString>>) -> duct::Expression {
        self.command_on(apply::INDEX.as_ref(), args)
    }

    fn command_on(
        &self,
        index: &Path,
        args: impl IntoIterator<Item: Into<OsString>>,
    ) -> duct::Expression {
        apply::git_on(&self.folder, index, args)
            .env("GIT_COMMITTER_NAME", NAME)
            .env("GIT_COMMITTER_EMAIL", EMAIL)
            .stdout_capture()
            .stderr_capture()
            .unchecked()
    }

    /// Runs git, and returns what it printed.
    pub fn git(&self, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        self.run(self.command(args).stdin_null())
    }

    /// The same for a `command` that has its input.
    pub fn run(&self, command: duct::Expression) -> Result<Vec<u8>> {
        let output = command.run().context("cannot run git")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let place = self.folder.display();
        ensure!(output.status.success(), "git failed in {place}: {}", complaint.trim());
        Ok(output.stdout)
    }

    /// Runs a git command that has `-z`.
    pub fn list(&self, args: &[&str]) -> Result<Vec<PathBuf>> {
        Ok(fields(&self.git(args)?).collect())
    }

    pub fn head(&self) -> Result<Oid> {
        Ok(self.objects.refname_to_id("HEAD")?)
    }

    pub fn tree_of(&self, commit: Oid) -> Result<Oid> {
        Ok(self.objects.find_commit(commit)?.tree_id())
    }

    pub fn parent_of(&self, commit: Oid) -> Result<Oid> {
        Ok(self.objects.find_commit(commit)?.parent_id(0)?)
    }

    pub fn message_of(&self, commit: Oid) -> Result<Message> {
        let commit = self.objects.find_commit(commit)?;
        Ok(Message::of_commit(&String::from_utf8_lossy(commit.message_bytes())))
    }

    /// The line that leads from `base` to `head`, oldest first.
    pub fn commits_between(&self, base: Oid, mut head: Oid) -> Result<Vec<Oid>> {
        let mut commits = Vec::new();
        while head != base {
            ensure!(
                self.objects.find_commit(head)?.parent_count() == 1,
                "`{}` is a merge or a root, and a series is a line: run `git rebase {base}`",
                self.message_of(head)?.subject
            );
            commits.insert(0, head);
            head = self.parent_of(head)?;
        }
        Ok(commits)
    }

    pub fn tag(&self, name: &str, commit: Oid) -> Result<()> {
        Ok(self.objects.reference(&format!("refs/tags/{name}"), commit, true, "").map(drop)?)
    }

    /// A commit of the checkout as it is, staged or not. The index and the head stay as they are.
    pub fn snapshot(&self) -> Result<Oid> {
        let (folder, real) = (tempfile::tempdir()?, self.folder.join(apply::INDEX));
        let index = folder.path().join("index");
        fs_err::copy(&real, &index)?;
        // git trusts the size and time of a file only if the index is younger.
        std::fs::File::open(&index)?.set_modified(fs_err::metadata(real)?.modified()?)?;
        self.run(self.command_on(&index, ["add", "--all", "--sparse"]))?;
        self.commit_index(&index, self.head()?)
    }

    /// A diff in UTF-8 with LF line ends, whatever the files hold.
    pub fn diff_as_text(&self, from: Oid, to: Oid) -> Result<String> {
        let diff =
            ["diff-tree", "-p", "--binary", "--full-index", &from.to_string(), &to.to_string()];
        match String::from_utf8(self.git(&diff)?) {
            Ok(text) if !text.contains("\r\n") => Ok(text),
            _ => {
                let all_binary = Self::temporary()?;
                all_binary.borrow_objects(self)?;
                fs_err::write(all_binary.folder.join(".git/info/attributes"), "* -diff\n")?;
                Ok(String::from_utf8(all_binary.git(&diff)?)?)
            }
        }
    }

    /// The inverse of `diff_as_text`.
    pub fn apply(&self, parent: Oid, diff: &str) -> Result<Oid> {
        let folder = tempfile::tempdir()?;
        let index = folder.path().join("index");
        self.run(self.command_on(&index, ["read-tree", &parent.to_string()]))?;
        let apply = ["apply", "--cached", "--allow-empty", "--whitespace=nowarn"];
        self.run(self.command_on(&index, apply).stdin_bytes(diff))?;
        self.commit_index(&index, parent)
    }

    fn commit_index(&self, index: &Path, parent: Oid) -> Result<Oid> {
        let tree = String::from_utf8(self.run(self.command_on(index, ["write-tree"]))?)?;
        self.commit_tree(Some(parent), tree.trim().parse()?, "Work")
    }

    /// The files that differ between two commits.
    pub fn differences(&self, from: Oid, to: Oid) -> Result<Vec<PathBuf>> {
        self.list(&["diff-tree", "-r", "-z", "--name-only", &from.to_string(), &to.to_string()])
    }

    pub fn blob(&self, commit: Oid, path: &Path) -> Result<Option<Blob>> {
        let entry = match self.objects.find_commit(commit)?.tree()?.get_path(path) {
            Err(error) if error.code() == ErrorCode::NotFound => return Ok(None),
            entry => entry?,
        };
        let modes = [FileMode::Blob, FileMode::BlobExecutable, FileMode::Link];
        let Some(mode) = modes.into_iter().find(|mode| i32::from(*mode) == entry.filemode()) else {
            return Ok(None);
        };
        Ok(Some(Blob { bytes: self.objects.find_blob(entry.id())?.content().to_vec(), mode }))
    }

    /// Has no author or time of its own, so the same files always give the same commit.
    pub fn commit_tree(&self, parent: Option<Oid>, tree: Oid, message: &str) -> Result<Oid> {
        let signature = Signature::new(NAME, EMAIL, &Time::new(0, 0))?;
        let parent = parent.map(|parent| self.objects.find_commit(parent)).transpose()?;
        let (tree, parents) = (self.objects.find_tree(tree)?, Vec::from_iter(&parent));
        Ok(self.objects.commit(None, &signature, &signature, message, &tree, &parents)?)
    }

    /// A commit on `parent` with the very files of `commit`.
    pub fn commit_files_of(&self, commit: Oid, parent: Oid, message: &str) -> Result<Oid> {
        self.commit_tree(Some(parent), self.tree_of(commit)?, message)
    }

    pub fn commit(&self, parent: Option<Oid>, edits: &Edits, message: &str) -> Result<Oid> {
        let mut tree = match parent {
            Some(parent) => self.tree_of(parent)?,
            None => self.objects.treebuilder(None)?.write()?,
        };
        let (mut removals, mut additions) = (TreeUpdateBuilder::new(), TreeUpdateBuilder::new());
        for (path, blob) in edits {
            match blob {
                Some(blob) => additions.upsert(path, self.objects.blob(&blob.bytes)?, blob.mode),
                None => removals.remove(path),
            }?;
        }
        for mut update in [removals, additions] {
            tree = update.create_updated(&self.objects, &self.objects.find_tree(tree)?)?;
        }
        self.commit_tree(parent, tree, message)
    }
}

/// Splits what git prints with `-z`.
pub fn fields(output: &[u8]) -> impl Iterator<Item = PathBuf> {
    let fields = output.split(|byte| *byte == 0).filter(|field| !field.is_empty());
    fields.map(|field| OsStr::from_bytes(field).into())
}

/// One path a line, for a message.
pub fn indented(paths: impl IntoIterator<Item: AsRef<Path>>) -> String {
    paths.into_iter().map(|path| format!("\n  {}", path.as_ref().display())).collect()
}

/// Stores a commit's name as text.
pub mod oid_as_text {
    use git2::Oid;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(oid: &Oid, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(oid)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Oid, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
