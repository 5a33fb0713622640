//! What the subcommand tells the roles that Cargo runs.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::hash;
use crate::options::Audit;

const VARIABLE: &str = "THROUGHLINE_CARGO";

/// Holds a hash of all that decides the code. Each crate's dependency file names it, so that Cargo
/// compiles again when it changes.
pub const KEY_VARIABLE: &str = "THROUGHLINE_CARGO_KEY";

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub prefix: PathBuf,
    /// The folder of the links to this program.
    pub roles: PathBuf,
    /// Named by the install's manifest, since LLVM's keys know only its version.
    pub lto_cache: PathBuf,
    pub rustdoc: PathBuf,
    pub ids: bool,
    pub audit: Option<Audit>,
    pub plugins: Vec<Plugin>,
    /// For `opt` and for the link.
    pub llvm_args: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Plugin {
    pub path: PathBuf,
    /// One that has only machine passes or whole-program passes may lack the entry point.
    pub has_ir_passes: bool,
    hash: String,
}

impl Plugin {
    pub fn read(path: PathBuf) -> Result<Self> {
        const ENTRY_POINT: &[u8] = b"llvmGetPassPluginInfo\0";
        let bytes = fs_err::read(&path).context("cannot read a plugin")?;
        Ok(Self {
            path: std::path::absolute(path)?,
            has_ir_passes: bytes.windows(ENTRY_POINT.len()).any(|it| it == ENTRY_POINT),
            hash: hash(bytes),
        })
    }
}

impl Settings {
    pub fn inherit() -> Result<Self> {
        let text = std::env::var(VARIABLE).context("only `cargo throughline` runs this program")?;
        Ok(serde_json::from_str(&text)?)
    }

    pub fn pass_to(&self, cargo: &mut Command) -> Result<()> {
        let text = serde_json::to_string(self)?;
        cargo.env(KEY_VARIABLE, hash(&text)).env(VARIABLE, text);
        Ok(())
    }

    pub fn tool(&self, name: &str) -> Command {
        Command::new(self.prefix.join("bin").join(name))
    }

    /// The plugins come first, since they may define options.
    pub fn llvm_options(&self) -> Vec<String> {
        let plugins = self.plugins.iter().map(|it| format!("-load={}", it.path.display()));
        let audit = self.audit.map(|audit| match audit {
            Audit::Report => "-carry-audit".to_owned(),
            Audit::Strict => "-carry-audit=strict".to_owned(),
        });
        plugins.chain(audit).chain(self.llvm_args.iter().cloned()).collect()
    }

    pub fn plugins_with_ir_passes(&self) -> impl Iterator<Item = String> {
        let plugins = self.plugins.iter().filter(|it| it.has_ir_passes);
        plugins.map(|it| format!("--load-pass-plugin={}", it.path.display()))
    }
}
