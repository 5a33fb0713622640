//! A file's content with its mode, which is all that git and a build know of it.

use std::ffi::OsStr;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::Result;
use git2::FileMode;
use sha2::{Digest, Sha256};

use crate::support::cache;

#[derive(Clone, PartialEq)]
pub struct Blob {
    /// For a link, where it leads.
    pub bytes: Vec<u8>,
    pub mode: FileMode,
}

impl Blob {
    pub fn text(text: &str) -> Self {
        Self { bytes: text.into(), mode: FileMode::Blob }
    }

    /// `None` if there is no file or link.
    pub fn read(file: &Path) -> Result<Option<Self>> {
        Ok(match file.symlink_metadata() {
            Ok(found) if found.is_symlink() => {
                let bytes = fs_err::read_link(file)?.into_os_string().into_vec();
                Some(Self { bytes, mode: FileMode::Link })
            }
            Ok(found) if found.is_file() => {
                let is_executable = found.permissions().mode() & 0o100 != 0;
                let mode = if is_executable { FileMode::BlobExecutable } else { FileMode::Blob };
                Some(Self { bytes: fs_err::read(file)?, mode })
            }
            _ => None,
        })
    }

    /// Whole or not at all. A file that is this already keeps its time.
    pub fn write(&self, file: &Path) -> Result<()> {
        if Self::read(file)?.as_ref() == Some(self) {
            return Ok(());
        }
        let partial = cache::with_suffix(file, ".partial~");
        cache::remove(&partial)?;
        fs_err::create_dir_all(file.with_file_name(""))?;
        if self.mode == FileMode::Link {
            fs_err::os::unix::fs::symlink(OsStr::from_bytes(&self.bytes), &partial)?;
        } else {
            fs_err::write(&partial, &self.bytes)?;
            let bits = if self.mode == FileMode::BlobExecutable { 0o755 } else { 0o644 };
            fs_err::set_permissions(&partial, PermissionsExt::from_mode(bits))?;
        }
        Ok(fs_err::rename(partial, file)?)
    }

    pub fn key(&self) -> String {
        format!("{:o} {}", u32::from(self.mode), hex::encode(&Sha256::digest(&self.bytes)[..16]))
    }
}
