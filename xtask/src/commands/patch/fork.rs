//! What every patch command starts from: the pin, the layers, and the one to work on.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::history::{self, Base};
use super::repo::Repo;
use super::upstream;
use crate::fetch::{self, FetchFlags, Source};
use crate::request::config::{Config, ConfigFlags};
use crate::request::line::Line;
use crate::request::pin::Pin;
use crate::request::series::Layer;
use crate::support::cache::{self, Cache};
use crate::support::report::Log;

#[derive(clap::Args)]
pub struct ForkFlags {
    /// The folder of the layer to work on [default: the configuration's last, or else patches/]
    #[arg(long, value_name = "DIR")]
    layer: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    fetch: FetchFlags,
}

pub struct Fork<'a> {
    pub pin: Pin,
    pub config: Config,
    /// Ours first, and the one to work on last.
    pub layers: Vec<Layer>,
    cache: Cache,
    flags: &'a ForkFlags,
}

impl<'a> Fork<'a> {
    pub fn load(root: &Path, flags: &'a ForkFlags) -> Result<Self> {
        Self::with_config(root, Config::load(root, &flags.config)?, flags)
    }

    pub fn on_line(self, root: &Path, line: Line) -> Result<Self> {
        Self::with_config(root, Config { line, ..self.config }, self.flags)
    }

    fn with_config(root: &Path, config: Config, flags: &'a ForkFlags) -> Result<Self> {
        let mut layers = Layer::read_all(root, config.line, &config.layers)?;
        if let Some(chosen) = &flags.layer {
            let place = fs_err::canonicalize(chosen)?;
            let is_chosen = |layer: &Layer| {
                [&layer.folder, &layer.home]
                    .iter()
                    .any(|it| it.canonicalize().is_ok_and(|p| p == place))
            };
            let index = layers.iter().position(is_chosen).with_context(|| {
                format!("{} is not among the `layers` of the configuration", chosen.display())
            })?;
            layers.truncate(index + 1);
        }
        Ok(Self { pin: config.line.pin(root)?, config, layers, cache: Cache::locate()?, flags })
    }

    pub fn layer(&self) -> &Layer {
        &self.layers[self.below().len()]
    }

    pub fn below(&self) -> &[Layer] {
        &self.layers[..self.layers.len() - 1]
    }

    /// The layers that the user answers for: the chosen one, or each of the vendor's, or ours.
    pub fn own_layers(&self) -> std::ops::Range<usize> {
        let last = self.below().len();
        (if self.flags.layer.is_some() { last } else { last.min(1) })..last + 1
    }

    /// Keeps other patch commands off the layer and its tree.
    pub fn lock_for_writing(&self) -> Result<File> {
        let folder = fs_err::canonicalize(&self.layer().home)?;
        ensure!(
            !self.cache.root.canonicalize().is_ok_and(|cache| folder.starts_with(cache)),
            "these patches are the tool's read-only copy: name a folder of your own in \
             `layers` of throughline.toml, or pass --root with a checkout"
        );
        self.cache.lock(&format!("patch-{}", cache::key(&folder.to_string_lossy())))
    }

    pub fn source(&self, pin: &Pin) -> Result<Source> {
        let log = Log::create(&self.cache.folder("logs")?.join("fetch.log"))?;
        fetch::source(pin, &self.cache, &self.flags.fetch, &log)
    }

    /// All of the LLVM that `pin` names, with the layers `below` on it.
    pub fn base_on(&self, repo: &Repo, pin: &Pin, below: &[Layer]) -> Result<Base> {
        let pack = upstream::Pack::of(pin, &self.cache, || self.source(pin))?;
        history::stack(repo, pack.add_to(repo)?, below)
    }

    /// For a layer that does not apply.
    pub fn hint_at_rebase(&self, error: Error) -> Error {
        match self.below() {
            [] => error,
            _ => anyhow!(
                "{error:#}\nIf Throughline has changed under the layer, `patch rebase` moves it. \
                 That needs a tree from before the change, or `--from` with the older checkout."
            ),
        }
    }

    /// What the layer applies to.
    pub fn base(&self, repo: &Repo) -> Result<Base> {
        self.base_on(repo, &self.pin, self.below())
    }
}
