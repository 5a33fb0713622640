//! The builds that start from something built, timed as the commands that a user types.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::table::{Row, Unit};
use super::usage::{seconds, xtask};
use crate::fetch::Source;
use crate::host::Host;
use crate::pipeline::Plan;
use crate::support::{cache, text};

/// The patched file that takes longest to compile, and a test of it.
const PATCHED_FILE: &str = "llvm/lib/CodeGen/SelectionDAG/DAGCombiner.cpp";
const ITS_TEST: &str = "dag/combine-memory.ll";
const OVERLAY_FILE: &str = "llvm/lib/Throughline/Core/Propagation/Machine/MachineTagHeirs.cpp";
const REPEATS: usize = 5;

/// A layer on top of the checkout's own, so that an edit changes no file of the user's.
struct Edits {
    folder: PathBuf,
    config: String,
    series: String,
}

impl Edits {
    fn new(root: &Path, plan: &Plan, folder: PathBuf) -> Result<Self> {
        let own = root.join("throughline.toml");
        let mut table: toml::Table =
            if own.exists() { text::read_toml(&own)? } else { toml::Table::new() };
        let layers = Vec::from_iter(plan.config.layers.iter().chain([&folder]));
        table.insert("layers".to_owned(), toml::Value::try_from(layers)?);
        fs_err::create_dir(&folder)?;
        let config = folder.join("throughline.toml");
        fs_err::write(&config, table.to_string())?;
        Ok(Self { folder, config: format!("--config={}", config.display()), series: String::new() })
    }

    /// Adds a line after the first of `file`, which is at that path under `origin`.
    fn edit(&mut self, origin: &Path, file: &str) -> Result<()> {
        let old = text::read(&origin.join(file))?;
        let [first, second] = [0, 1].map(|at| old.lines().nth(at).unwrap_or_default());
        let name = format!("{}.patch", self.series.lines().count());
        // With the folder's random name, no earlier run has built this.
        let mark = cache::key(&self.folder.join(&name));
        let diff = format!(
            "--- a/{file}\n+++ b/{file}\n@@ -1,2 +1,3 @@\n {first}\n+// {mark}\n {second}\n"
        );
        fs_err::write(self.folder.join(&name), format!("Subject: Edit\n\n{diff}"))?;
        self.series += &format!("{name}\n");
        Ok(fs_err::write(self.folder.join("series"), &self.series)?)
    }
}

pub fn rows(root: &Path, plan: &Plan, source: &Source, scratch: &Path) -> Result<Vec<Row>> {
    let timed =
        |case: &str, command| anyhow::Ok(Row::alone(case, Unit::Seconds, seconds(case, command)?));
    let overlay = root.join("patches/overlay");
    let mut edits = Edits::new(root, plan, scratch.join("edits"))?;
    let config = edits.config.clone();
    let test = || xtask(root, plan, &["test", &config, ITS_TEST]);

    edits.edit(&overlay, "llvm/lib/Throughline/Core/Storage/TagIndex.cpp")?;
    seconds("a first edit, which brings the objects up to date", test())?;
    edits.edit(&source.root, PATCHED_FILE)?;
    let mut rows =
        vec![timed("edit of a patched file, to its lit result", test())?.with_goal(45.0)];
    edits.edit(&overlay, OVERLAY_FILE)?;
    rows.push(timed("edit of an overlay file, to a lit result", test())?);
    let log = text::read(&plan.build_log(&Host::find(&plan.pin, &plan.config)?)?)?;
    let is_upstream =
        |line: &&str| line.contains("Building CXX object") && !line.contains("/Throughline/");
    let recompiled = log.lines().filter(is_upstream).count() as f64;
    rows.push(
        Row::alone("upstream files that it recompiles", Unit::Files, recompiled).with_goal(0.0),
    );

    let build = || xtask(root, plan, &["build-llvm"]);
    rows.push(timed("back to a patch set built before", build())?.with_goal(20.0));
    let repeats: Result<Vec<f64>> = (0..REPEATS).map(|_| seconds("a repeat", build())).collect();
    let least = repeats?.into_iter().fold(f64::MAX, f64::min);
    rows.push(Row::alone("nothing changed", Unit::Seconds, least).with_goal(0.5));

    let second = copy_checkout(root, scratch)?;
    let in_second = || xtask(&second, plan, &["build-llvm"]).env_remove("CARGO_TARGET_DIR");
    let same_tool = xtask(root, plan, &["--root", &second.to_string_lossy(), "build-llvm"]);
    rows.push(timed("a second checkout", same_tool)?.with_goal(20.0));
    rows.push(timed("a second checkout, with Cargo's first build of xtask", in_second())?);

    let server = Server::start(root, plan, &scratch.join("dist"))?;
    let prebuilt = xtask(root, plan, &["build-llvm", "--prebuilt", &server.url])
        .env("THROUGHLINE_CACHE", scratch.join("empty cache"))
        .env("NO_PROXY", "127.0.0.1")
        .env("no_proxy", "127.0.0.1");
    rows.push(timed("from a prebuilt archive on loopback, empty cache", prebuilt)?.with_goal(45.0));
    Ok(rows)
}

/// With what is not committed, so that it asks for the same install.
fn copy_checkout(root: &Path, scratch: &Path) -> Result<PathBuf> {
    let (shell, copy) = (Shell::new()?, scratch.join("checkout"));
    shell.change_dir(root);
    fs_err::create_dir(&copy)?;
    let listing = cmd!(shell, "git ls-files -z --cached --others --exclude-standard").read()?;
    let files = listing.split_terminator('\0').filter(|file| root.join(file).exists());
    cmd!(shell, "cp --parents --no-dereference {files...} {copy}").quiet().run()?;
    Ok(copy)
}

/// Serves what `cargo xtask dist` writes.
struct Server {
    process: duct::ReaderHandle,
    url: String,
}

impl Server {
    fn start(root: &Path, plan: &Plan, folder: &Path) -> Result<Self> {
        seconds("dist", xtask(root, plan, &["dist", "--out", &folder.to_string_lossy()]))?;
        let python = duct::cmd!("python3", "-u", "-m", "http.server", "--bind=127.0.0.1", "0");
        let process = python.dir(folder).stderr_null().reader()?;
        let mut greeting = String::new();
        BufReader::new(&process).read_line(&mut greeting)?;
        let url = greeting.split(['(', ')']).nth(1).context("Python's web server did not start")?;
        Ok(Self { url: url.to_owned(), process })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
    }
}
