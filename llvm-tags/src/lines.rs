//! Source lines from DWARF, for code that has no ID to lead there.

use std::rc::Rc;

use gimli::{EndianRcSlice, RunTimeEndian};
use object::{Object, ObjectSection, ObjectSymbol, RelocationKind, RelocationTarget};

use crate::elf::Elf;
use crate::error::Result;
use crate::file::TagFile;

pub struct Lines<'f> {
    elf: &'f Elf<'f>,
    context: addr2line::Context<EndianRcSlice<RunTimeEndian>>,
}

/// Before linking, all code has the address 0. So this relocates it to its file offset.
fn relocate(elf: &Elf, section: &object::Section, bytes: &mut [u8]) -> Option<()> {
    for (offset, relocation) in section.relocations() {
        let RelocationTarget::Symbol(index) = relocation.target() else { return None };
        let symbol = elf.object.symbol_by_index(index).ok()?;
        let code = symbol.section_index().and_then(|index| elf.code_with_index(index));
        if relocation.kind() != RelocationKind::Absolute {
            // Such as the offset of a thread's variable, which no line depends on.
            code.is_none().then_some(())?;
            continue;
        }
        let field = bytes.get_mut(usize::try_from(offset).ok()?..)?;
        let field = field.get_mut(..usize::from(relocation.size() / 8))?;
        let mut stored = [0; 8];
        stored.get_mut(..field.len())?.copy_from_slice(field);
        let addend = match relocation.has_implicit_addend() {
            true => u64::from_le_bytes(stored),
            false => relocation.addend().cast_unsigned(),
        };
        let target = symbol.address().wrapping_add(code.map_or(0, |at| elf.code[at].file_offset));
        field.copy_from_slice(&target.wrapping_add(addend).to_le_bytes()[..field.len()]);
    }
    elf.object.is_little_endian().then_some(())
}

impl TagFile<'_> {
    /// `None` if neither the file nor its debug file has a table of lines that can be read.
    pub fn lines(&self) -> Result<Option<Lines<'_>>> {
        let mut files = [&self.elf.object].into_iter().chain(&self.debug_file);
        let Some(file) = files.find(|file| file.section_by_name(".debug_line").is_some()) else {
            return Ok(None);
        };
        let order =
            if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
        let mut is_relocated = true;
        let dwarf = gimli::Dwarf::load(|id| -> Result<_> {
            let mut bytes = Vec::new();
            if let Some(section) = file.section_by_name(id.name()) {
                bytes = section.uncompressed_data()?.into_owned();
                is_relocated &= !self.elf.is_relocatable()
                    || relocate(&self.elf, &section, &mut bytes).is_some();
            }
            Ok(EndianRcSlice::new(Rc::from(bytes), order))
        })?;
        if !is_relocated {
            return Ok(None);
        }
        Ok(Some(Lines { elf: &self.elf, context: addr2line::Context::from_dwarf(dwarf)? }))
    }
}

impl Lines<'_> {
    /// The path, the line and the column of the code at this byte of the file.
    pub fn at(&self, offset: u64) -> Result<Option<(&str, u32, u32)>> {
        let Some(code) = self.elf.code_at_offset(offset) else { return Ok(None) };
        let address = if self.elf.is_relocatable() { offset } else { code.address_of(offset) };
        let found = self.context.find_location(address)?;
        Ok(found.and_then(|it| Some((it.file?, it.line?, it.column.unwrap_or_default()))))
    }
}
