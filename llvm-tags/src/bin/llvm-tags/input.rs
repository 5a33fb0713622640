//! An ELF file that a user names, with its debug file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use llvm_tags::{DebugFile, Error, TagFile};

const MOST_WARNINGS: usize = 10;

pub struct Input {
    pub path: PathBuf,
    bytes: Vec<u8>,
    debug_file: DebugFile,
}

impl Input {
    pub fn read(path: &Path, debug_folders: &[PathBuf]) -> Result<Self> {
        let bytes = fs_err::read(path)?;
        let debug_file = DebugFile::find(path, &bytes, debug_folders)
            .with_context(|| path.display().to_string())?;
        Ok(Self { path: path.into(), bytes, debug_file })
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn parse_even_untagged(&self) -> Result<TagFile<'_>> {
        let file = TagFile::parse_even_untagged(&self.bytes, self.debug_file.bytes.as_deref());
        file.inspect(warn_of_folding).with_context(|| self.name())
    }

    pub fn parse(&self) -> Result<TagFile<'_>> {
        let file = self.parse_even_untagged()?;
        if !file.has_tags() {
            self.explain_missing_tags().with_context(|| self.name())?;
        }
        Ok(file)
    }

    fn explain_missing_tags(&self) -> Result<()> {
        let is_alone = self.debug_file.bytes.is_none();
        if let Some(other) = self.debug_file.of_other_builds.first().filter(|_| is_alone) {
            bail!(
                "the file has no tags, and the debug file {} is of another build",
                other.display()
            );
        }
        if let Some(name) = self.debug_file.linked_name.as_ref().filter(|_| is_alone) {
            bail!(
                "the file has no tags, and its debug file {} was not found: put it beside the \
                 file, or give --debug-file-directory",
                name.display()
            );
        }
        bail!(Error::NoTags)
    }
}

fn warn_of_folding(file: &TagFile) {
    let groups = file.shared_addresses();
    for names in groups.iter().take(MOST_WARNINGS) {
        eprintln!(
            "warning: {} share an address; if the linker folded them, the tags there may be \
             those of only some",
            names.join(" and ").escape_debug()
        );
    }
    if groups.len() > MOST_WARNINGS {
        eprintln!("warning: so do {} more groups of functions", groups.len() - MOST_WARNINGS);
    }
}
