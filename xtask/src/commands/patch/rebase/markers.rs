//! Finds the conflict markers that a resolution left behind.
//!
//! Such a line can be content too, as under a title in reStructuredText. So a file may have as many
//! as a merge of its sides explains.

use std::path::Path;

use anyhow::Result;
use git2::Oid;

use crate::commands::patch::merge::Merge;
use crate::commands::patch::repo::Repo;

const DIVIDER: &str = "=======";
const MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", DIVIDER, ">>>>>>>"];

/// Each as `FILE:LINE`, in the files that differ between `start` and `work`.
pub fn leftover(repo: &Repo, start: Oid, work: Oid, merge: Option<&Merge>) -> Result<Vec<String>> {
    let mut places = Vec::new();
    for path in repo.differences(start, work)? {
        let text_in = |commit| -> Result<String> {
            let bytes = repo.blob(commit, &path)?.map(|blob| blob.bytes).unwrap_or_default();
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        let (mut sides, mut has_conflict) = <([String; 3], bool)>::default();
        for stage in merge.iter().flat_map(|merge| merge.stages_of(&path)) {
            let blob = repo.objects.find_blob(stage.blob)?;
            sides[usize::from(stage.number.clamp(1, 3)) - 1] =
                String::from_utf8_lossy(blob.content()).into_owned();
            has_conflict = true;
        }
        if !has_conflict {
            let before = text_in(start)?;
            let merged = merge.filter(|merge| !merge.unresolved.contains(&path));
            sides = [before.clone(), before, text_in(merged.map_or(start, |merge| merge.result))?];
        }
        let text = text_in(work)?;
        let is_prose = has_ending(&path, &["rst", "md"]);
        let may_gain_titles = !has_conflict && (is_prose || has_ending(&path, &["txt"]));
        let markers = MARKERS.iter().filter(|marker| **marker != DIVIDER || !may_gain_titles);
        let mut lines = Vec::from_iter(markers.flat_map(|it| surplus(it, &text, &sides, is_prose)));
        lines.sort_unstable();
        places.extend(lines.iter().map(|line| format!("{}:{line}", path.display())));
    }
    Ok(places)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending == *known))
}

/// The numbers of the suspect lines, if `text` has more of `marker` than its sides explain.
fn surplus(marker: &str, text: &str, sides: &[String; 3], is_prose: bool) -> Vec<usize> {
    let [base, ours, theirs] = sides.each_ref().map(|side| occurrences(marker, side));
    let is_new_title = |above: &str| {
        let is_new = !sides.iter().any(|side| side.lines().any(|line| line == above));
        is_prose && marker == DIVIDER && above.chars().count() == DIVIDER.len() && is_new
    };
    let mut found = occurrences(marker, text);
    found.retain(|(_, above)| !is_new_title(above));
    if found.len() <= ours.len() + theirs.len().saturating_sub(base.len()) {
        return Vec::new();
    }
    let is_known = |above: &str| ours.iter().chain(&theirs).any(|(_, known)| *known == above);
    if found.iter().any(|(_, above)| !is_known(above)) {
        found.retain(|(_, above)| !is_known(above));
    }
    found.into_iter().map(|(number, _)| number).collect()
}

/// Each with its number and the line above it.
fn occurrences<'a>(marker: &str, text: &'a str) -> Vec<(usize, &'a str)> {
    let is_marker = |line: &str| {
        let label = line.trim_end().strip_prefix(marker);
        label.is_some_and(|it| it.is_empty() || (marker != DIVIDER && it.starts_with(' ')))
    };
    let lines = (1..).zip(std::iter::once("").chain(text.lines())).zip(text.lines());
    lines.filter(|(_, line)| is_marker(line)).map(|(place, _)| place).collect()
}
