//! The choice of ccache, sccache or distcc.

use anyhow::{Result, ensure};
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum CompilerCache {
    Ccache,
    Sccache,
}

/// The `[compile]` table. It says how files are compiled, and is in no install's key.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Launchers {
    pub cache: Option<CompilerCache>,
    /// Workers, as DISTCC_HOSTS names them.
    pub distcc: Vec<String>,
}

impl Launchers {
    pub fn with_flags(self, cache: Option<CompilerCache>, distcc: &[String]) -> Result<Self> {
        let distcc = if distcc.is_empty() { self.distcc } else { distcc.to_vec() };
        let cache = cache.or(self.cache);
        ensure!(
            distcc.is_empty() || cache != Some(CompilerCache::Sccache),
            "sccache cannot hand its misses to distcc: use ccache with distcc, or sccache alone"
        );
        Ok(Self { cache, distcc })
    }

    /// The one that Ninja starts comes first.
    pub fn programs(&self) -> impl Iterator<Item = &'static str> {
        let cache = self.cache.map(|cache| match cache {
            CompilerCache::Ccache => "ccache",
            CompilerCache::Sccache => "sccache",
        });
        cache.into_iter().chain((!self.distcc.is_empty()).then_some("distcc"))
    }
}
