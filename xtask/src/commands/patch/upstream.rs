//! Upstream's files as a first commit: all of them to work in, or just a few to check against.

use std::io::{BufWriter, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::history::Base;
use super::repo::{EMAIL, Edits, NAME, Repo};
use crate::fetch::Source;
use crate::request::pin::Pin;
use crate::request::series::{Layer, Series};
use crate::support::cache::{self, Cache};
use crate::tree::apply::Scratch;
use crate::tree::blob::Blob;

const BRANCH: &str = "refs/heads/upstream";

/// Only the files that `layers` touch, which is quick whatever the size of LLVM.
pub fn excerpt(repo: &Repo, source: &Source, layers: &[Layer], version: &str) -> Result<Base> {
    let (series, scratch) = (Series::of(layers, version)?, Scratch::new()?);
    let mut paths = Vec::from_iter(series.overlay.into_keys());
    for patch in &series.patches {
        paths.extend(scratch.files_of(patch)?);
    }
    let mut files = Edits::new();
    for path in paths {
        files.extend(Blob::read(&source.root.join(&path))?.map(|blob| (path, Some(blob))));
    }
    Ok(Base { commit: repo.commit(None, &files, "Upstream")?, version: version.to_owned() })
}

/// A repository in the cache that holds one version of LLVM, in one pack.
pub struct Pack {
    repo: Repo,
    version: String,
}

impl Pack {
    pub fn of(pin: &Pin, cache: &Cache, source: impl FnOnce() -> Result<Source>) -> Result<Self> {
        let folder = cache.folder("packs")?.join(pin.id());
        let _lock = cache.lock(&format!("pack-{}", pin.id()))?;
        if !folder.exists() {
            let source = source()?;
            eprintln!("{:>12} LLVM {} into git, once for this cache", "Importing", pin.version);
            cache::publish(&folder, |scratch| import(&source, &pin.version, scratch))?;
        }
        Ok(Self { repo: Repo::open(&folder)?, version: pin.version.clone() })
    }

    pub fn add_to(&self, repo: &Repo) -> Result<Base> {
        match repo.is_temporary() {
            true => repo.borrow_objects(&self.repo)?,
            false => self.link_or_copy_to(repo)?,
        }
        Ok(Base { commit: self.repo.objects.refname_to_id(BRANCH)?, version: self.version.clone() })
    }

    /// A user's commits must outlive the cache.
    fn link_or_copy_to(&self, repo: &Repo) -> Result<()> {
        let packs = Path::new(".git/objects/pack");
        for entry in fs_err::read_dir(self.repo.folder.join(packs))? {
            let entry = entry?;
            let to = repo.folder.join(packs).join(entry.file_name());
            if !to.exists() && fs_err::hard_link(entry.path(), &to).is_err() {
                let partial = to.with_extension("partial");
                cache::remove(&partial)?;
                fs_err::copy(entry.path(), &partial)?;
                fs_err::rename(partial, to)?;
            }
        }
        Ok(())
    }
}

/// `git add` would write a file for each of LLVM's, and apply its ignore rules and attributes.
fn import(source: &Source, version: &str, folder: &Path) -> Result<PathBuf> {
    let (reader, writer) = std::io::pipe()?;
    let args = "-c pack.compression=1 -c fastimport.unpackLimit=0 fast-import --quiet --done --big-file-threshold=1";
    let git = Repo::init(folder)?.command(args.split(' ')).stdin_file(reader).start();
    let git = git.context("cannot run git")?;
    let sent = send_files(&source.root, version, BufWriter::new(writer));
    let output = git.wait()?;
    // Where git has failed, all that the sender sees is a broken pipe.
    let complaint = || format!("git fast-import: {}", String::from_utf8_lossy(&output.stderr));
    sent.with_context(complaint)?;
    ensure!(output.status.success(), complaint());
    Ok(folder.to_owned())
}

fn send_files(root: &Path, version: &str, mut stream: impl Write) -> Result<()> {
    let send_data = |stream: &mut dyn Write, bytes: &[u8]| {
        writeln!(stream, "data {}", bytes.len())?;
        stream.write_all(bytes)
    };
    writeln!(stream, "commit {BRANCH}\ncommitter {NAME} <{EMAIL}> 0 +0000")?;
    send_data(&mut stream, format!("LLVM {version}\n").as_bytes())?;
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".git") {
        let entry = entry?;
        let Some(blob) = Blob::read(entry.path())? else {
            continue;
        };
        write!(stream, "M {:o} inline \"", i32::from(blob.mode))?;
        for byte in entry.path().strip_prefix(root)?.as_os_str().as_bytes() {
            match byte {
                b'"' | b'\\' | b'\n' => write!(stream, "\\{byte:03o}")?,
                _ => stream.write_all(&[*byte])?,
            }
        }
        stream.write_all(b"\"\n")?;
        send_data(&mut stream, &blob.bytes)?;
    }
    writeln!(stream, "\ndone")?;
    Ok(stream.flush()?)
}
