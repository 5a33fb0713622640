//! A section of records, and what its relocations make of the numbers in it.

use std::borrow::Cow;
use std::collections::HashMap;

use object::{
    Architecture, Object, ObjectSection, ObjectSymbol, Relocation, RelocationTarget, SectionIndex,
};

use crate::elf::{Elf, has_addresses};
use crate::error::{Error, Result};

pub(crate) const UNLOADED: &str = ".llvm_tags";
const LOADED: [&str; 2] = ["llvm_tags_code", "llvm_tags"];
const UNRESOLVED: Error = Error::Damaged("an address has no usable relocation");

pub(crate) struct TagSection<'a, 'f> {
    elf: &'f Elf<'a>,
    /// The file that holds it: that of the code, or its debug file.
    holder: &'f object::File<'a>,
    pub bytes: Cow<'a, [u8]>,
    /// Its own address, if it is loaded. The addresses in it are then relative.
    loaded_at: Option<u64>,
    relocations: HashMap<u64, Vec<Relocation>>,
}

/// A number as it is stored, `offset` bytes into a tag section.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub offset: u64,
    pub stored: u64,
}

impl<'a, 'f> TagSection<'a, 'f> {
    pub fn all(elf: &'f Elf<'a>, holder: &'f object::File<'a>) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for section in holder.sections() {
            let loaded_at = match &*String::from_utf8_lossy(section.name_bytes()?) {
                UNLOADED => None,
                name if LOADED.contains(&name) => Some(section.address()),
                _ => continue,
            };
            let mut relocations = HashMap::<_, Vec<_>>::new();
            for (offset, relocation) in section.relocations().filter(|_| elf.is_relocatable()) {
                relocations.entry(offset).or_default().push(relocation);
            }
            let bytes = section.uncompressed_data()?;
            found.push(Self { elf, holder, bytes, loaded_at, relocations });
        }
        Ok(found)
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded_at.is_some()
    }

    /// Their linkers change the size of code, so a distance is a sum and a difference.
    fn has_paired_relocations(&self) -> bool {
        use Architecture::{LoongArch32, LoongArch64, Riscv32, Riscv64};
        matches!(self.holder.architecture(), Riscv32 | Riscv64 | LoongArch32 | LoongArch64)
    }

    fn unknown_relocations(&self) -> Error {
        Error::UnknownRelocations(format!("{:?}", self.holder.architecture()))
    }

    fn target(&self, relocation: &Relocation, field: Field) -> Result<(SectionIndex, u64)> {
        let RelocationTarget::Symbol(index) = relocation.target() else { return Err(UNRESOLVED) };
        let symbol = self.holder.symbol_by_index(index)?;
        let addend = match relocation.has_implicit_addend() {
            true => field.stored,
            false => relocation.addend().cast_unsigned(),
        };
        let section = symbol.section_index().ok_or(UNRESOLVED)?;
        Ok((section, self.elf.wrapped(symbol.address().wrapping_add(addend))))
    }

    pub fn distance(&self, field: Field) -> Result<u64> {
        match self.relocations.get(&field.offset).map(Vec::as_slice) {
            None => Ok(field.stored),
            Some([to, from]) if self.has_paired_relocations() => {
                let (to, from) = (self.target(to, field)?, self.target(from, field)?);
                to.1.checked_sub(from.1).filter(|_| to.0 == from.0).ok_or(UNRESOLVED)
            }
            Some(_) => Err(self.unknown_relocations()),
        }
    }

    fn relocated(&self, field: Field) -> Result<(SectionIndex, u64)> {
        match self.relocations.get(&field.offset).ok_or(UNRESOLVED)?.as_slice() {
            [to] => self.target(to, field),
            [to, ..] if self.has_paired_relocations() => self.target(to, field),
            _ => Err(self.unknown_relocations()),
        }
    }

    fn linked_address(&self, field: Field) -> u64 {
        let base = self.loaded_at.map_or(0, |start| start.wrapping_add(field.offset));
        self.elf.wrapped(base.wrapping_add(field.stored))
    }

    /// The place in `Elf::code`, and the offset into that section.
    pub fn code_at(&self, field: Field) -> Result<Option<(usize, u64)>> {
        if !self.elf.is_relocatable() {
            return Ok(self.elf.code_at(self.elf.without_mode_bit(self.linked_address(field))));
        }
        let (index, offset) = self.relocated(field)?;
        Ok(self.elf.code_with_index(index).zip(Some(self.elf.without_mode_bit(offset))))
    }

    /// The loaded section that holds what lies `distance` past the field, and the offset into it.
    pub fn data_at(
        &self,
        field: Field,
        distance: u64,
    ) -> Result<Option<(object::Section<'a, 'f>, u64)>> {
        let file = &self.elf.object;
        if self.elf.is_relocatable() {
            let (index, offset) = self.relocated(field)?;
            return Ok(Some((file.section_by_index(index)?, offset.wrapping_add(distance))));
        }
        let base = self.linked_address(field);
        let holders = file.sections().filter(has_addresses).filter_map(|section| {
            let offset = base.checked_sub(section.address())?.checked_add(distance)?;
            (offset <= section.size()).then_some((section, offset))
        });
        // Only a global of no size lies at a section's end.
        Ok(holders.min_by_key(|(section, offset)| *offset == section.size()))
    }

    /// The section of values, and the offset into it.
    pub fn values_at(&self, field: Field) -> Result<(object::Section<'a, 'f>, u64)> {
        if self.elf.is_relocatable() {
            let (index, offset) = self.relocated(field)?;
            return Ok((self.holder.section_by_index(index)?, offset));
        }
        let name = if self.is_loaded() { "llvm_tag_values" } else { ".llvm_tag_values" };
        let section = self.holder.section_by_name(name);
        let section = section.ok_or(Error::Damaged("the section of its values is missing"))?;
        let offset = self.linked_address(field).wrapping_sub(section.address());
        Ok((section, offset))
    }
}
