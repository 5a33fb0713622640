//! An install that is proven to be the fork.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use semver::{Version, VersionReq};

use crate::proof::Identity;
use crate::query::{LlvmConfig, parse_version};
use crate::{Component, Flags, Origin, Reason};

/// What a search accepts.
#[derive(Clone, Debug)]
pub(crate) struct Needs {
    pub llvm: VersionReq,
    pub api: u32,
}

#[derive(Clone, Debug)]
pub struct Llvm {
    pub(crate) config: LlvmConfig,
    origin: Origin,
    version: Version,
    identity: Identity,
    prefix: PathBuf,
    bin_dir: PathBuf,
    lib_dir: PathBuf,
    cmake_dir: PathBuf,
    has_assertions: bool,
    has_rtti: bool,
    default_triple: String,
    targets: Vec<String>,
    components: BTreeSet<Component>,
    c_flags: Flags,
    cxx_flags: Flags,
}

impl Llvm {
    pub(crate) fn examine(path: &Path, origin: Origin, needs: &Needs) -> Result<Self, Reason> {
        let config = LlvmConfig(path.to_owned());
        let version = config.parse("--version", parse_version)?;
        let prefix = config.parse("--prefix", |answer| {
            Some(PathBuf::from(answer)).filter(|prefix| prefix.is_absolute())
        })?;
        // Tools from elsewhere would escape the proof, and drop tags without a word.
        let folder = |question| {
            config.parse(question, |answer| {
                Some(PathBuf::from(answer)).filter(|folder| folder.starts_with(&prefix))
            })
        };
        let (include_dir, lib_dir) = (folder("--includedir")?, folder("--libdir")?);

        let identity = Identity::read(&include_dir, &version)?;
        if identity.api < needs.api {
            return Err(Reason::OldApi { found: identity.api, wanted: needs.api });
        }
        if !needs.llvm.matches(&version) {
            return Err(Reason::WrongVersion { found: version, wanted: needs.llvm.clone() });
        }
        identity.check_libraries(&config, &lib_dir)?;

        let has_assertions = config.switch("--assertion-mode")?;
        let flags = |question| {
            config.parse(question, |answer| Flags::parse(answer, &include_dir, has_assertions))
        };
        Ok(Self {
            bin_dir: folder("--bindir")?,
            cmake_dir: folder("--cmakedir")?,
            has_rtti: config.switch("--has-rtti")?,
            default_triple: config.ask("--host-target")?,
            targets: config.words("--targets-built")?,
            components: config.words("--components")?.iter().map(|c| Component::named(c)).collect(),
            c_flags: flags("--cflags")?,
            cxx_flags: flags("--cxxflags")?,
            config,
            origin,
            version,
            identity,
            prefix,
            lib_dir,
            has_assertions,
        })
    }

    /// Where the search found it.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The release of LLVM that it is based on.
    pub fn version(&self) -> &Version {
        &self.version
    }

    /// `LLVM_TAGS_API_VERSION`, which rises when the C API gains something.
    pub fn api_version(&self) -> u32 {
        self.identity.api
    }

    /// Rises when the layout of a class changes. A plugin loads only where it is the same.
    pub fn abi_version(&self) -> u32 {
        self.identity.abi
    }

    pub fn prefix(&self) -> &Path {
        &self.prefix
    }

    pub fn include_dir(&self) -> &Path {
        &self.c_flags.include_dir
    }

    pub fn lib_dir(&self) -> &Path {
        &self.lib_dir
    }

    /// The value for CMake's `LLVM_DIR`.
    pub fn cmake_dir(&self) -> &Path {
        &self.cmake_dir
    }

    /// The path of `llc`, `llvm-tags` or another of its programs.
    pub fn tool(&self, name: &str) -> PathBuf {
        self.bin_dir.join(name)
    }

    pub fn has_assertions(&self) -> bool {
        self.has_assertions
    }

    pub fn has_rtti(&self) -> bool {
        self.has_rtti
    }

    /// What its tools compile for unless they are told otherwise.
    pub fn default_triple(&self) -> &str {
        &self.default_triple
    }

    /// Such as `X86`.
    pub fn targets(&self) -> &[String] {
        &self.targets
    }

    pub fn components(&self) -> &BTreeSet<Component> {
        &self.components
    }

    pub fn c_flags(&self) -> &Flags {
        &self.c_flags
    }

    pub fn cxx_flags(&self) -> &Flags {
        &self.cxx_flags
    }
}
