//! The fork as it is on disk: `patches/`, and the layers that a vendor puts on top of it.

mod entry;
pub mod outline;
pub mod rebasing;

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

pub use self::entry::Entry;
use self::entry::split;
use self::outline::Outline;
use crate::request::line::Line;
use crate::request::pin::Pin;
use crate::support::{cache, text};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const SERIES: &str = "series";
pub const OVERLAY: &str = "overlay";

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
    /// Those of them that are executable.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub scripts: BTreeSet<PathBuf>,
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

    pub fn load(root: &Path, line: Line, layers: &[PathBuf], pin: &Pin) -> Result<Self> {
        let mut layers = Layer::read_all(root, line, layers)?;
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
                // Where all files look executable, as on Windows' disks, the first line decides.
                let file = layer.home.join(OVERLAY).join(path).metadata();
                let is_executable = file.is_ok_and(|file| file.permissions().mode() & 0o100 != 0);
                if is_executable && text.starts_with("#!") {
                    series.scripts.insert(path.to_owned());
                }
            }
        }
        Ok(series)
    }
}

/// A folder with a `series`, its patches and an overlay.
#[derive(Clone)]
pub struct Layer {
    pub folder: PathBuf,
    /// Has the overlay and the shared patches. It is `folder`, but for a further line of ours.
    pub home: PathBuf,
    /// What messages call the folder.
    pub label: String,
    /// The line that the layer was read for.
    pub line: Line,
    pub files: Files,
    /// On a further line, the patches whose files serve the default line too.
    pub shared: BTreeSet<PathBuf>,
}

impl Layer {
    /// Ours, then the vendor's.
    pub fn read_all(root: &Path, line: Line, layers: &[PathBuf]) -> Result<Vec<Self>> {
        let theirs = layers.iter().map(|it| Self::read(it, it, it.display().to_string(), line));
        std::iter::once(Self::of_line(root, line)).chain(theirs).collect()
    }

    /// Ours.
    pub fn of_line(root: &Path, line: Line) -> Result<Self> {
        Self::read(&line.folder(root), &Line::Default.folder(root), line.label(), line)
    }

    fn read(folder: &Path, home: &Path, label: String, line: Line) -> Result<Self> {
        let series = text::read(&folder.join(SERIES))
            .with_context(|| format!("{label} needs a file named `series`, which may be empty"))?;
        let listed = Vec::from_iter(series.lines().map(|line| PathBuf::from(split(line).0)));
        let is_shared = |name: &&PathBuf| {
            let is_replaced = folder != home && folder.join(name).exists();
            line != Line::Default && home.join(name).is_file() && !is_replaced
        };
        let (files, shared) = (Files::new(), listed.iter().filter(is_shared).cloned().collect());
        let mut layer =
            Self { folder: folder.into(), home: home.into(), label, line, files, shared };
        layer.read_files(listed)?;
        let is_commented_out = |name: &str| {
            let comments = series.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
            comments.map(|line| split(line.trim_start_matches('#')).0).any(|it| it == name)
        };
        let mut unlisted = Vec::new();
        for entry in fs_err::read_dir(folder)? {
            let name = entry?.file_name();
            if is_patch(name.as_ref())
                && !text::is_litter(&name)
                && !is_commented_out(&name.to_string_lossy())
                && !layer.files.contains_key(Path::new(&name))
            {
                unlisted.push(PathBuf::from(name));
            }
        }
        layer.files.insert(SERIES.into(), series);
        if layer.is_shared_with_quilt() {
            for name in unlisted {
                eprintln!("warning: {}/{} is not in the series", layer.label, name.display());
            }
        } else {
            layer.read_files(unlisted)?;
        }
        let overlay = text::read_tree(&home.join(OVERLAY))?.into_iter();
        layer.files.extend(overlay.map(|(path, text)| (Path::new(OVERLAY).join(path), text)));
        Ok(layer)
    }

    fn read_files(&mut self, names: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        for name in names {
            let file = self.read_from(&name);
            if file.is_file() {
                self.files.insert(name, text::read(&file)?);
            }
        }
        Ok(())
    }

    /// Where one of `files` is on disk.
    pub fn read_from(&self, path: &Path) -> PathBuf {
        if self.shared.contains(path) { self.home.join(path) } else { self.written_to(path) }
    }

    /// A further line of ours never changes a shared patch, but gets one of its own.
    pub fn written_to(&self, path: &Path) -> PathBuf {
        (if path.starts_with(OVERLAY) { &self.home } else { &self.folder }).join(path)
    }

    /// What messages call a `file` that `read_from` or `written_to` gave.
    pub fn shown(&self, file: &Path) -> String {
        match file.strip_prefix(&self.folder) {
            Ok(path) => format!("{}/{}", self.label, path.display()),
            Err(_) => {
                let path = file.strip_prefix(&self.home).unwrap_or(file);
                format!("{}/{}", Line::Default.label(), path.display())
            }
        }
    }

    /// Its patches then keep their form, and our rules on reasons and unlisted files only warn.
    pub fn is_shared_with_quilt(&self) -> bool {
        const MARKS: [&str; 5] =
            ["Index: ", "Description:", "Origin:", "Forwarded:", "Last-Update:"];
        let is_of_quilt = |(name, text): (&PathBuf, &String)| {
            let is_plain_diff = !text.starts_with("Subject:") && !text.contains("diff --git ");
            let has_mark = |line: &str| MARKS.iter().any(|mark| line.starts_with(mark));
            let lines = Outline::of(text).head.lines().count() + 1;
            !is_patch(name) || is_plain_diff || text.lines().take(lines).any(has_mark)
        };
        let listed = self.series().lines().map(|line| Path::new(split(line).0));
        self.folder.ends_with("debian/patches")
            || listed.filter_map(|name| self.files.get_key_value(name)).any(is_of_quilt)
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
        let label = self.shown(&self.read_from(entry.name.as_ref()));
        Patch { name: entry.name.clone(), text, label }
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
