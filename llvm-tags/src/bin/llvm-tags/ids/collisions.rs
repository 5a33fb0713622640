//! `collisions`, and the warning that the other commands give.

use std::io::Write;

use anyhow::{Result, ensure};
use llvm_tags::TagFile;

const REMEDY: &str = "give each of their modules a name of its own with -assign-ids-module=NAME";

pub fn warn(file: &TagFile) -> Result<()> {
    if let Some([one, other]) = file.id_collisions()?.first() {
        eprintln!(
            "warning: IDs collide: {one} and {other} have the same; {REMEDY}. \
             `llvm-tags collisions` lists all"
        );
    }
    Ok(())
}

pub fn run(file: &TagFile, out: &mut impl Write) -> Result<()> {
    super::require_ids(file)?;
    let collisions = file.id_collisions()?;
    for [one, other] in &collisions {
        writeln!(out, "{}: {one} and {other}", other.first)?;
    }
    if collisions.is_empty() {
        writeln!(out, "no collision among the IDs of {} functions", file.id_ranges()?.len())?;
    }
    out.flush()?;
    ensure!(collisions.is_empty(), "IDs collide: {REMEDY}");
    Ok(())
}
