//! Stacks in the form that flame graphs are drawn from.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;

use super::placement::Placement;
use super::samples::{Frame, Profile};
use super::tables::{By, Subject};

type Placed<'s, 'f, 'a> = &'s [(Subject<'f, 'a>, Placement<'f, 'a>)];

/// The frame's function and its loops, and for the innermost what its instruction has.
fn names_of(
    frame: &Frame,
    is_innermost: bool,
    profile: &Profile,
    files: Placed,
    tables: &[By],
) -> Result<Vec<String>> {
    let found =
        files.iter().find_map(|(subject, placement)| Some((subject, placement.offset_of(frame)?)));
    let object = frame.object.and_then(|at| profile.objects[at].path.file_name());
    let outside = frame.symbol.clone().or(object.map(|name| name.to_string_lossy().into_owned()));
    let outside = outside.as_deref().unwrap_or("[unknown]");
    let Some((subject, offset)) = found else {
        return Ok(vec![outside.escape_debug().to_string()]);
    };
    // A caller's frame has the address after its call.
    let offset = offset.saturating_sub((!is_innermost).into());

    let mut names = vec![subject.function_at(offset).unwrap_or(outside).escape_debug().to_string()];
    let regions = subject.file.regions_at(offset).into_iter();
    for region in regions.filter(|region| region.is_loop() && tables.contains(&By::Loop)) {
        names.push(subject.loop_entry(region)?.1);
    }
    let mut entries = if is_innermost { subject.entries_at(offset)? } else { Vec::new() };
    entries.dedup_by(|a, b| a.1 == b.1);
    for by in tables {
        let labels = Vec::from_iter(entries.iter().filter(|it| it.0 == *by).map(|it| &*it.1));
        names.extend((!labels.is_empty()).then(|| labels.join(" + ")));
    }
    Ok(names)
}

pub fn write(profile: &Profile, files: Placed, tables: &[By], out: &mut impl Write) -> Result<()> {
    let mut lines = BTreeMap::<String, u64>::new();
    for (stack, samples) in &profile.stacks {
        let mut names = Vec::new();
        for (depth, frame) in stack.iter().enumerate().rev() {
            names.extend(names_of(frame, depth == 0, profile, files, tables)?);
        }
        let names = Vec::from_iter(names.iter().map(|name| name.replace(';', ",")));
        *lines.entry(names.join(";")).or_default() += samples;
    }
    Ok(lines.iter().try_for_each(|(line, samples)| writeln!(out, "{line} {samples}"))?)
}
