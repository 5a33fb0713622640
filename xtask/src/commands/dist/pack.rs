//! Writes a prefix as a tar archive whose bytes depend only on the files' names and contents.

use std::io::{self, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use tar::{EntryType, Header};
use walkdir::WalkDir;
use walkdir::os::unix::PermissionsExt;

use super::leaks::BuilderPaths;
use crate::install::{SHARE, compilers};
use crate::support::checksums::{self, LIST, List};

/// Higher levels take minutes on a gigabyte.
const ZSTD_LEVEL: i32 = 3;

/// Returns the length of the tar stream, in which everything lies under `top`.
pub fn write(prefix: &Path, top: &str, sbom: &str, paths: &BuilderPaths, to: &Path) -> Result<u64> {
    let mut zstd = zstd::Encoder::new(fs_err::File::create(to)?, ZSTD_LEVEL)?;
    zstd.include_checksum(true)?;
    let mut tar = tar::Builder::new(Counted { inner: zstd, bytes: 0 });
    let (sbom_name, list_name) = (format!("{SHARE}/sbom.cdx.json"), format!("{SHARE}/{LIST}"));
    let (mut list, stamped) = (List::new(), compilers::files(prefix));

    // Python leaves these when it runs a script of the prefix.
    let entries = WalkDir::new(prefix).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != "__pycache__") {
        let entry = entry?;
        let name =
            entry.path().strip_prefix(prefix)?.to_str().context("a file's name is not UTF-8")?;
        // An empty folder may be left from another build. A prebuilt install has the two files.
        if entry.file_type().is_dir() || name == sbom_name || name == list_name {
            continue;
        }
        let path = Path::new(top).join(name);
        if entry.path_is_symlink() {
            let target = fs_err::read_link(entry.path())?;
            BuilderPaths::refuse_link(name, &target)?;
            tar.append_link(&mut header(EntryType::Symlink, 0o777, 0), path, target)?;
        } else {
            let bytes = fs_err::read(entry.path())?;
            paths.refuse_in(name, &bytes)?;
            list.insert(name.to_owned(), checksums::of(&bytes));
            let is_program = entry.metadata()?.permissions().mode() & 0o100 != 0;
            let mode = if is_program { 0o755 } else { 0o644 };
            let mut header = header(EntryType::Regular, mode, bytes.len());
            if stamped.contains(&fs_err::canonicalize(entry.path())?) {
                header
                    .set_mtime(entry.metadata()?.modified()?.duration_since(UNIX_EPOCH)?.as_secs());
            }
            tar.append_data(&mut header, path, &*bytes)?;
        }
    }

    list.insert(sbom_name.clone(), checksums::of(sbom));
    for (name, text) in [(sbom_name, sbom), (list_name, &checksums::format(&list))] {
        let mut header = header(EntryType::Regular, 0o644, text.len());
        tar.append_data(&mut header, Path::new(top).join(name), text.as_bytes())?;
    }
    let counted = tar.into_inner()?;
    counted.inner.finish()?;
    Ok(counted.bytes)
}

fn header(kind: EntryType, mode: u32, size: usize) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_mode(mode);
    header.set_size(size as u64);
    header.set_mtime(compilers::FIXED_TIME);
    header.set_uid(0);
    header.set_gid(0);
    header
}

struct Counted<W> {
    inner: W,
    bytes: u64,
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
