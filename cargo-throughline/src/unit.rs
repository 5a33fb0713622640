//! One run of rustc, and the folder in which the roles keep what they know of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

/// Names the unit's folder, for the linker.
pub const VARIABLE: &str = "THROUGHLINE_UNIT";

#[derive(Serialize, Deserialize)]
pub struct Unit {
    #[serde(skip)]
    pub folder: PathBuf,
    /// The crate's name with Cargo's hash, with which the names of its objects begin.
    pub stem: String,
    /// LLVM's, from 0 to 3.
    pub level: u8,
    pub keeps_debug_info: bool,
    /// The folders of all crates that it depends on, whose generic code it may compile.
    pub dependencies: BTreeSet<PathBuf>,
}

impl Unit {
    pub fn folder_in(out_dir: &Path, stem: &str) -> PathBuf {
        out_dir.join(format!("{stem}.throughline"))
    }

    /// The unit that made a library, unless that is a procedural macro or was not built here.
    pub fn of_library(path: &Path) -> Result<Option<Self>> {
        let stem = path.file_stem().and_then(|name| name.to_str()?.strip_prefix("lib"));
        let folder = path.parent().zip(stem).map(|(out_dir, stem)| Self::folder_in(out_dir, stem));
        folder.filter(|it| it.exists()).map(|it| Self::load(&it)).transpose()
    }

    pub fn load(folder: &Path) -> Result<Self> {
        let unit = serde_json::from_slice(&fs_err::read(folder.join("unit.json"))?)?;
        Ok(Self { folder: folder.to_owned(), ..unit })
    }

    /// Before rustc runs, since Cargo starts on the crate's users while it does.
    pub fn begin(&self) -> Result<()> {
        if self.folder.exists() {
            fs_err::remove_dir_all(&self.folder)?;
        }
        fs_err::create_dir_all(&self.folder)?;
        for file in [self.sites(), self.messages()] {
            fs_err::write(file, "")?;
        }
        Ok(fs_err::write(self.folder.join("unit.json"), serde_json::to_vec(self)?)?)
    }

    /// The macros add to this file.
    pub fn sites(&self) -> PathBuf {
        self.folder.join("sites.jsonl")
    }

    /// rustc hides what a linker prints, so that waits here.
    pub fn messages(&self) -> PathBuf {
        self.folder.join("messages.txt")
    }

    /// The sites that have code in this crate's objects.
    pub fn found(&self) -> PathBuf {
        self.folder.join("found.json")
    }

    /// The folder of the saved IR, which all units of a profile share.
    pub fn ir_folder(&self) -> PathBuf {
        let out_dir = self.folder.parent().unwrap_or(&self.folder);
        out_dir.with_file_name("ir").join(&self.stem)
    }

    pub fn dep_info(&self) -> PathBuf {
        self.folder.with_extension("d")
    }

    /// Each has a rule of its own in the dependency file, with a backslash before each space.
    pub fn source_files(&self) -> Result<Vec<PathBuf>> {
        let rules = fs_err::read_to_string(self.dep_info())?;
        let files = rules.lines().filter_map(|line| line.strip_suffix(':'));
        Ok(files.map(|file| file.replace("\\ ", " ").into()).collect())
    }

    pub fn say(&self, text: &[u8]) -> Result<()> {
        let mut file = fs_err::OpenOptions::new().append(true).open(self.messages())?;
        Ok(std::io::Write::write_all(&mut file, text)?)
    }

    pub fn owns(&self, object: &Path) -> bool {
        let name = object.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&format!("{}.", self.stem)) && name.ends_with(".rcgu.o")
    }
}
