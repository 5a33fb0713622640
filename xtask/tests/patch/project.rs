//! A checkout in awkward surroundings, so that every test has them: inside another repository, at
//! a path with spaces and accents, with `core.autocrlf` and with no git identity.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::checkout::{Checkout, Outcome, UPSTREAM};

pub const LIST: &str = "llvm/lib/List.txt";
pub const ADDED: &str = "llvm/lib/Added.txt";
pub const SERIES: &str = "# In order.\nfirst.patch\n\n# The last.\nsecond.patch # keep\n";

const GIT_CONFIG: &str = "[core]\nautocrlf = true\n[user]\nuseConfigOnly = true\n\
    [diff]\nnoprefix = true\ncontext = 1\n[status]\nshowUntrackedFiles = no\n";

/// `line 1` to `line 30`, but for `changes`.
pub fn list(changes: &[(usize, &str)]) -> String {
    let line = |number| match changes.iter().find(|(at, _)| *at == number) {
        Some((_, text)) => format!("{text}\n"),
        None => format!("line {number}\n"),
    };
    (1..=30).map(line).collect()
}

/// As an export writes it, a patch that turns line `at` of `LIST` from `old` into `new`.
pub fn patch(at: usize, old: &str, new: &str) -> String {
    let context = |from| (from..from + 3).map(|n| format!(" line {n}\n")).collect::<String>();
    let (start, before, after) = (at - 3, context(at - 3), context(at + 1));
    format!(
        "Subject: [List] Say {new}\n\nA reason.\n---\ndiff --git a/{LIST} b/{LIST}\n\
         --- a/{LIST}\n+++ b/{LIST}\n@@ -{start},7 +{start},7 @@ line {}\n\
         {before}-{old}\n+{new}\n{after}",
        start - 1
    )
}

pub const TREE: &str = "patches.edit/llvm-project";
pub const CORE: &str = "llvm/lib/Core.txt";

/// `LIST` in the release of `Project::with_two_conflicts`, but for `changes`.
pub fn new_list(changes: &[(usize, &str)]) -> String {
    list(&[changes, &[(5, "theirs 5"), (15, "theirs 15")]].concat())
}

pub struct Project {
    pub checkout: Checkout,
    pub root: PathBuf,
}

impl Project {
    pub fn new() -> Self {
        let mut checkout = Checkout::new();
        git2::Repository::init(checkout.path("")).unwrap();
        checkout.write("home/.gitconfig", GIT_CONFIG);
        for name in ["HOME", "XDG_CONFIG_HOME", "TMPDIR"] {
            checkout.env.push((name, checkout.path("home").display().to_string()));
        }
        // No machine has a compiler of each made-up release, and the fake upstream compiles nothing.
        checkout.shadow("clang++", r#"exec cc "$@""#);
        let project = Self { root: checkout.path("déjà vu"), checkout };
        project.release("19.1.7", &[(LIST, &list(&[]))]);
        project.write("patches/pin.toml", project.read("patches/pins/19.1.7.toml"));
        project.write("patches/series", SERIES);
        project.write("patches/first.patch", patch(5, "line 5", "first"));
        project.write("patches/second.patch", patch(15, "line 15", "second"));
        project.write(&format!("patches/overlay/{ADDED}"), "added\n");
        project
    }

    /// In 20.1.0, `first.patch` and `second.patch` conflict, and `core.patch` after them is clean.
    pub fn with_two_conflicts() -> (Self, Tree) {
        let project = Self::new();
        project.write("patches/series", format!("{SERIES}core.patch\n"));
        let core = crate::checkout::patch("two", "patched").replace("Edit\n", "Edit\n\nWhy.\n");
        project.write("patches/core.patch", core);
        project.release("20.1.0", &[(LIST, &new_list(&[]))]);
        let tree = project.tree(TREE);
        (project, tree)
    }

    /// The same, with the rebase past `first.patch` and stopped at `second.patch`.
    pub fn at_the_second_conflict() -> (Self, Tree) {
        let (project, tree) = Self::with_two_conflicts();
        project.run("rebase 20.1.0").fails_with(&["stopped at patches/first.patch, 2 of 4"]);
        tree.stage(LIST, new_list(&[(5, "first")]));
        project.run("rebase --continue").fails_with(&["stopped at patches/second.patch, 3 of 4"]);
        (project, tree)
    }

    /// Makes an archive of the fake upstream with `files`, pins it, and returns its checksum.
    pub fn release(&self, version: &str, files: &[(&str, &str)]) -> String {
        let mut tar = tar::Builder::new(liblzma::write::XzEncoder::new(Vec::new(), 0));
        tar.append_dir_all("llvm-project", UPSTREAM).unwrap();
        let always = [("llvm/test/a test.ll", "test\n"), ("flang/dos.txt", "dos\r\n")];
        for (path, text) in always.iter().chain(files) {
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            header.set_mode(0o644);
            tar.append_data(&mut header, format!("llvm-project/{path}"), text.as_bytes()).unwrap();
        }
        let archive = tar.into_inner().unwrap().finish().unwrap();
        let (name, sha256) = (format!("llvm-{version}.tar.xz"), Sha256::digest(&archive));
        self.checkout.write(&name, archive);
        let (url, commit) = (self.checkout.path(&name), "1".repeat(40));
        let source = format!("url = '{}'\nsha256 = '{sha256:x}'", url.display());
        let pin = format!("version = '{version}'\ncommit = '{commit}'\n[[sources]]\n{source}\n");
        self.write(&format!("patches/pins/{version}.toml"), pin);
        hex::encode(sha256)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        write(&self.root.join(name), content);
    }

    pub fn read(&self, name: &str) -> String {
        fs_err::read_to_string(self.root.join(name)).unwrap()
    }

    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let files = WalkDir::new(self.root.join(folder)).into_iter().flatten();
        let files = files.filter(|file| file.file_type().is_file()).map(|file| file.into_path());
        files.map(|file| (file.clone(), fs_err::read_to_string(file).unwrap())).collect()
    }

    pub fn files_but_the_rebase(&self) -> BTreeMap<PathBuf, String> {
        let mut files = self.files("patches");
        files.retain(|path, _| !path.starts_with(self.root.join("patches/rebasing")));
        files
    }

    /// Commits `folder` to a repository of its own, and clones that to `to`, with CRLF line ends.
    pub fn commit_and_clone(&self, folder: &str, to: &str) {
        let origin = self.tree(folder);
        origin.git(&["init"]);
        origin.git(&["add", "--all"]);
        origin.git(&[
            "-c",
            "user.name=A",
            "-c",
            "user.email=a@example.com",
            "commit",
            "-m",
            "Half",
        ]);
        origin.git(&["clone", ".", self.checkout.path(to).to_str().unwrap()]);
    }

    /// Any command of `cargo xtask`.
    pub fn xtask(&self, args: &[&str]) -> Outcome {
        self.checkout.run_in(&self.root, args)
    }

    /// `cargo xtask patch` with these words.
    pub fn run(&self, words: &str) -> Outcome {
        self.run_with(words, &[])
    }

    pub fn run_with(&self, words: &str, more: &[&str]) -> Outcome {
        let args = ["patch"].into_iter().chain(words.split(' ')).chain(more.iter().copied());
        self.xtask(&Vec::from_iter(args))
    }

    pub fn edit(&self) -> Tree {
        self.tree(self.run("edit").ok().lines().next().unwrap())
    }

    pub fn tree(&self, folder: &str) -> Tree {
        Tree { folder: self.root.join(folder), env: self.checkout.env.clone() }
    }
}

fn write(file: &Path, content: impl AsRef<[u8]>) {
    fs_err::create_dir_all(file.parent().unwrap()).unwrap();
    fs_err::write(file, content).unwrap();
}

/// A git tree, as its user works in it.
pub struct Tree {
    pub folder: PathBuf,
    env: Vec<(&'static str, String)>,
}

impl Tree {
    #[track_caller]
    pub fn git(&self, args: &[&str]) -> String {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_EDITOR", "true");
        let done =
            git.envs(self.env.clone()).current_dir(&self.folder).args(args).output().unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8(done.stdout).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs_err::read_to_string(self.folder.join(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        write(&self.folder.join(name), content);
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(&format!("{old}\n")), "{text}");
        self.write(name, text.replace(&format!("{old}\n"), &format!("{new}\n")));
    }

    pub fn stage(&self, name: &str, content: impl AsRef<[u8]>) {
        self.write(name, content);
        self.git(&["add", name]);
    }

    pub fn commit(&self, message: &str) {
        self.git(&["add", "--all", "--sparse"]);
        self.git(&["commit", "-m", message]);
    }

    pub fn amend(&self) {
        self.git(&["commit", "--all", "--amend", "--no-edit"]);
    }

    /// Of the layer's commits, the oldest first.
    pub fn subjects(&self) -> Vec<String> {
        let log = self.git(&["log", "--reverse", "--format=%s", "base.."]);
        log.lines().map(str::to_owned).collect()
    }
}
