//! What went into an install: its key, and the record that it carries.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::host::{self, Host};
use crate::install::SHARE;
use crate::install::reader::{Crate, Reader};
use crate::request::config::Config;
use crate::request::pin::Pin;
use crate::request::recipe::{self, Defines};
use crate::request::series::{Files, Series, VERSION};
use crate::support::{cache, checksums};

const FILE: &str = "manifest.json";

/// All that decides what is installed, but for the builder's own tools.
#[derive(Clone, Deserialize, Serialize)]
pub struct Inputs {
    pub throughline: String,
    pub host: String,
    pub base: Base,
    pub patches: Vec<Hashed>,
    pub overlay: Vec<Hashed>,
    /// The files of the overlay that are executable.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub scripts: BTreeSet<PathBuf>,
    pub licenses: Vec<Hashed>,
    /// The compiler that the profile asks for.
    pub compiler: Option<String>,
    pub defines: Defines,
    /// A hash of `xtask/recipe/`.
    pub recipe: String,
    /// A hash of the source of the programs in Rust.
    pub reader: Option<String>,
    /// How far the rebase was, for a fork with only the patches ported by then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partial: Option<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Base {
    pub version: String,
    pub commit: String,
    /// The SHA-256 of each archive that the pin accepts.
    pub archives: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Hashed {
    pub name: String,
    pub sha256: String,
}

impl Hashed {
    fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), sha256: checksums::of(text) }
    }
}

impl Inputs {
    pub fn new(
        pin: &Pin,
        config: &Config,
        series: &Series,
        reader: Option<&Reader>,
        licenses: &Files,
    ) -> Self {
        let hash_all = |files: &Files| {
            files.iter().map(|(path, text)| Hashed::new(&path.to_string_lossy(), text)).collect()
        };
        let file_name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
        Self {
            throughline: VERSION.to_owned(),
            host: host::TRIPLE.to_owned(),
            base: Base {
                version: pin.version.clone(),
                commit: pin.commit.clone(),
                archives: pin.sources.iter().map(|source| source.sha256.clone()).collect(),
            },
            patches: series.patches.iter().map(|it| Hashed::new(&it.name, &it.text)).collect(),
            overlay: hash_all(&series.overlay),
            scripts: series.scripts.clone(),
            licenses: hash_all(licenses),
            compiler: config.compiler.as_deref().map(file_name),
            defines: recipe::product_defines(config),
            recipe: cache::key(&recipe::FILES),
            reader: reader.map(cache::key),
            partial: series.partial.clone(),
        }
    }

    pub fn key(&self) -> String {
        cache::key(self)
    }

    /// What the files of `cargo xtask dist` are called, less their endings.
    pub fn name(&self) -> String {
        format!("throughline-{}-{}-{}", self.base.version, self.host, self.key())
    }

    /// A line for each way in which an archive's inputs are not these.
    pub fn differences(&self, archive: &Self) -> Vec<String> {
        let (here, there) = (self.facts(), archive.facts());
        let subjects: BTreeSet<&String> = here.keys().chain(there.keys()).collect();
        let describe = |subject: &String| match (here.get(subject), there.get(subject)) {
            (ours, theirs) if ours == theirs => None,
            (Some(Fact::Value(ours)), Some(Fact::Value(theirs))) => {
                Some(format!("{subject} is `{theirs}` there and `{ours}` here"))
            }
            (Some(_), Some(_)) => Some(format!("{subject} differs")),
            (Some(_), None) => Some(format!("it lacks {subject}")),
            (None, _) => Some(format!("it also has {subject}")),
        };
        let mut lines: Vec<String> = subjects.into_iter().filter_map(describe).collect();
        if lines.is_empty() && self.key() != archive.key() {
            lines.push("its patches are in another order".to_owned());
        }
        lines
    }

    fn facts(&self) -> BTreeMap<String, Fact> {
        let values = [
            ("Throughline's version", &self.throughline),
            ("the host", &self.host),
            ("LLVM's version", &self.base.version),
        ];
        let mut facts =
            BTreeMap::from(values.map(|(it, value)| (it.into(), Fact::Value(value.clone()))));
        facts.extend([
            ("the compiler".into(), Fact::Value(self.compiler.clone().unwrap_or("default".into()))),
            ("the pinned source".into(), Fact::Hash(cache::key(&self.base))),
            ("the build recipe".into(), Fact::Hash(self.recipe.clone())),
        ]);
        facts.extend(self.reader.clone().map(|hash| ("llvm-tags".into(), Fact::Hash(hash))));
        facts.extend(self.partial.clone().map(|it| ("a half-done rebase".into(), Fact::Value(it))));
        for (name, value) in &self.defines {
            facts.insert(format!("the define {name}"), Fact::Value(value.clone()));
        }
        for script in &self.scripts {
            facts.insert(
                format!("the executable mode of {}", script.display()),
                Fact::Hash(String::new()),
            );
        }
        let files =
            [("patch", &self.patches), ("file", &self.overlay), ("licence", &self.licenses)];
        for (kind, files) in files {
            for file in files {
                // Two layers may each have a patch of this name.
                let namesakes = files.iter().filter(|other| other.name == file.name);
                let hash = namesakes.map(|other| other.sha256.as_str()).collect();
                facts.insert(format!("the {kind} {}", file.name), Fact::Hash(hash));
            }
        }
        facts
    }
}

#[derive(PartialEq)]
enum Fact {
    Value(String),
    Hash(String),
}

#[derive(Deserialize, Serialize)]
pub struct Manifest {
    pub key: String,
    pub version: String,
    #[serde(flatten)]
    pub inputs: Inputs,
    /// The first line of the builder's compiler's `--version`.
    pub built_with: String,
    pub launcher: Option<String>,
    /// What Cargo compiled for the programs in Rust.
    pub crates: Vec<Crate>,
    /// The length of the tar stream. Only the copy beside an archive has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unpacked_bytes: Option<u64>,
}

impl Manifest {
    pub fn new(
        inputs: &Inputs,
        series: &Series,
        config: &Config,
        host: &Host,
        crates: Vec<Crate>,
    ) -> Self {
        Self {
            key: inputs.key(),
            version: match config.unpatched {
                true => format!("LLVM {}, unpatched", inputs.base.version),
                false => series.fork_version(),
            },
            inputs: inputs.clone(),
            built_with: host.compiler_identity.clone(),
            launcher: config.launchers.programs().next().map(str::to_owned),
            crates,
            unpacked_bytes: None,
        }
    }

    pub fn of_prefix(prefix: &Path) -> Result<Self> {
        Self::read(&prefix.join(SHARE).join(FILE))
    }

    pub fn read(path: &Path) -> Result<Self> {
        serde_json::from_slice(&fs_err::read(path)?).context("this tool cannot read its manifest")
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is strings and numbers") + "\n"
    }

    pub fn install(&self, prefix: &Path) -> Result<()> {
        cache::write_if_changed(&prefix.join(SHARE).join(FILE), self.to_json().as_bytes())
    }
}
