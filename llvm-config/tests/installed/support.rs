use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;
use throughline_config::{Llvm, Search};

pub static ROOT: LazyLock<PathBuf> =
    LazyLock::new(|| Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned());

pub fn installed() -> &'static Llvm {
    static INSTALLED: LazyLock<Llvm> = LazyLock::new(|| {
        let ask = |_| output(cargo(&ROOT).args(["xtask", "prefix"])).trim_end().to_owned();
        let prefix = std::env::var("THROUGHLINE_PREFIX").unwrap_or_else(ask);
        let search = Search::with_variables([("THROUGHLINE_PREFIX", prefix)]);
        search.cargo_metadata(false).find().unwrap()
    });
    &INSTALLED
}

#[track_caller]
pub fn output(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert!(done.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

pub fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder);
    // Some dependencies watch these, and would be rebuilt for having seen this test's.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// With the cache out of reach. The objects are kept, so that only the first run is slow.
pub fn downstream_cargo(package: &Path, prefix: &Path) -> Command {
    let mut cargo = cargo(package);
    cargo.env("THROUGHLINE_PREFIX", prefix).env("THROUGHLINE_CACHE", package.join("no-cache"));
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("downstream"));
    cargo
}

/// The install as seen from a path with spaces.
pub struct Moved {
    pub folder: TempDir,
    pub prefix: PathBuf,
}

impl Moved {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("with spaces é ").tempdir().unwrap();
        let prefix = folder.path().canonicalize().unwrap().join("the fork");
        // llvm-config answers with its own real place, so it alone is copied.
        output(Command::new("cp").arg("-rs").args([installed().prefix(), &prefix]));
        let copy = prefix.join("bin/llvm-config");
        fs::remove_file(&copy).unwrap();
        output(Command::new("cp").args([installed().tool("llvm-config"), copy]));
        Self { folder, prefix }
    }

    /// A package of `inputs/downstream`, on the workspace's versions of its dependencies.
    pub fn downstream_package(&self) -> PathBuf {
        let package = self.folder.path().join("a package");
        let inputs = ROOT.join("llvm-config/tests/inputs/downstream");
        output(Command::new("cp").arg("-r").args([&inputs, &package]));
        symlink(ROOT.join("examples/first-tag/bump.ll"), package.join("bump.ll")).unwrap();
        fs::copy(ROOT.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
        let manifest = format!(
            r#"package = {{ name = "downstream", edition = "2024" }}
            bin = [{{ name = "downstream", path = "main.rs" }}]
            build-dependencies.throughline-config.path = {:?}
            profile.dev.debug = false
            workspace = {{}}"#,
            env!("CARGO_MANIFEST_DIR")
        );
        fs::write(package.join("Cargo.toml"), manifest).unwrap();
        package
    }
}
