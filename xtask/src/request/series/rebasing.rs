//! A layer's folder `rebasing/`: a half-done rebase, as files that can be committed and built.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Layer;
use crate::request::line::Line;
use crate::request::pin::{PIN, Pin};
use crate::support::text;

const FOLDER: &str = "rebasing";
/// Written last and removed first: a rebase is under way while this exists.
pub const PROGRESS: &str = "progress.toml";
/// The layer as the rebase found it.
pub const OLD: &str = "old";
/// The layer as far as it is ported.
pub const NEW: &str = "new";

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    pub from: String,
    pub to: String,
    /// The overlay is a step, and so is each line of `series`.
    pub done: usize,
    pub steps: usize,
    /// Whether the next step awaits the user.
    pub stopped: bool,
    /// The files of that step that are not staged yet.
    pub unresolved: Vec<PathBuf>,
    /// What a vendor's new base has and the old one must lack, such as a file's new name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_in_old_base: Vec<PathBuf>,
}

impl Progress {
    pub fn of(layer: &Layer) -> Result<Option<Self>> {
        let file = folder(layer).join(PROGRESS);
        file.exists().then(|| text::read_toml(&file)).transpose()
    }

    pub fn ensure_is_for(&self, pin: &Pin, layer: &Layer) -> Result<()> {
        ensure!(
            self.to == pin.version,
            "{} is a rebase to LLVM {}, and the pin is {}: use the Throughline that it began \
             with, or run `patch rebase --abort`",
            label(layer),
            self.to,
            pin.version
        );
        Ok(())
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{} of {} ported to LLVM {}", self.done, self.steps, self.to)
    }
}

pub fn folder(layer: &Layer) -> PathBuf {
    layer.folder.join(FOLDER)
}

pub fn label(layer: &Layer) -> String {
    format!("{}/{FOLDER}", layer.label)
}

/// `OLD` or `NEW`, each a layer like any other.
pub fn side(layer: &Layer, side: &str) -> Result<Layer> {
    let folder = folder(layer).join(side);
    Layer::read(&folder, &folder, format!("{}/{side}", label(layer)), layer.line)
}

/// The LLVM that a build takes: the new one, as soon as our patches have begun to move.
pub fn pin_to_build(root: &Path, line: Line) -> Result<Pin> {
    let folder = line.folder(root).join(FOLDER);
    let pin = match folder.join(PROGRESS).exists() {
        true => Pin::read(&folder.join(NEW).join(PIN))?,
        false => line.pin(root)?,
    };
    ensure!(
        line.admits(&pin),
        "{} pins LLVM {}, and so is not ported yet: run `patch rebase VERSION{}`",
        line.label(),
        pin.version,
        line.flag()
    );
    Ok(pin)
}

/// Puts its ported part in the place of the first layer that is being rebased, and leaves out the
/// layers above, which need the rest. Warns of all that, and returns how far the rebase is.
pub fn cut_to_ported(layers: &mut Vec<Layer>, pin: &Pin) -> Result<Option<Progress>> {
    for (index, layer) in layers.iter().enumerate() {
        let Some(progress) = Progress::of(layer)? else { continue };
        progress.ensure_is_for(pin, layer)?;
        let (name, ported) = (&layer.label, side(layer, NEW)?);
        eprintln!("warning: this is a PARTIAL fork: {name} is being rebased, with {progress}");
        if side(layer, OLD)?.files != layer.files {
            eprintln!("warning: {name} has changed since, but a build reads {}", ported.label);
        }
        for above in layers.drain(index..).skip(1) {
            eprintln!("warning: {} is left out until that rebase is done", above.label);
        }
        layers.push(ported);
        return Ok(Some(progress));
    }
    Ok(None)
}
