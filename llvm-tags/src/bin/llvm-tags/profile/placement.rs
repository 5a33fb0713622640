//! Which samples are in a tagged file, and at which of its bytes.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use llvm_tags::TagFile;

use super::samples::{Frame, Group, Object, Profile, Spot};
use crate::places::LoadBase;

const PAGE: u64 = 4096;

/// How one file's addresses appear in a profile.
pub struct Placement<'f, 'a> {
    pub file: &'f TagFile<'a>,
    /// Places in `Profile::objects`. `None` stands for samples that name no file.
    objects: HashSet<Option<usize>>,
    /// What each group's addresses were moved by.
    shifts: HashMap<Group, u64>,
}

/// perf keeps 20 bytes of each, padded with zeros or less the last ones.
fn is_same_build(recorded: &[u8], own: &[u8]) -> bool {
    (0..20).all(|at| recorded.get(at).unwrap_or(&0) == own.get(at).unwrap_or(&0))
}

pub fn is_other_build(object: &Object, file: &TagFile) -> bool {
    object
        .build_id
        .as_ref()
        .zip(file.build_id())
        .is_some_and(|(recorded, own)| !is_same_build(recorded, own))
}

/// By build ID, or else by path, or else by the file's name.
fn objects_of(profile: &Profile, path: &Path, file: &TagFile) -> Result<HashSet<Option<usize>>> {
    let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
    let own = real(path);
    let tests: [&dyn Fn(&Object) -> bool; 3] = [
        &|it| it.build_id.is_some() && file.build_id().is_some() && !is_other_build(it, file),
        &|it| real(&it.path) == own,
        &|it| [path, &own].iter().any(|path| path.file_name() == it.path.file_name()),
    ];
    for test in tests {
        let found = Vec::from_iter(profile.objects.iter().enumerate().filter(|(_, it)| test(it)));
        ensure!(
            !found.iter().any(|(_, it)| is_other_build(it, file)),
            "{} is not the build that was profiled",
            path.display()
        );
        if !found.is_empty() {
            return Ok(found.into_iter().map(|(at, _)| Some(at)).collect());
        }
    }
    Ok(HashSet::new())
}

/// `perf script` hides where a file was loaded. Only one shift puts each symbol of its samples at
/// the start of a function, of that name if the file spells it so.
fn shifts_that_fit(file: &TagFile, symbols: &BTreeSet<(u64, &str)>) -> BTreeSet<u64> {
    let starts =
        HashSet::<u64>::from_iter(file.function_starts().filter_map(|at| file.address_of(at)));
    let fits = |shift: &u64| {
        symbols.iter().all(|(start, name)| {
            let start = start.wrapping_sub(*shift);
            let mut named =
                file.symbol_offsets(name).filter_map(|at| file.address_of(at)).peekable();
            if named.peek().is_some() {
                named.any(|own| own == start)
            } else {
                starts.contains(&start)
            }
        })
    };
    let shifts = symbols
        .first()
        .into_iter()
        .flat_map(|(first, _)| starts.iter().map(|own| first.wrapping_sub(*own)));
    shifts.filter(|shift| shift % PAGE == 0).filter(fits).collect()
}

impl<'f, 'a> Placement<'f, 'a> {
    /// With `is_alone`, the samples that name no file are taken to be of this one.
    pub fn find(
        profile: &Profile,
        path: &Path,
        file: &'f TagFile<'a>,
        is_alone: bool,
        base: &LoadBase,
    ) -> Result<Self> {
        let mut objects = objects_of(profile, path, file)?;
        objects.extend(is_alone.then_some(None));

        let mut groups = HashMap::<Group, BTreeSet<_>>::new();
        for frame in profile.stacks.keys().flatten().filter(|it| objects.contains(&it.object)) {
            if let Spot::Address { address, group, symbol_offset } = frame.spot {
                let name = frame
                    .symbol
                    .as_deref()
                    .filter(|it| !it.ends_with("@plt") && frame.object.is_some());
                let symbol = symbol_offset
                    .zip(name)
                    .map(|(offset, name)| (address.wrapping_sub(offset), name));
                groups.entry(group).or_default().extend(symbol);
            }
        }
        // In a call chain, an address is already relative to its file.
        let mut shifts = HashMap::new();
        for (group @ (_, in_chain), symbols) in groups {
            let fitting = Vec::from_iter(shifts_that_fit(file, &symbols));
            let shift = match (&fitting[..], base.load_base) {
                (&[only], _) => only,
                ([], _) if !symbols.is_empty() => bail!(
                    "{} is not the build that was profiled: its symbols differ",
                    path.display()
                ),
                (_, None) if !in_chain && file.linked_base() == 0 => bail!(
                    "the samples do not say where {} was loaded: give perf.data, or the output of \
                     `perf script --show-mmap-events`, or --load-base",
                    path.display()
                ),
                _ if in_chain => continue,
                _ => base.undo(file, 0).wrapping_neg(),
            };
            shifts.insert(group, shift);
        }
        Ok(Self { file, objects, shifts })
    }

    /// The byte of the file's code that the frame is at.
    pub fn offset_of(&self, frame: &Frame) -> Option<u64> {
        self.objects.get(&frame.object)?;
        match frame.spot {
            Spot::Address { address, group, .. } if self.shifts.contains_key(&group) => {
                self.file.offsets_of(address.wrapping_sub(self.shifts[&group])).next()
            }
            Spot::FileOffset(offset) | Spot::Address { address: offset, .. } => {
                Some(offset).filter(|offset| self.file.is_code_offset(*offset))
            }
        }
    }

    /// The samples at each byte.
    pub fn heat(&self, profile: &Profile) -> HashMap<u64, u64> {
        let mut heat = HashMap::new();
        for (stack, count) in &profile.stacks {
            if let Some(offset) = self.offset_of(&stack[0]) {
                *heat.entry(offset).or_default() += count;
            }
        }
        heat
    }
}
