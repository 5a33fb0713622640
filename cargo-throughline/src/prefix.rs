//! Finds the fork, and checks that it can read what rustc writes.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::output_of;

const VARIABLE: &str = "THROUGHLINE_PREFIX";

fn is_install(prefix: &Path) -> bool {
    ["bin/opt", "bin/cargo-throughline"].iter().all(|file| prefix.join(file).exists())
}

/// The install that the variable names, or else that of this program, or else one on the `PATH`.
pub fn find() -> Result<PathBuf> {
    let advice = "run `cargo xtask build-llvm` in Throughline's checkout, and set \
                  THROUGHLINE_PREFIX to what `cargo xtask prefix` prints";
    if let Some(prefix) = std::env::var_os(VARIABLE).filter(|it| !it.is_empty()) {
        let name = prefix.display();
        ensure!(
            is_install(prefix.as_ref()),
            "{VARIABLE} is {name}, which is no install of Throughline that compiles Rust: {advice}"
        );
        return Ok(std::path::absolute(prefix)?);
    }
    let own = std::env::current_exe()?.parent().map(Path::to_owned);
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = own.into_iter().chain(std::env::split_paths(&path));
    let mut prefixes = folders.filter_map(|bin| bin.join("..").canonicalize().ok());
    prefixes.find(|it| is_install(it)).with_context(|| format!("found no Throughline: {advice}"))
}

/// What `rustc -vV` prints.
pub struct Rustc(String);

impl Rustc {
    pub fn ask(program: &Path) -> Result<Self> {
        Ok(Self(output_of(Command::new(program).arg("-vV"))?))
    }

    pub fn field(&self, name: &str) -> Result<&str> {
        let value = self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.with_context(|| format!("`rustc -vV` tells no {name}"))
    }

    /// LLVM reads the bitcode of its own major version and of earlier ones.
    pub fn check_against(&self, prefix: &Path) -> Result<()> {
        let ours = output_of(Command::new(prefix.join("bin/llvm-config")).arg("--version"))?;
        let (ours, theirs) = (ours.trim(), self.field("LLVM version")?);
        let major = |version: &str| {
            let number = version.split('.').next().and_then(|it| it.parse::<u32>().ok());
            number.with_context(|| format!("'{version}' is no version of LLVM"))
        };
        let (have, need) = (major(ours)?, major(theirs)?);
        ensure!(
            need <= have,
            "rustc {} writes bitcode of LLVM {theirs}, which Throughline's LLVM {ours} cannot \
             read\nChoose a toolchain whose `rustc -vV` shows LLVM {have} or less, as in `cargo \
             +TOOLCHAIN throughline`, or build Throughline with `--llvm {need}` if it has that \
             line.",
            self.field("release")?
        );
        Ok(())
    }
}
