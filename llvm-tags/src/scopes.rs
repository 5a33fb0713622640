//! What has tags beside instructions: loops, functions and globals.

use std::collections::HashMap;
use std::ops::Range;

use crate::contents::{Contents, LoopPart, RawGlobal, RawPart};
use crate::elf::CodeSection;
use crate::error::{Error, Result};
use crate::file::TagFile;
use crate::table::Tag;
use crate::value::Value;

/// A tagged function or a loop, in all the sections that it lies in.
pub(crate) struct RawRegion {
    /// Places in `Contents::parts`. That with a loop's header is the first.
    parts: Vec<usize>,
    parent: Option<usize>,
    depth: usize,
}

/// The regions by where they start, and an index of their ranges.
#[derive(Default)]
pub(crate) struct Regions {
    all: Vec<RawRegion>,
    /// Each range with its region, and with the furthest end among it and those before.
    ranges: Vec<(Range<u64>, usize, u64)>,
}

/// A tagged function, or a loop. An untagged loop is listed if it is around a tagged one, or if
/// its function has reasons.
#[derive(Clone, Copy)]
pub struct Region<'f> {
    regions: &'f Regions,
    contents: &'f Contents,
    code: &'f [CodeSection<'f>],
    place: usize,
}

/// One of the transformations that made a copy of a loop.
#[derive(Clone, Debug, Eq, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Such as `vectorized`.
    pub step: String,
    /// A factor, or for `peeled` a count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Global<'f> {
    contents: &'f Contents,
    raw: &'f RawGlobal,
}

impl Regions {
    pub fn join(contents: &Contents) -> Self {
        let (mut regions, mut places) = (Self::default(), HashMap::new());
        for (at, part) in contents.parts.iter().enumerate() {
            let chunk = &contents.chunks[part.chunk];
            let key = |number| (chunk.table, &chunk.names, number);
            let of_loop = part.of_loop.as_ref();
            let parent = of_loop.and_then(|it| places.get(&key(Some(it.parent?))).copied());
            let place = *places.entry(key(of_loop.map(|it| it.number))).or_insert_with(|| {
                let depth = parent.map_or(1, |parent: usize| regions.all[parent].depth + 1);
                regions.all.push(RawRegion { parts: Vec::new(), parent, depth });
                regions.all.len() - 1
            });
            let parts = &mut regions.all[place].parts;
            parts.insert(
                if of_loop.is_some_and(|it| it.header.is_some()) { 0 } else { parts.len() },
                at,
            );
            regions.ranges.extend(part.file_ranges.iter().map(|range| (range.clone(), place, 0)));
        }
        regions.ranges.sort_by_key(|(range, place, _)| (range.start, *place));
        let mut furthest = 0;
        for (range, _, reach) in &mut regions.ranges {
            furthest = range.end.max(furthest);
            *reach = furthest;
        }
        regions
    }
}

impl TagFile<'_> {
    fn region(&self, place: usize) -> Region<'_> {
        Region { regions: &self.regions, contents: &self.contents, code: &self.elf.code, place }
    }

    /// The tagged functions and the loops, in the order of the file.
    pub fn regions(&self) -> impl Iterator<Item = Region<'_>> {
        let mut all = Vec::from_iter((0..self.regions.all.len()).map(|place| self.region(place)));
        all.sort_by_key(|region| region.first().file_ranges[0].start);
        all.into_iter()
    }

    /// Those that hold this byte of the file: the function, then the loops from the outermost.
    pub fn regions_at(&self, offset: u64) -> Vec<Region<'_>> {
        let ranges = &self.regions.ranges;
        let near = ranges[ranges.partition_point(|(.., reach)| *reach <= offset)..].iter();
        let holders = near.take_while(|(range, ..)| range.start <= offset);
        let holders = holders.filter(|(range, ..)| range.contains(&offset));
        let mut found = Vec::from_iter(holders.map(|&(_, place, _)| self.region(place)));
        found.sort_by_key(Region::depth);
        found
    }

    pub fn globals(&self) -> impl Iterator<Item = Global<'_>> {
        self.contents.globals.iter().map(|raw| Global { contents: &self.contents, raw })
    }
}

impl<'f> Region<'f> {
    fn raw(&self) -> &'f RawRegion {
        &self.regions.all[self.place]
    }

    fn first(&self) -> &'f RawPart {
        &self.contents.parts[self.raw().parts[0]]
    }

    fn code_of(&self, part: &RawPart) -> &'f CodeSection<'f> {
        &self.code[self.contents.chunks[part.chunk].section]
    }

    fn of_loop(&self) -> Option<&'f LoopPart> {
        self.first().of_loop.as_ref()
    }

    /// Tells it from the file's other regions.
    pub fn number(&self) -> usize {
        self.place
    }

    pub fn is_loop(&self) -> bool {
        self.of_loop().is_some()
    }

    pub fn function(&self) -> &'f str {
        &self.contents.chunks[self.first().chunk].names[0]
    }

    pub fn section(&self) -> &'f str {
        &self.code_of(self.first()).name
    }

    /// That of a loop's header, or of a function's start. In a debug file it only orders them.
    pub fn file_offset(&self) -> u64 {
        self.of_loop().and_then(|it| it.header).unwrap_or(self.first().file_ranges[0].start)
    }

    pub fn address(&self) -> u64 {
        self.code_of(self.first()).address_of(self.file_offset())
    }

    /// The addresses of its code, that of the loops in it included.
    pub fn ranges(&self) -> Vec<Range<u64>> {
        let parts = self.raw().parts.iter().map(|at| &self.contents.parts[*at]);
        let ranges = parts.flat_map(|part| {
            let code = self.code_of(part);
            part.file_ranges.iter().map(|it| code.address_of(it.start)..code.address_of(it.end))
        });
        ranges.collect()
    }

    pub fn parent(&self) -> Option<Self> {
        self.raw().parent.map(|place| Self { place, ..*self })
    }

    /// 0 for a function, and 1 for an outermost loop.
    pub fn depth(&self) -> usize {
        if self.is_loop() { self.raw().depth } else { 0 }
    }

    /// What made this copy of a tagged loop, in order. The original has no step.
    pub fn steps(&self) -> Result<Option<Vec<Step>>> {
        let Some(node) = self.of_loop().and_then(|it| it.steps) else { return Ok(None) };
        let table = self.contents.chunks[self.first().chunk].table;
        let step = |step: &Value| {
            let (word, by) = match step.operands() {
                [Value::String(word)] => (word, None),
                [Value::String(word), Value::Integer(by)] => (word, Some(by.cast_unsigned())),
                _ => return Err(Error::Damaged("the history of a loop is malformed")),
            };
            Ok(Step { step: String::from_utf8_lossy(word).into_owned(), by })
        };
        let steps = self.contents.table(table).node(node)?;
        steps.operands().iter().map(step).collect::<Result<_>>().map(Some)
    }

    pub fn tags(&self) -> impl ExactSizeIterator<Item = Tag<'f>> + use<'f> {
        let (contents, part) = (self.contents, self.first());
        contents.tags_in(contents.chunks[part.chunk].table, &part.tags)
    }
}

impl<'f> Global<'f> {
    pub fn name(&self) -> &'f str {
        &self.raw.name
    }

    /// `None` if it is thread-local. Also if it is common or a merged constant, and no symbol tells.
    pub fn address(&self) -> Option<u64> {
        self.raw.place.as_ref().map(|place| place.address)
    }

    /// Also `None` if it has no bytes in the file.
    pub fn file_offset(&self) -> Option<u64> {
        self.raw.place.as_ref()?.file_offset
    }

    pub fn section(&self) -> Option<&'f str> {
        self.raw.place.as_ref().map(|place| &*place.section)
    }

    pub fn size(&self) -> u64 {
        self.raw.size
    }

    pub fn tags(&self) -> impl ExactSizeIterator<Item = Tag<'f>> + use<'f> {
        self.contents.tags_in(self.raw.table, &self.raw.tags)
    }
}
