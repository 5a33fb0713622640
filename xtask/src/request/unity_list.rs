//! `unity/VERSION.toml` in a layer: the groups that were checked for one release.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::request::pin::Pin;
use crate::support::{cache, text};

const HEADING: &str = "\
# Written by `cargo xtask unity`: the files of each CMake target that can be compiled together.
# A file that is in no group is compiled alone. To take a file out, move it to `alone`.

";

/// By CMake's names for the targets.
#[derive(Clone, Default)]
pub struct List(pub BTreeMap<String, Target>);

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// The other paths start here.
    pub folder: PathBuf,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Vec<PathBuf>>,
    /// With the reason for each.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub alone: BTreeMap<PathBuf, String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// Two pins may have the same version, as snapshots do.
    commit: String,
    #[serde(default)]
    targets: BTreeMap<String, Target>,
}

impl List {
    /// Ours, and then the vendor's layers. A target's table replaces that of a layer below.
    pub fn load(root: &Path, layers: &[PathBuf], pin: &Pin) -> Result<Self> {
        let mut all = Self::default();
        for layer in [&root.join("patches")].into_iter().chain(layers) {
            all.0.extend(Self::of_layer(layer, pin)?.0);
        }
        Ok(all)
    }

    pub fn path(layer: &Path, pin: &Pin) -> PathBuf {
        layer.join(format!("unity/{}.toml", pin.version))
    }

    pub fn of_layer(layer: &Path, pin: &Pin) -> Result<Self> {
        let path = Self::path(layer, pin);
        if !path.exists() {
            return Ok(Self::default());
        }
        let File { commit, targets } = text::read_toml(&path)?;
        for (name, target) in &targets {
            target.validate(name).with_context(|| format!("cannot use {}", path.display()))?;
        }
        Ok(if commit.eq_ignore_ascii_case(&pin.commit) { Self(targets) } else { Self::default() })
    }

    pub fn save(self, layer: &Path, pin: &Pin) -> Result<()> {
        let text = toml::to_string_pretty(&File { commit: pin.commit.clone(), targets: self.0 })?;
        cache::write_whole(&Self::path(layer, pin), format!("{HEADING}{text}"))
    }

    /// Groups decide what the compiler can inline, so they are part of an install's name.
    pub fn key(&self) -> Option<String> {
        let grouped = self.0.iter().filter(|(_, target)| !target.groups.is_empty());
        let groups = Vec::from_iter(grouped.map(|(name, it)| (name, &it.folder, &it.groups)));
        (!groups.is_empty()).then(|| cache::key(&groups))
    }
}

impl Target {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.groups.iter().flatten().chain(self.alone.keys())
    }

    fn validate(&self, name: &str) -> Result<()> {
        let mut seen = BTreeSet::new();
        ensure!(is_plain(name.as_ref()), "`{name}` is not the name of a CMake target");
        for path in self.files().map(|file| self.folder.join(file)) {
            ensure!(is_plain(&path), "`{}` is not a plain path in LLVM's tree", path.display());
            ensure!(seen.insert(path.clone()), "{name} lists {} twice", path.display());
        }
        Ok(())
    }
}

/// Whether it stays in the tree, and means the same to CMake and in an `#include`.
pub fn is_plain(path: &Path) -> bool {
    let is_harmless = |it: char| it.is_alphanumeric() || "/._+- ".contains(it);
    path.components().all(|part| matches!(part, Component::Normal(_)))
        && path.to_str().is_some_and(|text| !text.is_empty() && text.chars().all(is_harmless))
}
