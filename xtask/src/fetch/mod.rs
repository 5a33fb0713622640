//! Stage 1: the pinned source, verified and unpacked in the cache.

mod apt;
mod git;
mod http;
mod network;

use std::collections::VecDeque;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use self::http::{IfUnreachable, Unreachable};
use crate::request::pin::Pin;
use crate::support::cache::{self, Cache};
use crate::support::report::Log;
use crate::support::{archive, checksums, exhaustion};

/// LLVM 22's source unpacks to 2 GiB.
const LARGEST_SOURCE: u64 = 8 << 30;

#[derive(Clone, clap::Args)]
pub struct FetchFlags {
    /// Take LLVM from this archive, URL or git repository, and not from the pinned places
    #[arg(long, value_name = "FILE|URL")]
    source: Option<String>,
    /// Do not use the network
    #[arg(long)]
    pub offline: bool,
}

/// Upstream's files, which nothing changes.
pub struct Source {
    pub root: PathBuf,
}

pub fn source(pin: &Pin, cache: &Cache, flags: &FetchFlags, log: &Log) -> Result<Source> {
    let root = cache.folder("sources")?.join(pin.id());
    let _lock = cache.lock(&format!("source-{}", pin.id()))?;
    if !root.exists() {
        cache::publish(&root, |scratch| match &flags.source {
            Some(place) if git::is_repository(place) => {
                ensure!(!flags.offline || local_path(place).is_some(), "--offline forbids {place}");
                log.stage("Fetching", format!("commit {} from {place}", pin.commit));
                git::check_out(place, &pin.commit, scratch, log)
            }
            _ => unpack(&verified_archive(pin, cache, flags, log)?, scratch, log),
        })?;
    }
    Ok(Source { root })
}

fn local_path(place: &str) -> Option<&Path> {
    let path = Path::new(place.strip_prefix("file://").unwrap_or(place));
    (path.exists() || !path.to_string_lossy().contains(':')).then_some(path)
}

fn verified_archive(pin: &Pin, cache: &Cache, flags: &FetchFlags, log: &Log) -> Result<PathBuf> {
    let downloads = cache.folder("downloads")?;
    let kept = |sha256: &str| downloads.join(format!("{sha256}.tar.xz"));
    let all_checksums: Vec<&str> =
        pin.sources.iter().map(|source| source.sha256.as_str()).collect();
    let places: Vec<(&str, Vec<&str>)> = match &flags.source {
        Some(place) => vec![(place, all_checksums)],
        None => {
            let intact = |sha256: &&&str| verify(&kept(sha256), &[sha256]).is_ok();
            if let Some(sha256) = all_checksums.iter().find(intact) {
                return Ok(kept(sha256));
            }
            pin.sources
                .iter()
                .map(|source| (source.url.as_str(), vec![source.sha256.as_str()]))
                .collect()
        }
    };

    let partial =
        |place: &str| downloads.join(format!("{}-{}.partial", pin.version, cache::key(&place)));
    let first_try = if places.len() > 1 { IfUnreachable::GiveUp } else { IfUnreachable::Retry };
    let mut queue = VecDeque::from_iter(places.iter().map(|place| (place, first_try)));
    let mut failures = String::new();
    while let Some((entry @ (place, checksums), if_unreachable)) = queue.pop_front() {
        log.stage("Fetching", place);
        let file = partial(place);
        let is_resumed = file.exists();
        let fetched = resume(place, &file, flags.offline, if_unreachable);
        let is_whole = fetched.is_ok();
        let error = match fetched.and_then(|()| verify(&file, checksums)) {
            Ok(sha256) => {
                fs_err::rename(&file, kept(&sha256))?;
                places.iter().try_for_each(|(place, _)| cache::remove(&partial(place)))?;
                return Ok(kept(&sha256));
            }
            Err(error) => error,
        };
        if exhaustion::is_full_disk(&error) {
            return cache::remove(&file).and(Err(error));
        }
        if is_whole || fs_err::metadata(&file).is_ok_and(|it| it.len() == 0) {
            cache::remove(&file)?;
        }
        if is_whole && is_resumed {
            // The part from an earlier run may be what is wrong.
            queue.push_front((entry, if_unreachable));
        } else if error.is::<Unreachable>() {
            queue.push_back((entry, IfUnreachable::Retry));
        } else {
            failures += &format!("\n  {place}: {error:#}");
        }
    }
    bail!(
        "cannot get LLVM {}:{failures}\nPass --source with an archive that the line's pin.toml lists, or a git URL",
        pin.version
    )
}

/// Copies a file, a URL or an `apt:` path.
pub fn download(place: &str, to: &Path, offline: bool) -> Result<()> {
    cache::remove(to)?;
    resume(place, to, offline, IfUnreachable::Retry)
}

/// `to` may hold the start of the file.
fn resume(place: &str, to: &Path, offline: bool, if_unreachable: IfUnreachable) -> Result<()> {
    if let Some(path) = local_path(place) {
        fs_err::copy(path, to)?;
        return Ok(());
    }
    ensure!(!offline, "not tried, because of --offline");
    match place.strip_prefix("apt:") {
        Some(path) => apt::download(path, to),
        None => http::download(place, to, if_unreachable),
    }
}

pub fn verify(archive: &Path, pinned: &[&str]) -> Result<String> {
    let actual = checksums::of_file(archive)?;
    ensure!(
        pinned.contains(&actual.as_str()),
        "its SHA-256 is {actual}, but the pin has {}",
        pinned.join(" or ")
    );
    Ok(actual)
}

/// Returns the archive's top folder.
fn unpack(archive: &Path, into: &Path, log: &Log) -> Result<PathBuf> {
    log.stage("Unpacking", archive.display());
    let file = BufReader::new(fs_err::File::open(archive)?);
    let tar = liblzma::bufread::XzDecoder::new_multi_decoder(file);
    archive::unpack(tar, into, LARGEST_SOURCE).map_err(|error| {
        let fix = match exhaustion::is_full_disk(&error) {
            true => "",
            false => "\nIt has the pinned checksum, so pin another archive in the line's pin.toml",
        };
        anyhow!("cannot unpack {}: {error:#}{fix}", archive.display())
    })?;
    fs_err::read_dir(into)?
        .flatten()
        .map(|entry| entry.path())
        .find(|top| top.join("llvm").is_dir())
        .with_context(|| format!("{} has no */llvm folder", archive.display()))
}
