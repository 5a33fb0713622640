//! The fork as it is on disk: `patches/`, and the layers that a vendor puts on top of it.

pub mod rebasing;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use crate::request::pin::Pin;
use crate::support::{cache, text};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const SERIES: &str = "series";
pub const OVERLAY: &str = "overlay";
const COMPARISONS: [char; 3] = ['<', '=', '>'];

/// Texts by their relative paths.
pub type Files = BTreeMap<PathBuf, String>;

#[derive(Serialize)]
pub struct Patch {
    pub name: String,
    pub text: String,
    /// For messages only: where a layer lies does not change what is built.
    #[serde(skip)]
    pub label: String,
}

/// What all layers together do to one version of LLVM.
#[derive(Default, Serialize)]
pub struct Series {
    pub patches: Vec<Patch>,
    /// The files that the fork adds, by their path in the LLVM tree.
    pub overlay: Files,
    /// How far a rebase is, if these are only the patches that it has ported.
    #[serde(skip)]
    pub partial: Option<String>,
}

impl Series {
    /// The line that `llc --version` prints.
    pub fn fork_version(&self) -> String {
        let partial = self.partial.as_ref().map(|progress| format!(", PARTIAL: {progress}"));
        format!(
            "Throughline {VERSION}, patches {}{}",
            cache::key(self),
            partial.unwrap_or_default()
        )
    }

    pub fn load(root: &Path, layers: &[PathBuf], pin: &Pin) -> Result<Self> {
        let mut layers = Layer::read_all(root, layers)?;
        let partial = rebasing::cut_to_ported(&mut layers, pin)?.map(|it| it.to_string());
        Ok(Self { partial, ..Self::of(&layers, &pin.version)? })
    }

    pub fn of(layers: &[Layer], version: &str) -> Result<Self> {
        let mut series = Self::default();
        for layer in layers {
            let entries = layer.entries()?;
            let wanted = entries.iter().filter(|entry| entry.is_for(version));
            series.patches.extend(wanted.map(|entry| layer.patch(entry)));
            for (path, text) in layer.overlay() {
                ensure!(
                    series.overlay.insert(path.to_owned(), text.to_owned()).is_none(),
                    "{}/overlay/{} would hide a file of a layer below: change that with a patch",
                    layer.label,
                    path.display()
                );
            }
        }
        Ok(series)
    }
}

/// A folder with a `series`, its patches and an overlay.
#[derive(Clone)]
pub struct Layer {
    pub folder: PathBuf,
    /// What messages call the folder.
    pub label: String,
    pub files: Files,
}

impl Layer {
    /// Ours, then the vendor's.
    pub fn read_all(root: &Path, layers: &[PathBuf]) -> Result<Vec<Self>> {
        let ours = Self::read(&root.join("patches"), "patches".to_owned());
        let theirs = layers.iter().map(|folder| Self::read(folder, folder.display().to_string()));
        std::iter::once(ours).chain(theirs).collect()
    }

    fn read(folder: &Path, label: String) -> Result<Self> {
        let series = text::read(&folder.join(SERIES))
            .with_context(|| format!("{label} needs a file named `series`, which may be empty"))?;
        let mut names: Vec<PathBuf> = series.lines().map(|line| split(line).0.into()).collect();
        for entry in fs_err::read_dir(folder)? {
            names.extend(Some(entry?.file_name().into()).filter(|name: &PathBuf| is_patch(name)));
        }
        let mut files = Files::from([(SERIES.into(), series)]);
        for name in names {
            if !files.contains_key(&name) && folder.join(&name).is_file() {
                files.insert(name.clone(), text::read(&folder.join(name))?);
            }
        }
        let overlay = text::read_tree(&folder.join(OVERLAY))?;
        files.extend(overlay.into_iter().map(|(path, text)| (Path::new(OVERLAY).join(path), text)));
        Ok(Self { folder: folder.to_owned(), label, files })
    }

    pub fn series(&self) -> &str {
        self.files.get(Path::new(SERIES)).map_or("", String::as_str)
    }

    /// The lines of `series`, for every version, once they agree with the folder.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let label = &self.label;
        let mut entries: Vec<Entry> = Vec::new();
        for (number, line) in (1..).zip(self.series().lines()) {
            let entry = Entry::parse(line).with_context(|| format!("{label}/series:{number}"))?;
            let Some(entry) = entry else { continue };
            let name = &entry.name;
            ensure!(
                entries.iter().all(|earlier| earlier.name != *name),
                "{label}/series lists {name} twice"
            );
            ensure!(
                self.files.contains_key(Path::new(name)),
                "{label}/series lists `{name}`, and there is no such file: restore it, or remove \
                 line {number}"
            );
            entries.push(entry);
        }
        for path in self.files.keys().filter(|path| is_patch(path) && !path.starts_with(OVERLAY)) {
            ensure!(
                entries.iter().any(|entry| Path::new(&entry.name) == path),
                "{label}/{} is not in {label}/series: list it there, or move it away",
                path.display()
            );
        }
        Ok(entries)
    }

    /// The patch of one of `entries`.
    pub fn patch(&self, entry: &Entry) -> Patch {
        let mut text = self.files[Path::new(&entry.name)].clone();
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Patch { name: entry.name.clone(), text, label: format!("{}/{}", self.label, entry.name) }
    }

    /// The added files, by their path in the LLVM tree.
    pub fn overlay(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.files
            .iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(OVERLAY).ok()?, text.as_str())))
    }
}

fn is_patch(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "patch")
}

/// A line of `series`: `name.patch`, or with the versions that it is for, `name.patch >=19 <20`.
#[derive(Clone, Default, PartialEq)]
pub struct Entry {
    pub name: String,
    bounds: Vec<Bound>,
}

impl Entry {
    /// `None` for a blank line or a comment.
    pub fn parse(line: &str) -> Result<Option<Self>> {
        let (name, mut range) = split(line);
        if name.is_empty() {
            ensure!(range.is_empty(), "the range `{range}` must follow the name of a patch");
            return Ok(None);
        }
        let mut bounds = Vec::new();
        while !range.is_empty() {
            let (sign, rest) =
                range.split_at(range.len() - range.trim_start_matches(COMPARISONS).len());
            let (number, rest) = rest.split_at(rest.find(COMPARISONS).unwrap_or(rest.len()));
            let number = number.trim().trim_end_matches(',');
            match (sign, version_parts(number)) {
                ("<" | "<=" | "=" | ">=" | ">", Some(parts)) => {
                    bounds.push(Bound { sign: sign.to_owned(), parts })
                }
                _ => bail!("`{sign}{number}` is not a range of versions such as `>=22.1 <23`"),
            }
            range = rest;
        }
        Ok(Some(Self { name: name.to_owned(), bounds }))
    }

    pub fn is_for(&self, version: &str) -> bool {
        let version = version_parts(version).unwrap_or_default();
        self.bounds.iter().all(|bound| bound.admits(&version))
    }

    pub fn has_range(&self) -> bool {
        !self.bounds.is_empty()
    }

    pub fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{}", self.name)?;
        for Bound { sign, parts } in &self.bounds {
            write!(to, " {sign}{}", Vec::from_iter(parts.iter().map(u32::to_string)).join("."))?;
        }
        Ok(())
    }
}

/// The name and the range of a line of `series`.
fn split(line: &str) -> (&str, &str) {
    let line = line.split('#').next().unwrap_or_default();
    let (name, range) = line.split_at(line.find(COMPARISONS).unwrap_or(line.len()));
    (name.trim(), range.trim())
}

fn version_parts(version: &str) -> Option<Vec<u32>> {
    version.split('.').map(|part| part.parse().ok()).collect()
}

#[derive(Clone, PartialEq)]
struct Bound {
    sign: String,
    parts: Vec<u32>,
}

impl Bound {
    /// Only as many parts count as the bound has, so `<=19` admits 19.1.7.
    fn admits(&self, version: &[u32]) -> bool {
        let version = version.iter().chain(std::iter::repeat(&0)).take(self.parts.len());
        self.sign.contains(match version.cmp(&self.parts) {
            Ordering::Less => '<',
            Ordering::Equal => '=',
            Ordering::Greater => '>',
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Entry;

    #[test]
    fn a_range_compares_as_many_parts_as_it_has() {
        let admits = |range: &str| {
            Entry::parse(&format!("a b.patch {range}")).unwrap().unwrap().is_for("19.1.7")
        };
        for range in ["", "=19", "<=19", ">=19.1.7", ">9", ">= 19, < 19.1.10", "<20 # >21"] {
            assert!(admits(range), "{range}");
        }
        for range in [">19", "<19.1", "=19.1.6", ">=16 <19", ">=20"] {
            assert!(!admits(range), "{range}");
        }
    }

    #[test]
    fn a_malformed_range_is_refused() {
        for line in ["a >", "a =>19", "a >=19 20", "a <19.x", "a >=19.", ">=19"] {
            assert!(Entry::parse(line).is_err(), "{line}");
        }
    }
}
