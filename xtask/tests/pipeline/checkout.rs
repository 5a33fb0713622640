//! A checkout that pins the fake upstream, with a cache of its own.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use sha2::{Digest, Sha256};
use tempfile::TempDir;

pub const XTASK: &str = env!("CARGO_BIN_EXE_xtask");
pub const UPSTREAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fake-upstream");
pub const NO_COMMIT: &str = "0000000000000000000000000000000000000000";

pub struct Checkout {
    folder: TempDir,
    pub archive: Vec<u8>,
    pub env: Vec<(&'static str, String)>,
}

pub struct Outcome {
    succeeded: bool,
    output: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let done = command.output().unwrap();
        let output = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
        Self { succeeded: done.status.success(), output }
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert!(self.succeeded, "{}", self.output);
        self.output
    }

    #[track_caller]
    pub fn fails_with(self, parts: &[&str]) {
        assert!(!self.succeeded && !self.output.contains("panicked"), "{}", self.output);
        for part in parts {
            assert!(self.output.contains(part), "`{part}` is not in:\n{}", self.output);
        }
    }
}

/// A patch that turns `old` into `new`, in the middle line of `Core.txt`.
pub fn patch(old: &str, new: &str) -> String {
    let file = "llvm/lib/Core.txt";
    format!(
        "Subject: Edit\n\n--- a/{file}\n+++ b/{file}\n@@ -1,3 +1,3 @@\n one\n-{old}\n+{new}\n three\n"
    )
}

impl Checkout {
    pub fn new() -> Self {
        Self::with_sources(&[])
    }

    /// Upstream gets these files too. With `TINY`, each of their folders is a library.
    pub fn with_sources(files: &[(&str, &str)]) -> Self {
        let mut tar = tar::Builder::new(liblzma::write::XzEncoder::new(Vec::new(), 0));
        tar.append_dir_all("llvm-project", UPSTREAM).unwrap();
        for (name, text) in files {
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            header.set_mode(0o644);
            let path = format!("llvm-project/llvm/lib/More/{name}");
            tar.append_data(&mut header, path, text.as_bytes()).unwrap();
        }
        let checkout = Self {
            folder: TempDir::with_prefix("with space ").unwrap(),
            archive: tar.into_inner().unwrap().finish().unwrap(),
            env: Vec::new(),
        };
        checkout.pin_archive();
        checkout.write("patches/series", "edit.patch\n");
        checkout.write("patches/edit.patch", patch("two", "patched"));
        checkout
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs_err::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs_err::write(self.path(name), content).unwrap();
    }

    /// Pins `self.archive`, as a local file.
    pub fn pin_archive(&self) {
        self.write("source.tar.xz", &self.archive);
        self.pin_urls(&[&self.path("source.tar.xz").to_string_lossy()]);
    }

    pub fn pin_urls(&self, urls: &[&str]) {
        self.pin(urls, NO_COMMIT);
    }

    pub fn pin(&self, urls: &[&str], commit: &str) {
        let sha256 = hex::encode(Sha256::digest(&self.archive));
        let mut pin = format!("version = '22.1.8'\ncommit = '{commit}'\n");
        for url in urls {
            pin += &format!("[[sources]]\nurl = '{url}'\nsha256 = '{sha256}'\n");
        }
        self.write("patches/pin.toml", pin);
    }

    /// A further line with the same source, which shares every patch.
    pub fn add_line(&self, version: &str) {
        let folder = format!("patches/lines/{}", version.split('.').next().unwrap());
        for name in ["pin.toml", "series"] {
            let text = fs_err::read_to_string(self.path("patches").join(name)).unwrap();
            self.write(&format!("{folder}/{name}"), text.replace("22.1.8", version));
        }
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        self.run_in(self.folder.path(), args)
    }

    /// Runs in another checkout, with this one's cache.
    pub fn run_in(&self, root: &Path, args: &[&str]) -> Outcome {
        Outcome::of(self.command(XTASK).arg("--root").arg(root).args(args))
    }

    /// Any program, in this checkout's folder and environment.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        for proxy in ["all_proxy", "http_proxy", "https_proxy", "no_proxy"] {
            command.env_remove(proxy).env_remove(proxy.to_uppercase());
        }
        for name in ["CARGO_HTTP_CAINFO", "CARGO_HTTP_PROXY", "CURL_CA_BUNDLE"] {
            command.env_remove(name);
        }
        command
            .env("CARGO_NET_RETRY", "0")
            .current_dir(self.folder.path())
            // The tool would prefer it to a shadow.
            .env_remove("CARGO")
            .env("THROUGHLINE_CACHE", self.path("cache"))
            .env("COMPILE_LOG", self.path("compiled"))
            .envs(self.env.clone());
        command
    }

    /// Sets a variable for the runs that follow.
    pub fn set(&mut self, name: &'static str, value: impl AsRef<OsStr>) {
        self.env.push((name, value.as_ref().to_str().unwrap().to_owned()));
    }

    /// Runs `script` in a stage of the fake upstream: configure, compile, link or install.
    pub fn hook(&mut self, stage: &str, script: &str) {
        self.set("FAKE_HOOK", format!("if [ $1 = {stage} ]; then {script}; fi"));
    }

    /// Puts a shell script first on the PATH. In it, `$REAL` is the program that it hides.
    pub fn shadow(&mut self, program: &str, script: &str) {
        let real = which::which(program).unwrap_or_default();
        let text = format!("#!/bin/sh\nREAL='{}'\n{script}\n", real.display());
        // Another process writes it: a file that a forked thread holds open cannot be run.
        let file = self.path("shadows").join(program);
        duct::cmd!("install", "-Dm755", "/dev/stdin", file).stdin_bytes(text).run().unwrap();
        let path = std::env::var("PATH").unwrap();
        self.set("PATH", format!("{}:{path}", self.path("shadows").display()));
    }

    pub fn prefix(&self) -> PathBuf {
        self.run(&["prefix"]).ok().trim_end().into()
    }

    /// The names in a folder, which need not exist.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs_err::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|it| it.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Builds, and checks that the result is whole and has the patch.
    #[track_caller]
    pub fn builds_right(&self) -> String {
        let output = self.build().ok();
        assert_eq!(self.installed("Core.o"), "one\npatched\nthree\n");
        assert_eq!(self.installed("Lowering.o"), "lowering\n");
        output
    }

    pub fn build(&self) -> Outcome {
        self.run(&["build-llvm"])
    }

    pub fn installed(&self, name: &str) -> String {
        fs_err::read_to_string(self.prefix().join("lib").join(name)).unwrap()
    }

    /// The objects in an installed library.
    pub fn objects(&self, library: &str, flags: &[&str]) -> Vec<String> {
        self.run(&[&["build-llvm"], flags].concat()).ok();
        let prefix = self.run(&[&["prefix"], flags].concat()).ok();
        let archive = format!("{}/lib/lib{library}.a", prefix.trim_end());
        Outcome::of(self.command("ar").arg("t").arg(archive)).ok().lines().map(Into::into).collect()
    }

    /// A file of the patched tree, by its path from the checkout.
    pub fn in_tree(&self, name: &str) -> String {
        format!("cache/work/{}/src/{name}", self.names_in("cache/work")[0])
    }

    pub fn last_log(&self) -> String {
        let work = &self.names_in("cache/work")[0];
        fs_err::read_to_string(self.path(&format!("cache/logs/build-{work}.log"))).unwrap()
    }

    /// What was compiled since the last call.
    pub fn compiled(&self) -> Vec<String> {
        let log = fs_err::read_to_string(self.path("compiled")).unwrap_or_default();
        self.write("compiled", "");
        let mut objects: Vec<String> = log.lines().map(str::to_owned).collect();
        objects.sort();
        objects
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if is_so() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("this never happened: {what}");
}
