//! The subcommand itself, which runs Cargo with this program in its other roles.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use serde::Deserialize;

use crate::options::Options;
use crate::prefix::{self, Rustc};
use crate::settings::{Plugin, Settings};
use crate::{LINKER, RUSTDOC, WRAPPER, hash, output_of, replace_by};

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn run(options: Options) -> Result<ExitCode> {
    let (prefix, config) = (prefix::find()?, cargo_config2::Config::load()?);
    let rustc = Rustc::ask(config.build.rustc.as_deref().unwrap_or("rustc".as_ref()))?;
    rustc.check_against(&prefix)?;
    let plugins = options.plugins.iter().cloned().map(Plugin::read).collect::<Result<_>>()?;

    // A folder of its own, since Cargo would take a plain build's files for fresh.
    let folder = target_folder(&options)?.join("throughline");
    let roles = link_roles(&folder)?;
    let mut cargo = cargo();
    cargo.arg(&options.command).arg("--target-dir").arg(&folder);
    // Not as variables, which a program that Cargo runs would inherit.
    for (key, variables, value) in [
        ("build-dir", &["CARGO_BUILD_BUILD_DIR"][..], folder.clone()),
        ("rustc-wrapper", &["RUSTC_WRAPPER", "CARGO_BUILD_RUSTC_WRAPPER"], roles.join(WRAPPER)),
        ("rustdoc", &["RUSTDOC", "CARGO_BUILD_RUSTDOC"], roles.join(RUSTDOC)),
    ] {
        cargo.arg(format!("--config=build.{key}={}", serde_json::to_string(&value)?));
        variables.iter().fold(&mut cargo, Command::env_remove);
    }
    // Only with a target does Cargo keep apart what it runs itself: build scripts and macros.
    if config.build.target.is_none() && options.cargo_flags(&["--target"]).is_empty() {
        cargo.args(["--target", rustc.field("host")?]);
    }

    let reasons = options.reasons.then(|| "-carry-reasons".to_owned());
    let install = hash(fs_err::read(prefix.join("share/throughline/manifest.json"))?);
    let settings = Settings {
        prefix,
        roles,
        lto_cache: folder.join("lto-cache").join(install),
        rustdoc: config.build.rustdoc.unwrap_or("rustdoc".into()),
        ids: options.ids,
        audit: options.audit,
        plugins,
        llvm_args: reasons.into_iter().chain(options.llvm_args).collect(),
    };
    settings.pass_to(&mut cargo)?;
    replace_by(cargo.args(options.for_cargo))
}

fn target_folder(options: &Options) -> Result<PathBuf> {
    #[derive(Deserialize)]
    struct Metadata {
        target_directory: PathBuf,
    }
    if let Some(folder) = &options.target_dir {
        return Ok(std::path::absolute(folder)?);
    }
    let mut metadata = cargo();
    metadata.args(["metadata", "--no-deps", "--format-version=1"]);
    let printed = output_of(metadata.args(options.cargo_flags(&["--manifest-path", "--config"])))?;
    Ok(serde_json::from_str::<Metadata>(&printed)?.target_directory)
}

/// Each copy of this program has a folder, so that no link ever changes under a running build.
fn link_roles(folder: &Path) -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    let roles = folder.join("roles").join(hash(program.as_os_str().as_encoded_bytes()));
    fs_err::create_dir_all(&roles)?;
    for name in [WRAPPER, LINKER, RUSTDOC] {
        match fs_err::os::unix::fs::symlink(&program, roles.join(name)) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
            _ => {}
        }
    }
    Ok(roles)
}
