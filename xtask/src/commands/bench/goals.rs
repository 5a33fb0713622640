//! `cargo xtask bench`: every figure that has a goal, as a table and as JSON.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::cold::{self, ColdBuilds};
use super::table::{self, Row};
use super::{overhead, rebuilds, whole_build};
use crate::host;
use crate::pipeline::{self, BuildFlags, Plan};
use crate::request::carried;
use crate::request::config::Config;
use crate::support::cache;

#[derive(clap::Args)]
pub struct GoalFlags {
    /// Time whole cold builds, which takes hours, and not a sample of the libraries
    #[arg(long)]
    full: bool,
    /// Where to write the rows
    #[arg(long, value_name = "FILE", default_value = "target/bench.json")]
    json: PathBuf,
    #[command(flatten)]
    build: BuildFlags,
}

/// Measures in the empty folder that it is given.
pub type Rows = fn(&Path, &GoalFlags, &Path) -> Result<Vec<Row>>;

pub fn run(root: &Path, flags: &GoalFlags, parts: &[Rows]) -> Result<()> {
    let mut rows = Vec::new();
    let write = |rows: &[Row]| {
        let report = serde_json::json!({ "cores": host::cores(), "rows": rows });
        cache::write_if_changed(&flags.json, format!("{report:#}\n").as_bytes())
    };
    // Before each part too, so that a bad path or a late failure does not cost hours.
    for part in parts {
        write(&rows)?;
        rows.extend(part(root, flags, tempfile::tempdir()?.path())?);
    }
    print!("{}", table::text(&rows));
    write(&rows)
}

pub fn compiler_rows(root: &Path, flags: &GoalFlags, scratch: &Path) -> Result<Vec<Row>> {
    overhead::rows(root, &flags.build, scratch)
}

pub fn whole_build_rows(root: &Path, flags: &GoalFlags, scratch: &Path) -> Result<Vec<Row>> {
    whole_build::rows(root, &flags.build, scratch)
}

pub fn rebuild_rows(root: &Path, flags: &GoalFlags, scratch: &Path) -> Result<Vec<Row>> {
    let flags = as_typed(root, &flags.build)?;
    let (plan, _) = pipeline::build(root, &flags)?;
    rebuilds::rows(root, &plan, &plan.source(&flags.fetch)?, scratch)
}

pub fn cold_rows(root: &Path, asked: &GoalFlags, scratch: &Path) -> Result<Vec<Row>> {
    let profiles = cold::profiles(asked.build.config.profile.as_deref())?;
    let flags = &as_typed(root, &asked.build)?;
    let plan = &Plan::new(root, &flags.config)?;
    let source = &plan.source(&flags.fetch)?;
    let cold = ColdBuilds { root, flags, plan, source, scratch, profiles };
    if asked.full { cold.in_full() } else { cold.on_a_sample() }
}

/// Builds are timed as `cargo xtask` with no flag but the line, so in the checkout's default configuration.
fn as_typed(root: &Path, flags: &BuildFlags) -> Result<BuildFlags> {
    ensure!(
        !carried::is_at(root),
        "builds are timed in a checkout: pass --root, or run `bench compiler`"
    );
    let mut default = flags.clone();
    default.config = Default::default();
    default.config.llvm =
        Some(Config::load(root, &flags.config)?.line.pin(root)?.major().to_string());
    Ok(default)
}
