//! What a rebase does to the set of lines: it adds one, or moves one away from the others.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::commands::patch::fork::Fork;
use crate::request::line::Line;
use crate::request::pin::{PIN, Pin};
use crate::request::series::{Layer, OVERLAY, SERIES};
use crate::support::{cache, text};

/// Refuses a rebase that would give two lines one major version, or a line another than its name.
pub fn ensure_can_move(root: &Path, line: Line, to: &Pin) -> Result<()> {
    let major = to.major();
    ensure!(
        line.admits(to),
        "{} cannot move to LLVM {major}: pass --add-line to begin another line from it",
        line.label()
    );
    let holder = Line::all(root)?.into_iter().find(|(known, _)| *known == major);
    ensure!(
        holder.is_none_or(|(_, holder)| holder == line),
        "there is a line for LLVM {major} already: to move that one, pass --llvm {major}"
    );
    Ok(())
}

/// Makes the folder of the line for `to`, as a twin of the fork's line that is yet to be rebased.
pub fn add(root: &Path, fork: &Fork, to: &Pin) -> Result<Line> {
    let (major, from) = (to.major(), fork.layer());
    ensure!(
        Line::named(root, &major.to_string()).is_err(),
        "there is a line for LLVM {major} already: to move it, pass --llvm {major} and no --add-line"
    );
    // A wrong checksum should leave no folder behind.
    fork.source(to)?;
    let line = Line::Further(major);
    let folder = line.folder(root);
    ensure!(!folder.exists(), "a new line needs the folder {}: move it away", line.label());
    let is_own = |path: &Path| from.line != Line::Default && !from.shared.contains(path);
    for (path, text) in from.files.iter().filter(|(path, _)| !path.starts_with(OVERLAY)) {
        if path == Path::new(SERIES) || is_own(path) {
            cache::write_whole(&folder.join(path), text)?;
        }
    }
    cache::write_whole(&folder.join(PIN), text::read(&from.folder.join(PIN))?)?;
    Ok(line)
}

/// After an abort, takes back a line that never got its own pin.
pub fn remove_if_unported(fork: &Fork) -> Result<()> {
    let layer = fork.layer();
    if fork.below().is_empty() && !layer.line.admits(&fork.pin) {
        cache::remove(&layer.folder)?;
        layer.folder.parent().map(fs_err::remove_dir);
        eprintln!("{:>12} {}", "Removed", layer.label);
    }
    Ok(())
}

/// Gives each further line its own copy of the patches that it shares, since those of the default
/// line are about to be for another LLVM.
pub fn stop_sharing(root: &Path) -> Result<()> {
    for (_, line) in Line::all(root)?.into_iter().skip(1) {
        let layer = Layer::of_line(root, line)?;
        for path in &layer.shared {
            cache::write_whole(&layer.folder.join(path), &layer.files[path])?;
        }
        if !layer.shared.is_empty() {
            let (label, flag) = (&layer.label, line.flag());
            eprintln!("note: {label} now has its own copy of each patch: run `patch export{flag}`");
        }
    }
    Ok(())
}
