//! The prefix's programs in Rust, which Cargo builds once for each state of their source.
//!
//! They are built from a copy in the cache, as a workspace of their own. So the checkout may be
//! read-only or absent, and its path is not in them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::host::environment;
use crate::install::licenses;
use crate::request::series::Files;
use crate::support::cache::{self, Cache};
use crate::support::report::Log;
use crate::support::text;

/// Each is the name of a folder, of its package and of its program.
pub const PROGRAMS: [&str; 2] = ["llvm-tags", "cargo-throughline"];

#[derive(Serialize)]
pub struct Reader {
    /// The workspace, by paths from its root.
    files: Files,
    /// The part of the lock file that matters, with checksums by name and version.
    locked: BTreeMap<String, Option<String>>,
    #[serde(skip)]
    lock_file: String,
    #[serde(skip)]
    programs: Vec<&'static str>,
}

/// A folder laid out as a prefix, and the list of crates beside it.
pub struct BuiltReader {
    folder: PathBuf,
}

#[derive(Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crate {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub sha256: Option<String>,
    /// The programs that name this one as a dependency, and the crates, each as `name version`.
    #[serde(default)]
    pub dependents: BTreeSet<String>,
}

#[derive(Deserialize)]
struct Packages<T> {
    package: T,
}

#[derive(Deserialize)]
struct Locked {
    name: String,
    version: String,
    checksum: Option<String>,
    #[serde(default)]
    dependencies: Vec<String>,
}

/// A line of Cargo's JSON output, for a crate that it compiled.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    executable: Option<PathBuf>,
}

impl Reader {
    /// A checkout that holds only patches has none.
    pub fn load(root: &Path) -> Result<Option<Self>> {
        let programs = Vec::from_iter(PROGRAMS.into_iter().filter(|it| root.join(it).exists()));
        if programs.is_empty() {
            return Ok(None);
        }
        let mut files = Files::new();
        for folder in programs.iter().map(Path::new) {
            let (sources, manifest) = (folder.join("src"), folder.join("Cargo.toml"));
            let tree = text::read_tree(&root.join(&sources))?;
            files.extend(tree.into_iter().map(|(it, text)| (sources.join(it), text)));
            let mut package: toml::Table = text::read_toml(&root.join(&manifest))?;
            let for_tests = ["dev-dependencies", "test", "bench", "example"];
            package.retain(|table, _| !for_tests.contains(&table));
            files.insert(manifest, package.to_string());
        }

        let mut workspace: toml::Table = text::read_toml(&root.join("Cargo.toml"))?;
        if let Some(toml::Value::Table(table)) = workspace.get_mut("workspace") {
            table.retain(|key, _| !["exclude", "default-members"].contains(&key));
            table.insert("members".to_owned(), programs.clone().into());
        }
        if let Some(toml::Value::Table(profiles)) = workspace.get_mut("profile") {
            profiles.retain(|name, _| name == "release");
        }
        files.insert("Cargo.toml".into(), workspace.to_string());

        let lock_file = root.join("Cargo.lock");
        let lock: Packages<Vec<Locked>> = text::read_toml(&lock_file)?;
        let locked = needed(&lock.package, &programs);
        Ok(Some(Self { files, locked, lock_file: text::read(&lock_file)?, programs }))
    }

    pub fn folder(&self, cache: &Cache) -> PathBuf {
        cache.root.join("readers").join(cache::key(self))
    }

    pub fn build(&self, cache: &Cache, offline: bool, log: &Log) -> Result<BuiltReader> {
        let folder = self.folder(cache);
        let _lock = cache.lock_for_tools("readers")?;
        if !folder.exists() {
            log.stage("Building", self.programs.join(" and "));
            let workspace = cache.folder("readers/workspace")?;
            self.write_workspace(&workspace)?;
            let artifacts = run_cargo(&workspace, offline, log)?;
            // By now it lacks what only tests need.
            let lock: Packages<Vec<Locked>> = text::read_toml(&workspace.join("Cargo.lock"))?;
            cache::publish(&folder, |scratch| self.collect(&artifacts, &lock.package, scratch))?;
        }
        Ok(BuiltReader { folder })
    }

    fn write_workspace(&self, workspace: &Path) -> Result<()> {
        PROGRAMS.iter().try_for_each(|name| cache::remove(&workspace.join(name)))?;
        for (path, text) in &self.files {
            cache::write_if_changed(&workspace.join(path), text.as_bytes())?;
        }
        // Cargo drops what the other members needed, and keeps the rest as it is locked.
        Ok(fs_err::write(workspace.join("Cargo.lock"), &self.lock_file)?)
    }

    fn collect(&self, artifacts: &[Artifact], lock: &[Locked], folder: &Path) -> Result<PathBuf> {
        let prefix = folder.join("prefix");
        fs_err::create_dir_all(prefix.join("bin"))?;
        for name in &self.programs {
            let mut made = artifacts.iter().filter_map(|it| it.executable.as_ref());
            let program = made.find(|it| it.ends_with(name));
            let program = program.with_context(|| format!("Cargo made no {name}"))?;
            fs_err::copy(program, prefix.join("bin").join(name))?;
        }

        let mut crates = BTreeSet::new();
        for Artifact { manifest_path, .. } in artifacts {
            let Packages::<toml::Table> { package } = text::read_toml(manifest_path)?;
            let field = |key: &str| Some(package.get(key)?.as_str()?.to_owned());
            let (name, version) =
                (field("name").unwrap_or_default(), field("version").unwrap_or_default());
            if !PROGRAMS.contains(&name.as_str()) {
                let texts = licenses::folder_of(&prefix).join(format!("crates/{name}-{version}"));
                licenses::copy(&manifest_path.with_file_name(""), &texts)?;
                let sha256 = self.locked.get(&format!("{name} {version}")).cloned().flatten();
                let is_this = |dependency: &String| means(dependency, &name, &version);
                let dependents = lock.iter().filter(|it| it.dependencies.iter().any(is_this));
                let dependents = dependents.map(|it| match &*it.name {
                    program if PROGRAMS.contains(&program) => program.to_owned(),
                    other => format!("{other} {}", it.version),
                });
                let (dependents, license) = (dependents.collect(), field("license"));
                crates.insert(Crate { name, version, license, sha256, dependents });
            }
        }
        fs_err::write(folder.join("crates.json"), serde_json::to_vec(&crates)?)?;
        Ok(folder.to_owned())
    }
}

impl BuiltReader {
    pub fn install(&self, prefix: &Path) -> Result<Vec<Crate>> {
        let built = self.folder.join("prefix");
        for entry in WalkDir::new(&built) {
            let entry = entry?;
            let target = prefix.join(entry.path().strip_prefix(&built)?);
            match entry.file_type().is_dir() {
                true => fs_err::create_dir_all(target)?,
                false => drop(fs_err::copy(entry.path(), target)?),
            }
        }
        Ok(serde_json::from_slice(&fs_err::read(self.folder.join("crates.json"))?)?)
    }
}

/// The lock file adds a version only where the name alone would be ambiguous.
fn means(dependency: &str, name: &str, version: &str) -> bool {
    let mut words = dependency.split(' ');
    words.next() == Some(name) && words.next().is_none_or(|word| word == version)
}

/// The packages that `programs` reach.
fn needed(packages: &[Locked], programs: &[&str]) -> BTreeMap<String, Option<String>> {
    let (mut found, mut wanted) = (BTreeMap::new(), programs.to_vec());
    while let Some(dependency) = wanted.pop() {
        let is_meant = |it: &&Locked| means(dependency, &it.name, &it.version);
        for Locked { name, version, checksum, dependencies } in packages.iter().filter(is_meant) {
            if found.insert(format!("{name} {version}"), checksum.clone()).is_none() {
                wanted.extend(dependencies.iter().map(String::as_str));
            }
        }
    }
    found
}

pub fn cargo_home() -> Option<PathBuf> {
    std::env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(dirs::home_dir().map(|it| it.join(".cargo")))
}

fn run_cargo(workspace: &Path, offline: bool, log: &Log) -> Result<Vec<Artifact>> {
    // Panic messages name the sources of other crates, and of `std` if rustup has those.
    let rustup = std::env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let rustup = rustup.or(dirs::home_dir().map(|home| home.join(".rustup")));
    let folders = [(rustup, "rustup"), (cargo_home(), "cargo"), (Some(workspace.into()), ".")];
    let remap = |(folder, name): (Option<PathBuf>, &str)| {
        Some(format!("--remap-path-prefix={}={name}", folder?.display()))
    };
    let flags: Vec<String> = folders.into_iter().filter_map(remap).collect();

    let mut args = vec!["build", "--release", "--message-format=json-render-diagnostics"];
    args.extend(["--target-dir", "target"].into_iter().chain(offline.then_some("--offline")));
    let messages = workspace.join("messages.json");
    let cargo = environment::cargo(args)
        .dir(workspace)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .stdout_path(&messages);
    let is_stray = |name: &str| name.starts_with("CARGO_PROFILE_") || name == "CARGO_INCREMENTAL";
    log.run("Cargo", &environment::without(cargo, is_stray))?;
    Ok(text::read(&messages)?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}
