//! `cargo xtask bench whole-build`: what IDs and reasons cost a real build, beside line tables.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::corpus::{ZSTD, ZSTD_FOLDER};
use super::table::{Reading, Row, Unit};
use super::{counts, in_parallel, jobs};
use crate::pipeline::{self, BuildFlags};

const BUILDS: [(&str, &str); 2] =
    [("lines", "-gline-tables-only"), ("tags", "-mllvm -assign-ids -mllvm -carry-reasons")];

pub fn rows(root: &Path, flags: &BuildFlags, scratch: &Path) -> Result<Vec<Row>> {
    counts::require_valgrind()?;
    let mut flags = flags.clone();
    flags.config.profile.get_or_insert("toolchain".to_owned());
    let (_, install) = pipeline::build(root, &flags)?;
    ZSTD.unpack(flags.fetch.offline, scratch)?;

    eprintln!("{:>12} two builds of zstd", "Counting");
    let count = |(name, compiler_flags): &(&str, &str)| {
        let (source, out) = (scratch.join(ZSTD_FOLDER).join("build/cmake"), scratch.join(name));
        let choices = ["-DZSTD_BUILD_SHARED=OFF", "-DZSTD_LEGACY_SUPPORT=OFF"];
        let shell = Shell::new()?;
        cmd!(shell, "cmake -G Ninja -S {source} -B {out} {choices...}")
            .env("CC", install.tool("throughline-cc"))
            .env("CFLAGS", compiler_flags)
            .quiet()
            .ignore_stdout()
            .run()?;
        counts::instructions(Command::new("ninja").args(["-j1", "-C"]).arg(out).arg("zstd"))
    };
    let counts: Vec<f64> =
        in_parallel(&BUILDS, jobs(&flags), count).into_iter().collect::<Result<_>>()?;
    let compiler = if install.tool("clang").exists() { "our clang" } else { "the wrapper" };
    let case = format!("zstd by {compiler}, IDs and reasons beside line tables");
    let row = Row::beside(case, Unit::Instructions, Reading::PercentMore, counts[0], counts[1]);
    Ok(vec![row.with_goal(0.0)])
}
