//! Where a tagged global is, and the search for one whose record has only its name.

use std::cell::OnceCell;
use std::collections::HashMap;

use object::{Object, ObjectKind, ObjectSection, ObjectSymbol, SymbolKind};

use crate::elf::has_addresses;
use crate::error::Result;

pub(crate) struct DataPlace {
    pub section: String,
    pub address: u64,
    pub file_offset: Option<u64>,
}

pub(crate) enum Found {
    At(DataPlace),
    /// The file's symbols would list it.
    Dropped,
    Unknown,
}

pub(crate) struct Variables<'a, 'f> {
    file: &'f object::File<'a>,
    /// The file, unless it is stripped.
    with_symbols: &'f object::File<'a>,
    by_name: OnceCell<HashMap<&'a [u8], Vec<object::Symbol<'a, 'f>>>>,
}

impl DataPlace {
    pub fn new(section: &object::Section, offset: u64) -> Result<Self> {
        Ok(Self {
            section: String::from_utf8_lossy(section.name_bytes()?).into_owned(),
            address: section.address().wrapping_add(offset),
            file_offset: section.file_range().map(|(start, _)| start.wrapping_add(offset)),
        })
    }
}

impl Found {
    pub fn place(self) -> Option<DataPlace> {
        if let Self::At(place) = self { Some(place) } else { None }
    }
}

impl<'a, 'f> Variables<'a, 'f> {
    pub fn new(file: &'f object::File<'a>, debug_file: Option<&'f object::File<'a>>) -> Self {
        let with_symbols = debug_file.filter(|_| file.symbol_table().is_none()).unwrap_or(file);
        Self { file, with_symbols, by_name: OnceCell::new() }
    }

    fn named(&self, name: &str) -> &[object::Symbol<'a, 'f>] {
        let all = self.by_name.get_or_init(|| {
            let mut all = HashMap::<_, Vec<_>>::new();
            for symbol in self.with_symbols.symbols().filter(|it| it.kind() == SymbolKind::Data) {
                all.entry(symbol.name_bytes().unwrap_or_default()).or_default().push(symbol);
            }
            all
        });
        all.get(name.as_bytes()).map_or(&[], Vec::as_slice)
    }

    fn section_of(&self, symbol: &object::Symbol) -> Option<object::Section<'a, 'f>> {
        if self.file.kind() == ObjectKind::Relocatable {
            return self.file.section_by_index(symbol.section_index()?).ok();
        }
        let mut sections = self.file.sections().filter(has_addresses);
        sections.find(|it| symbol.address().wrapping_sub(it.address()) < it.size())
    }

    /// A static variable of another file may have the name too, so a local needs its `checksum`.
    pub fn find(&self, name: &str, size: u64, checksum: Option<u64>) -> Result<Found> {
        let named = self.named(name);
        for symbol in named.iter().filter(|it| it.size() == size) {
            let Some(section) = self.section_of(symbol) else { continue };
            let bytes = section.data_range(symbol.address(), size)?;
            let is_it = match checksum {
                Some(_) => bytes.map(|bytes| crc32fast::hash(bytes).into()) == checksum,
                None => symbol.is_global() && symbol.section().index().is_some(),
            };
            if is_it {
                let offset = symbol.address().wrapping_sub(section.address());
                return Ok(Found::At(DataPlace::new(&section, offset)?));
            }
        }
        let is_listed = self.with_symbols.symbol_table().is_some() && !name.starts_with(".L");
        Ok(if named.is_empty() && is_listed { Found::Dropped } else { Found::Unknown })
    }
}
