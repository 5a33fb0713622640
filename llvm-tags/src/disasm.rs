//! The code of each tagged function, cut into instructions.

use std::ops::Range;

use iced_x86::{Decoder, DecoderOptions, Formatter, GasFormatter, OpKind};
use object::{Architecture, Object};

use crate::elf::CodeSection;
use crate::file::{Record, TagFile};

/// A function, or the part of it that lies in one section.
pub struct Listing<'f> {
    pub function: &'f str,
    pub lines: Vec<Line<'f>>,
}

pub struct Line<'f> {
    pub address: u64,
    pub bytes: &'f [u8],
    /// AT&T syntax. Empty for code other than x86, which is cut only at its records.
    pub text: String,
    pub record: Option<Record<'f>>,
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

        // Decoding starts afresh at each record, so that data in the code misleads it only so far.
        let (mut lines, mut at) = (Vec::new(), whole.start);
        for record in records {
            self.decode(section, at..record.file_offset(), None, &mut lines);
            self.decode(section, record.raw.file_range.clone(), Some(*record), &mut lines);
            at = record.raw.file_range.end;
        }
        self.decode(section, at..whole.end, None, &mut lines);
        Listing { function: records[0].function(), lines }
    }

    fn decode<'f>(
        &'f self,
        section: &'f CodeSection,
        range: Range<u64>,
        record: Option<Record<'f>>,
        lines: &mut Vec<Line<'f>>,
    ) {
        if range.is_empty() {
            return;
        }
        let [start, end] = [range.start, range.end].map(|at| at - section.file_offset);
        let address = section.address.wrapping_add(start);
        let mut rest = &section.bytes[start as usize..end as usize];
        let bitness = match self.elf.object.architecture() {
            Architecture::X86_64 | Architecture::X86_64_X32 => 64,
            Architecture::I386 => 32,
            _ => return lines.push(Line { address, bytes: rest, text: String::new(), record }),
        };
        let mut formatter = GasFormatter::new();
        formatter.options_mut().set_uppercase_hex(false);
        formatter.options_mut().set_branch_leading_zeros(false);
        for instruction in Decoder::with_ip(bitness, rest, address, DecoderOptions::NONE) {
            let mut text = String::new();
            formatter.format(&instruction, &mut text);
            if matches!(instruction.op0_kind(), OpKind::NearBranch32 | OpKind::NearBranch64)
                && let Some(callee) = self.function_starting_at(instruction.near_branch_target())
            {
                text += &format!(" <{}>", callee.escape_debug());
            }
            let bytes = rest.split_off(..instruction.len()).unwrap_or_default();
            lines.push(Line { address: instruction.ip(), bytes, text, record });
        }
    }

    fn function_starting_at(&self, address: u64) -> Option<&str> {
        // Before linking, a call's bytes do not hold its target.
        let mut sections = self.elf.code.iter().take_while(|_| !self.elf.is_relocatable());
        let offset = sections.find_map(|code| code.file_offset_of(address))?;
        let symbol =
            self.symbols.functions_at(offset).find(|symbol| symbol.file_offset == offset)?;
        Some(&symbol.name)
    }
}
