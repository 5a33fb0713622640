//! The samples of a profile, whatever its form.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{perf_data, script};

/// Where in its file some code is.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub enum Spot {
    FileOffset(u64),
    /// An address that may be moved by a number of pages, which is the same in all of its `group`.
    Address {
        address: u64,
        group: Group,
        symbol_offset: Option<u64>,
    },
}

/// A process, and whether the address is of a call chain, which `perf script` prints otherwise.
pub type Group = (i32, bool);

#[derive(Clone, Eq, Hash, PartialEq)]
pub struct Frame {
    /// The place in `Profile::objects`. `None` if the profile does not say.
    pub object: Option<usize>,
    pub spot: Spot,
    pub symbol: Option<String>,
}

/// A file that the profiled programs ran.
pub struct Object {
    pub path: PathBuf,
    pub build_id: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct Profile {
    pub objects: Vec<Object>,
    /// How often each stack was seen. It has the innermost frame first.
    pub stacks: HashMap<Vec<Frame>, u64>,
    /// In the order of their first samples.
    events: Vec<String>,
    wanted_event: Option<String>,
    places: HashMap<PathBuf, usize>,
}

#[derive(Clone, Copy)]
pub struct Mapping {
    pub object: usize,
    pub length: u64,
    pub file_offset: u64,
}

/// What each process has mapped, by address.
#[derive(Default)]
pub struct Processes(HashMap<i32, BTreeMap<u64, Mapping>>);

impl Processes {
    pub fn map(&mut self, process: i32, start: u64, new: Mapping) {
        let all = self.0.entry(process).or_default();
        let end = start.saturating_add(new.length);
        // What an older one has beyond the new one stays.
        if let Some((old_start, old)) = all.range(..end).next_back().map(|(at, it)| (*at, *it))
            && let Some(length) = old.length.checked_sub(end - old_start).filter(|it| *it > 0)
        {
            let file_offset = old.file_offset.wrapping_add(end - old_start);
            all.insert(end, Mapping { length, file_offset, ..old });
        }
        for covered in Vec::from_iter(all.range(start..end).map(|(at, _)| *at)) {
            all.remove(&covered);
        }
        all.insert(start, new);
    }

    pub fn fork(&mut self, parent: i32, child: i32) {
        if let Some(all) = self.0.get(&parent).filter(|_| parent != child).cloned() {
            self.0.insert(child, all);
        }
    }

    pub fn clear(&mut self, process: i32) {
        self.0.remove(&process);
    }

    /// The object, and the offset into it.
    pub fn find(&self, process: i32, address: u64) -> Option<(usize, u64)> {
        let (start, mapping) = self.0.get(&process)?.range(..=address).next_back()?;
        let offset = Some(address - start).filter(|offset| *offset < mapping.length)?;
        Some((mapping.object, mapping.file_offset.wrapping_add(offset)))
    }
}

impl Profile {
    /// `-` is the standard input.
    pub fn read(path: &Path, event: Option<&str>) -> Result<Self> {
        let mut bytes = Vec::new();
        match path == Path::new("-") {
            true => drop(std::io::stdin().read_to_end(&mut bytes).context("standard input")?),
            false => bytes = fs_err::read(path)?,
        }
        let mut profile = Self { wanted_event: event.map(str::to_owned), ..Self::default() };
        profile.add_all(&bytes).with_context(|| path.display().to_string())?;
        Ok(profile)
    }

    fn add_all(&mut self, bytes: &[u8]) -> Result<()> {
        match bytes.starts_with(b"PERFILE2") || bytes.starts_with(b"2ELIFREP") {
            true => perf_data::read(bytes, self)?,
            false => script::read(&String::from_utf8_lossy(bytes), self)?,
        }
        let events = self.events.join(", ").escape_debug().to_string();
        match &self.wanted_event {
            Some(event) if self.stacks.is_empty() => {
                bail!("it has no sample of the event `{event}`, but of: {events}")
            }
            None if self.events.len() > 1 => eprintln!(
                "note: only the first of its events counts, unless --event names another: {events}"
            ),
            _ => {}
        }
        ensure!(!self.stacks.is_empty(), "it has no samples");
        Ok(())
    }

    pub fn object(&mut self, path: &str) -> usize {
        *self.places.entry(path.into()).or_insert_with(|| {
            self.objects.push(Object { path: path.into(), build_id: None });
            self.objects.len() - 1
        })
    }

    pub fn add(&mut self, event: &str, stack: Vec<Frame>) {
        if !self.events.iter().any(|known| known == event) {
            self.events.push(event.to_owned());
        }
        let wanted = self.wanted_event.as_ref().unwrap_or(&self.events[0]);
        if !stack.is_empty() && (event == wanted || event.split(':').next() == Some(wanted)) {
            *self.stacks.entry(stack).or_default() += 1;
        }
    }
}
