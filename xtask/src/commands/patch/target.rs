//! The pin of the LLVM that a rebase goes to. Like any pin, it has a checksum.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::fork::Fork;
use crate::request::pin::{PIN, Pin};
use crate::support::{cache, text};

/// A pin must name a commit, and no repository has this one.
const NO_COMMIT: &str = "0000000000000000000000000000000000000000";

#[derive(clap::Args)]
pub struct TargetFlags {
    /// The checksum of VERSION's archive [default: from pins/VERSION.toml in a layer]
    #[arg(long, value_name = "HEX", requires = "version")]
    sha256: Option<String>,
    /// Where that archive is [default: the pin's first URL, with VERSION in it]
    #[arg(long, value_name = "FILE|URL", requires = "sha256")]
    archive: Option<String>,
    /// VERSION's commit, for those who build from a git repository
    #[arg(long, value_name = "HASH", requires = "sha256")]
    commit: Option<String>,
}

pub struct Target {
    pub pin: Pin,
    /// For `pin.toml`.
    pub text: String,
}

impl Target {
    pub fn new(fork: &Fork, version: &str, flags: &TargetFlags) -> Result<Self> {
        ensure!(
            version.split('.').all(|part| part.parse::<u32>().is_ok()),
            "the version `{version}` is not of the form 22.1.8"
        );
        let text = match &flags.sha256 {
            Some(sha256) => pin_text(&fork.pin, version, sha256, flags)?,
            None => {
                let name = format!("pins/{version}.toml");
                let mut files = fork.layers.iter().rev().map(|layer| layer.home.join(&name));
                text::read(&files.find(|file| file.exists()).with_context(|| {
                    format!(
                        "no checksum is known for LLVM {version}: pass --sha256, and --archive \
                         unless it is upstream's release, or write {}",
                        fork.layer().shown(&fork.layer().home.join(&name))
                    )
                })?)?
            }
        };
        let scratch = tempfile::tempdir()?;
        let file = scratch.path().join(PIN);
        cache::write_if_changed(&file, text.as_bytes())?;
        let pin = Pin::read(&file).with_context(|| format!("the pin of {version}"))?;
        ensure!(pin.version == version, "pins/{version}.toml is for LLVM {}", pin.version);
        Ok(Self { pin, text })
    }
}

fn pin_text(old: &Pin, version: &str, sha256: &str, flags: &TargetFlags) -> Result<String> {
    let url = match &flags.archive {
        Some(file) if Path::new(file).exists() => fs_err::canonicalize(file)?.display().to_string(),
        Some(url) => url.clone(),
        None => {
            let first = old.sources.first().context("the pin has no URL: pass --archive")?;
            first.url.replace(&old.version, version)
        }
    };
    let [commit, url, sha256] =
        [flags.commit.as_deref().unwrap_or(NO_COMMIT), &url, sha256].map(toml::Value::from);
    Ok(format!(
        "version = \"{version}\"\ncommit = {commit}\n\n[[sources]]\nurl = {url}\nsha256 = {sha256}\n"
    ))
}
