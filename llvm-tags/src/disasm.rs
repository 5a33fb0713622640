//! Code, cut into instructions.

use std::ops::Range;

use crate::decode::decoder_for;
use crate::elf::CodeSection;
use crate::error::Result;
use crate::file::{Record, TagFile};

/// A function, or the part of it that lies in one section.
pub struct Listing<'f> {
    pub function: &'f str,
    pub lines: Vec<Line<'f>>,
}

/// Where control goes from an instruction.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Flow {
    #[default]
    Next,
    /// A tail call too, where the bytes show it.
    Call,
    IndirectCall,
    Jump,
    ConditionalJump,
    /// Through a table of places in its function.
    Switch,
    /// A tail call or a computed `goto`: the bytes do not tell.
    IndirectJump,
    Return,
}

#[derive(Default)]
#[non_exhaustive]
pub struct Line<'f> {
    pub address: u64,
    pub file_offset: u64,
    pub bytes: &'f [u8],
    /// Empty for code that cannot be decoded, which is cut only at its records.
    pub text: String,
    pub record: Option<Record<'f>>,
    /// This and the rest are from the bytes, and not from the record.
    pub flow: Flow,
    /// A condition decides whether control goes there. On Arm, a call or a return may have one.
    pub is_conditional: bool,
    pub loads: bool,
    pub stores: bool,
    /// What an assembler or a linker fills a gap with.
    pub is_padding: bool,
    /// A constant or a table that lies in the code, and is marked so.
    pub is_data: bool,
}

impl TagFile<'_> {
    /// The tagged functions whose names `wanted` accepts, in the order of the file.
    /// There are none in a debug file.
    pub fn listings(&self, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Listing<'_>> {
        let mut groups = vec![Vec::new(); self.contents.chunks.len()];
        for record in self.records().filter(|record| self.has_code() && wanted(record.function())) {
            groups[record.raw.chunk].push(record);
        }
        groups.retain(|records| !records.is_empty());
        groups.sort_by_key(|records| records[0].file_offset());
        groups.into_iter().map(|records| self.listing(&records))
    }

    fn listing<'f>(&'f self, records: &[Record<'f>]) -> Listing<'f> {
        let chunk = &self.contents.chunks[records[0].raw.chunk];
        let section = &self.elf.code[chunk.section];
        let section_end = section.file_offset + section.bytes.len() as u64;
        let symbol = self.symbols.functions_at(chunk.file_range.start).next();
        let whole = symbol.map_or(chunk.file_range.clone(), |symbol| {
            let end = symbol.file_offset.saturating_add(symbol.size).min(section_end);
            symbol.file_offset.max(section.file_offset)..end
        });

        Listing { function: records[0].function(), lines: self.decode(section, whole, records) }
    }

    /// All the file's code, tagged or not, with the name of each piece's section. It is cut where a
    /// function starts, and a piece that no symbol names has an empty name.
    pub fn all_code(&self) -> Result<impl Iterator<Item = (&str, Listing<'_>)>> {
        decoder_for(self)?;
        let functions = Vec::from_iter(self.symbols.functions());
        let records = Vec::from_iter(self.records());
        let mut pieces = Vec::new();
        for section in &self.elf.code {
            let (mut at, end) =
                (section.file_offset, section.file_offset + section.bytes.len() as u64);
            let mut name = "";
            let first = functions.partition_point(|it| it.file_offset < at);
            for symbol in functions[first..].iter().take_while(|it| it.file_offset < end) {
                pieces.push((section, name, at..symbol.file_offset));
                (at, name) = (symbol.file_offset, &symbol.name);
            }
            pieces.push((section, name, at..end));
        }
        pieces.retain(|(.., range)| !range.is_empty());
        Ok(pieces.into_iter().map(move |(section, function, range)| {
            let [first, last] = [range.start, range.end]
                .map(|at| records.partition_point(|it| it.file_offset() < at));
            let lines = self.decode(section, range, &records[first..last]);
            (&*section.name, Listing { function, lines })
        }))
    }

    /// Whether an instruction starts here that only fills a gap in a tagged function, as before an
    /// aligned loop.
    pub fn is_padding_at(&self, offset: u64) -> bool {
        const LONGEST_INSTRUCTION: u64 = 15;
        let Some(section) = self.elf.code_at_offset(offset) else { return false };
        let end = (offset + LONGEST_INSTRUCTION).min(section.file_offset + section.size);
        self.nearest(offset).first().is_some_and(|record| record.distance_from(offset) != 0)
            && self.decode(section, offset..end, &[]).first().is_some_and(|line| line.is_padding)
    }

    /// Decoding starts afresh at each record, so that data in the code misleads it only so far.
    fn decode<'f>(
        &'f self,
        section: &'f CodeSection,
        whole: Range<u64>,
        records: &[Record<'f>],
    ) -> Vec<Line<'f>> {
        let (mut lines, mut at, mut decoder) = (Vec::new(), whole.start, decoder_for(self).ok());
        let mut add = |range: Range<u64>, record| {
            let [start, end] =
                [range.start, range.end].map(|at| at.wrapping_sub(section.file_offset) as usize);
            let Some(bytes) = section.bytes.get(start..end).filter(|it| !it.is_empty()) else {
                return;
            };
            let (address, file_offset) = (section.address_of(range.start), range.start);
            let piece = Line { address, file_offset, bytes, record, ..Line::default() };
            match &mut decoder {
                Some(decoder) => decoder.decode(&piece, &mut lines),
                None => lines.push(piece),
            }
        };
        for record in records {
            // Folded copies have their records at the same places.
            if record.file_offset() >= at || record.file_offset() < whole.start {
                add(at..record.file_offset(), None);
                add(record.raw.file_range.clone(), Some(*record));
                at = record.raw.file_range.end;
            }
        }
        add(at..whole.end, None);
        lines
    }

    pub(crate) fn function_starting_at(&self, address: u64) -> Option<&str> {
        // Before linking, a call's bytes do not hold its target.
        let mut sections = self.elf.code.iter().take_while(|_| !self.elf.is_relocatable());
        let offset = sections.find_map(|code| code.file_offset_of(address))?;
        Some(&self.symbols.function_starting_at(offset)?.name)
    }
}
