//! Where the fork is looked for, and in which order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use semver::VersionReq;

use crate::llvm::Needs;
use crate::{Error, Llvm, Origin, Refusal, Result};

const LLVM_CONFIG: &str = "bin/llvm-config";

#[derive(Clone)]
pub struct Search {
    variables: BTreeMap<OsString, OsString>,
    needs: Needs,
    cargo_metadata: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl Search {
    pub fn new() -> Self {
        Self::with_variables(std::env::vars_os())
    }

    /// Reads these in place of the process's environment.
    pub fn with_variables(
        variables: impl IntoIterator<Item = (impl Into<OsString>, impl Into<OsString>)>,
    ) -> Self {
        Self {
            variables: variables.into_iter().map(|(k, v)| (k.into(), v.into())).collect(),
            needs: Needs { llvm: VersionReq::STAR, api: 1 },
            cargo_metadata: true,
        }
    }

    /// Accepts only these releases of LLVM, written as Cargo writes a dependency's.
    pub fn llvm_version(mut self, range: VersionReq) -> Self {
        self.needs.llvm = range;
        self
    }

    /// Accepts only an `LLVM_TAGS_API_VERSION` of at least this.
    pub fn api_version(mut self, least: u32) -> Self {
        self.needs.api = least.max(1);
        self
    }

    /// Whether to print when Cargo must search again. Turn it off outside a build script.
    pub fn cargo_metadata(mut self, print: bool) -> Self {
        self.cargo_metadata = print;
        self
    }

    /// Takes `THROUGHLINE_PREFIX`, or else the first fit in the cache and then on `PATH`.
    ///
    /// If `llvm-sys` links an LLVM into this package, that is the only one that can be right.
    pub fn find(&self) -> Result<Llvm> {
        let asked = self.folder("THROUGHLINE_PREFIX");
        let llvm = match (self.linked_by_llvm_sys(), &asked) {
            (Some(linked), _) => self.examine(linked, Origin::LlvmSys).map_err(Error::Refused)?,
            (None, Some(prefix)) => {
                self.examine(&prefix.join(LLVM_CONFIG), Origin::Variable).map_err(Error::Refused)?
            }
            (None, None) => self.first_fit()?,
        };
        if let Some(asked) = asked
            && llvm.origin() == Origin::LlvmSys
            && asked.canonicalize().ok() != llvm.prefix().canonicalize().ok()
        {
            return Err(Error::TwoInstalls { asked, linked: llvm.prefix().to_owned() });
        }
        self.watch(llvm.include_dir());
        self.watch(llvm.lib_dir());
        Ok(llvm)
    }

    fn first_fit(&self) -> Result<Llvm> {
        let mut refusals = Vec::new();
        for origin in [Origin::Cache, Origin::Path] {
            let candidates = if origin == Origin::Cache { self.cached() } else { self.on_path() };
            for candidate in candidates {
                match self.examine(&candidate, origin) {
                    Ok(llvm) => return Ok(llvm),
                    Err(refusal) => refusals.push(*refusal),
                }
            }
        }
        Err(Error::NotFound(refusals))
    }

    fn examine(&self, llvm_config: &Path, origin: Origin) -> Result<Llvm, Box<Refusal>> {
        Llvm::examine(llvm_config, origin, &self.needs)
            .map_err(|reason| Box::new(Refusal { llvm_config: llvm_config.into(), origin, reason }))
    }

    /// Cargo gives `DEP_LLVM_19_CONFIG_PATH` to the scripts of llvm-sys's direct dependents.
    fn linked_by_llvm_sys(&self) -> Option<&Path> {
        self.variables.iter().find_map(|(name, value)| {
            let major = name.to_str()?.strip_prefix("DEP_LLVM_")?.strip_suffix("_CONFIG_PATH")?;
            major.parse::<u32>().is_ok().then_some(Path::new(value))
        })
    }

    /// The finished installs, the last used first.
    fn cached(&self) -> Vec<PathBuf> {
        let default = || Some(dirs::cache_dir()?.join("throughline"));
        let Some(cache) = self.folder("THROUGHLINE_CACHE").or_else(default) else {
            return Vec::new();
        };
        let installs = cache.join("installs");
        self.watch(&installs);
        let entries = installs.read_dir().into_iter().flatten().flatten();
        let mut finished: Vec<_> =
            entries.filter(|entry| !entry.file_name().as_encoded_bytes().contains(&b'.')).collect();
        finished.sort_by_cached_key(|entry| {
            (Reverse(entry.metadata().and_then(|about| about.modified()).ok()), entry.file_name())
        });
        finished.iter().map(|entry| entry.path().join(LLVM_CONFIG)).collect()
    }

    fn on_path(&self) -> Vec<PathBuf> {
        let folders = std::env::split_paths(self.variable("PATH").unwrap_or_default());
        // A relative entry would be looked up in whichever package is being built.
        let programs = folders.filter(|f| f.is_absolute()).map(|f| f.join("llvm-config"));
        programs.filter(|program| program.is_file()).collect()
    }

    fn folder(&self, name: &str) -> Option<PathBuf> {
        std::path::absolute(self.variable(name)?).ok()
    }

    /// An empty one counts as unset.
    fn variable(&self, name: &str) -> Option<&OsStr> {
        if self.cargo_metadata {
            println!("cargo::rerun-if-env-changed={name}");
        }
        self.variables.get(OsStr::new(name)).map(OsString::as_os_str).filter(|v| !v.is_empty())
    }

    fn watch(&self, folder: &Path) {
        // Cargo would rerun the script at every build for a path that is missing.
        if self.cargo_metadata && folder.exists() {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
    }
}
