//! A line: a major version of LLVM that the fork is kept on.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::request::pin::{PIN, Pin};

const FURTHER_LINES: &str = "patches/lines";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Line {
    /// That of `patches/pin.toml`.
    #[default]
    Default,
    /// That of `patches/lines/N`.
    Further(u32),
}

impl Line {
    /// With their major versions, the default first.
    pub fn all(root: &Path) -> Result<Vec<(u32, Self)>> {
        let default = Self::Default.pin(root)?.major();
        let mut further = Vec::new();
        for entry in fs_err::read_dir(root.join(FURTHER_LINES)).into_iter().flatten() {
            let major = entry?.file_name().to_str().and_then(|name| name.parse().ok());
            further.extend(major.filter(|it| Self::Further(*it).folder(root).join(PIN).exists()));
        }
        ensure!(
            !further.contains(&default),
            "patches/{PIN} is for LLVM {default}, and so is {}: delete one of the two lines",
            Self::Further(default).label()
        );
        further.sort();
        let further = further.into_iter().map(|major| (major, Self::Further(major)));
        Ok(std::iter::once((default, Self::Default)).chain(further).collect())
    }

    /// `name` is the value of `--llvm`, or of the key `llvm`.
    pub fn named(root: &Path, name: &str) -> Result<Self> {
        let all = Self::all(root)?;
        if let Some((_, line)) = all.iter().find(|(major, _)| major.to_string() == name) {
            return Ok(*line);
        }
        let further = String::from_iter(all[1..].iter().map(|(major, _)| format!(", {major}")));
        bail!(
            "this Throughline has no line for LLVM `{name}`. Its lines are: {} (default){further}",
            all[0].0
        )
    }

    /// Its folder, from the root.
    pub fn label(self) -> String {
        match self {
            Self::Default => "patches".to_owned(),
            Self::Further(major) => format!("{FURTHER_LINES}/{major}"),
        }
    }

    pub fn folder(self, root: &Path) -> PathBuf {
        root.join(self.label())
    }

    /// What a command in a message must end in.
    pub fn flag(self) -> String {
        match self {
            Self::Default => String::new(),
            Self::Further(major) => format!(" --llvm {major}"),
        }
    }

    /// What the line's patches apply to. A line that is being added has the pin that it began with.
    pub fn pin(self, root: &Path) -> Result<Pin> {
        Pin::read(&self.folder(root).join(PIN))
    }

    pub fn admits(self, pin: &Pin) -> bool {
        self == Self::Default || self == Self::Further(pin.major())
    }
}
