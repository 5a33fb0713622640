//! The compiler flags for code that includes LLVM's headers.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flags {
    pub include_dir: PathBuf,
    /// Such as `c++17`.
    pub standard: Option<String>,
    pub defines: Vec<Define>,
    /// The rest, such as `-fno-rtti`.
    pub options: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Define {
    pub name: String,
    pub value: Option<String>,
}

impl Flags {
    /// `llvm-config` quotes nothing, so the folder is taken off before the rest is split.
    pub(crate) fn parse(answer: &str, include_dir: &Path, has_assertions: bool) -> Option<Self> {
        let rest = answer.strip_prefix(&format!("-I{} ", include_dir.display()))?;
        let mut flags = Self {
            include_dir: include_dir.to_owned(),
            standard: None,
            defines: Vec::new(),
            options: Vec::new(),
        };
        // llvm-config leaves NDEBUG out, though LLVM's headers have members that depend on it.
        for word in rest.split_whitespace().chain((!has_assertions).then_some("-DNDEBUG")) {
            if let Some(define) = word.strip_prefix("-D") {
                let (name, value) = define.split_once('=').unzip();
                let name = name.unwrap_or(define).to_owned();
                flags.defines.push(Define { name, value: value.map(str::to_owned) });
            } else if let Some(standard) = word.strip_prefix("-std=") {
                flags.standard = Some(standard.to_owned());
            } else {
                flags.options.push(word.to_owned());
            }
        }
        Some(flags)
    }

    /// One string for each argument of a compiler, or of bindgen.
    pub fn arguments(&self) -> Vec<String> {
        let defines = self.defines.iter().map(|Define { name, value }| match value {
            Some(value) => format!("-D{name}={value}"),
            None => format!("-D{name}"),
        });
        std::iter::once(format!("-I{}", self.include_dir.display()))
            .chain(self.standard.iter().map(|standard| format!("-std={standard}")))
            .chain(defines)
            .chain(self.options.iter().cloned())
            .collect()
    }
}
