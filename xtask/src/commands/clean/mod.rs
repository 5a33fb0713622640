//! `cargo xtask clean`: what the cache holds, and freeing it.

mod owners;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::HumanBytes;
use regex::Regex;
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

use self::owners::Owners;
use crate::pipeline::Plan;
use crate::request::config::ConfigFlags;
use crate::request::line::Line;
use crate::support::cache::{self, Cache};
use crate::support::text;
use crate::tree::ledger::Ledger;

/// The cache's folders, and the names that this tool gives to what it puts there. Nothing else is
/// ever removed: THROUGHLINE_CACHE may name a folder that has the user's own `work` or `logs`.
const KINDS: [(&str, &str); 8] = [
    ("carried", "KEY"),
    ("downloads", r"[0-9a-f]{64}\.tar\.xz|[0-9.]+-KEY"),
    ("installs", "KEY"),
    ("logs", r"(build-KEY|fetch|install-deps)\.log"),
    ("packs", "[0-9.]+-KEY"),
    ("readers", "KEY|workspace"),
    ("sources", "[0-9.]+-KEY"),
    ("work", "KEY"),
];

#[derive(clap::Args)]
pub struct CleanFlags {
    /// What to remove: a folder such as `work`, or an entry as it is listed [default: only list]
    #[arg(value_name = "FOLDER[/NAME]")]
    chosen: Vec<PathBuf>,
    /// Remove all that this checkout and configuration use on no line
    #[arg(long, conflicts_with_all = ["chosen", "all"])]
    unused: bool,
    /// Remove everything, or with --llvm, everything of that line
    #[arg(long, conflicts_with = "chosen")]
    all: bool,
    #[command(flatten)]
    config: ConfigFlags,
}

pub fn run(root: &Path, flags: &CleanFlags) -> Result<()> {
    let cache = Cache::locate()?;
    let used = match used_on_any_line(root, &flags.config) {
        Ok(used) => used,
        Err(error) if flags.unused => return Err(error),
        // A broken patch must not stand in the way of freeing a full disk.
        Err(_) => Vec::new(),
    };
    let is_used = |entry: &Path| used.contains(&cache.root.join(entry));
    let (owners, line) = (Owners::new(root, &cache), flags.config.llvm.as_deref());
    if flags.chosen.is_empty() && !flags.unused && !flags.all {
        list(&cache, &entries_of(line, root, &cache, &owners)?, &owners, is_used);
        return Ok(());
    }

    if cache.root.exists() {
        cache.lock_everything()?;
    }
    let entries = entries_of(line, root, &cache, &owners)?;
    for name in &flags.chosen {
        let known =
            KINDS.iter().map(|kind| kind.0).chain(entries.iter().filter_map(|it| it.to_str()));
        ensure!(
            known.clone().any(|known| name == Path::new(known)),
            "the cache holds no `{}`; `cargo xtask clean` lists what it does. {}",
            name.display(),
            text::suggest(&name.to_string_lossy(), known)
        );
    }
    // Now, since it needs the source, which may go first.
    let edits =
        Vec::from_iter(entries.iter().filter_map(|it| Some((it.clone(), edits_in(&cache, it)?))));
    let mut freed = 0;
    for entry in &entries {
        let is_named = flags.chosen.iter().any(|name| entry.starts_with(name));
        if flags.all || is_named || (flags.unused && !is_used(entry)) {
            let path = cache.root.join(entry);
            let bytes = size(&path);
            if let Some((_, files)) = edits.iter().find(|(work, _)| work == entry) {
                println!(
                    "Kept {}, where you have edited files. Delete those first:{files}",
                    entry.display()
                );
            } else if cache::evict(&path)? {
                println!("Removed {}", entry.display());
                freed += bytes;
            } else {
                println!("Kept {}, which another run is using", entry.display());
            }
        }
    }
    println!("Freed {}", HumanBytes(freed));
    Ok(())
}

fn used_on_any_line(root: &Path, flags: &ConfigFlags) -> Result<Vec<PathBuf>> {
    let mut used = Vec::new();
    for (major, _) in Line::all(root)? {
        let mut flags = flags.clone();
        flags.llvm = Some(major.to_string());
        used.extend(Plan::new(root, &flags)?.entries());
    }
    Ok(used)
}

/// The entries of `line`, or else all. The cache may hold a line that the checkout no longer has.
fn entries_of(
    line: Option<&str>,
    root: &Path,
    cache: &Cache,
    owners: &Owners,
) -> Result<Vec<PathBuf>> {
    let mut entries = entries(cache)?;
    if let Some(line) = line {
        entries.retain(|entry| owners.of(entry).is_some_and(|major| major.to_string() == line));
        if entries.is_empty() {
            Line::named(root, line)?;
        }
    }
    Ok(entries)
}

/// The files that were edited in a work folder, as lines of a message.
fn edits_in(cache: &Cache, entry: &Path) -> Option<String> {
    let work = Some(cache.root.join(entry)).filter(|_| entry.starts_with("work"))?;
    let ledger = Ledger::of(&work).ok()?;
    let edited = ledger.at_stake().ok().filter(|files| !files.is_empty())?;
    Some(ledger.listing(&edited))
}

fn list(cache: &Cache, entries: &[PathBuf], owners: &Owners, is_used: impl Fn(&Path) -> bool) {
    let (mut total, mut of_lines) = (0, BTreeMap::new());
    for entry in entries {
        let bytes = size(&cache.root.join(entry));
        if let Some(major) = owners.of(entry) {
            *of_lines.entry(major).or_insert(0) += bytes;
        }
        let mark = if is_used(entry) { "  (used here)" } else { "" };
        println!("{:>11}  {}{mark}", HumanBytes(bytes).to_string(), entry.display());
        total += bytes;
    }
    for (major, bytes) in of_lines {
        println!("{:>11}  for LLVM {major}", HumanBytes(bytes).to_string());
    }
    println!("{:>11}  in {}", HumanBytes(total).to_string(), cache.root.display());
    println!("Nothing was removed. Name folders or entries, or pass --unused or --all.");
    println!("With --llvm N, each of these keeps to that line.");
}

/// By their paths from the cache's root.
fn entries(cache: &Cache) -> Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for (kind, names) in KINDS {
        let folder = cache.root.join(kind);
        // What a link leads to is not inside the cache.
        if folder.is_dir() && !folder.is_symlink() {
            let names = names.replace("KEY", "[0-9a-f]{16}");
            let ours = Regex::new(&format!(r"^({names})(\.partial|\.removed)*$"))?;
            for entry in fs_err::read_dir(folder)? {
                let name = entry?.file_name();
                if ours.is_match(&name.to_string_lossy()) {
                    entries.push(Path::new(kind).join(name));
                }
            }
        }
    }
    // In this order `x.removed` goes before `x`, whose removal would take it along.
    entries.sort_by(|a, b| (a.parent(), b).cmp(&(b.parent(), a)));
    Ok(entries)
}

fn size(path: &Path) -> u64 {
    let files = WalkDir::new(path).follow_root_links(false).into_iter().flatten();
    files.filter_map(|file| file.metadata().ok()).map(|file| file.blocks() * 512).sum()
}
