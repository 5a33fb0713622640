//! A checkout that pins the fake upstream, with a cache of its own.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use sha2::{Digest, Sha256};
use tempfile::TempDir;

pub const UPSTREAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fake-upstream");
const NO_COMMIT: &str = "0000000000000000000000000000000000000000";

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
        let mut tar = tar::Builder::new(liblzma::write::XzEncoder::new(Vec::new(), 0));
        tar.append_dir_all("llvm-project", UPSTREAM).unwrap();
        let checkout = Self {
            folder: TempDir::with_prefix("with space ").unwrap(),
            archive: tar.into_inner().unwrap().finish().unwrap(),
            env: Vec::new(),
        };
        checkout.write("source.tar.xz", &checkout.archive);
        checkout.pin(&[&checkout.path("source.tar.xz").to_string_lossy()], NO_COMMIT);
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

    pub fn pin_urls(&self, urls: &[&str]) {
        self.pin(urls, NO_COMMIT);
    }

    pub fn pin(&self, urls: &[&str], commit: &str) {
        let sha256 = hex::encode(Sha256::digest(&self.archive));
        let mut pin = format!("version = '19.1.7'\ncommit = '{commit}'\n");
        for url in urls {
            pin += &format!("[[sources]]\nurl = '{url}'\nsha256 = '{sha256}'\n");
        }
        self.write("patches/pin.toml", pin);
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        self.run_in(self.folder.path(), args)
    }

    /// Runs in another checkout, with this one's cache.
    pub fn run_in(&self, root: &Path, args: &[&str]) -> Outcome {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        for proxy in ["all_proxy", "http_proxy", "https_proxy", "no_proxy"] {
            xtask.env_remove(proxy).env_remove(proxy.to_uppercase());
        }
        xtask
            .env("THROUGHLINE_CACHE", self.path("cache"))
            .env("COMPILE_LOG", self.path("compiled"));
        let done =
            xtask.envs(self.env.clone()).arg("--root").arg(root).args(args).output().unwrap();
        let output = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        Outcome { succeeded: done.status.success(), output }
    }

    pub fn build(&self) -> Outcome {
        self.run(&["build-llvm"])
    }

    pub fn installed(&self, name: &str) -> String {
        let prefix = self.run(&["prefix"]).ok();
        fs_err::read_to_string(Path::new(prefix.trim_end()).join("lib").join(name)).unwrap()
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

/// Answers every GET with `status` and `body`, as a server or as a proxy. Returns its URL.
pub fn serve(status: &'static str, body: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let mut stream = &stream.unwrap();
            let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
            while let Some(request) = lines.next() {
                lines.find(String::is_empty);
                if request.starts_with("CONNECT") {
                    stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
                    continue;
                }
                let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", body.len());
                stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
                break;
            }
        }
    });
    url
}
