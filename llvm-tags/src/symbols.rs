//! The symbols of a file's code.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::OnceLock;

use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::elf::Elf;

pub(crate) struct Symbol<'a> {
    pub name: Cow<'a, str>,
    pub file_offset: u64,
    pub size: u64,
    is_function: bool,
}

/// What a mapping symbol says of the bytes after it.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Mapping {
    Code,
    Thumb,
    Data,
}

pub(crate) struct Symbols<'a> {
    by_offset: Vec<Symbol<'a>>,
    /// By file offset. There is one at the start of each section too.
    mappings: BTreeMap<u64, Mapping>,
    has_mappings: bool,
    by_name: OnceLock<HashMap<Cow<'a, str>, BTreeSet<u64>>>,
}

impl Symbol<'_> {
    fn mapping(&self) -> Option<Mapping> {
        match self.name.split('.').next().filter(|_| !self.is_function)? {
            "$a" => Some(Mapping::Code),
            "$t" => Some(Mapping::Thumb),
            "$d" => Some(Mapping::Data),
            // On RISC-V, the extensions follow.
            name => name.starts_with("$x").then_some(Mapping::Code),
        }
    }

    /// Also with a version, as in `name@@V1`, or as a part of it, such as `name.cold`.
    pub fn is_of(&self, function: &str) -> bool {
        let rest = self.name.strip_prefix(function);
        rest.is_some_and(|rest| {
            let starts = ["@", ".cold", ".eh", ".__part.", ".llvm."];
            rest.is_empty() || starts.iter().any(|start| rest.starts_with(start))
        })
    }
}

fn symbol_in<'a>(
    elf: &Elf,
    source: &object::File<'a>,
    symbol: &object::Symbol<'a, '_>,
) -> Option<Symbol<'a>> {
    let is_function = symbol.kind() == SymbolKind::Text;
    let address =
        if is_function { elf.without_mode_bit(symbol.address()) } else { symbol.address() };
    let index = symbol.section_index()?;
    // A debug file may number its sections otherwise.
    let section = match elf.is_relocatable() {
        true => elf.code_with_index(index)?,
        false => {
            let (at, _) = elf.code_at(address)?;
            let own = source.section_by_index(index).ok()?;
            Some(at).filter(|at| elf.code[*at].address == own.address())?
        }
    };
    Some(Symbol {
        name: String::from_utf8_lossy(symbol.name_bytes().ok().filter(|name| !name.is_empty())?),
        file_offset: elf.code[section].file_offset_of(address)?,
        size: symbol.size(),
        is_function,
    })
}

impl<'a> Symbols<'a> {
    pub fn read(elf: &Elf<'a>, debug_file: Option<&object::File<'a>>) -> Self {
        let mut all = Vec::new();
        for source in [&elf.object].into_iter().chain(debug_file) {
            let symbols = source.symbols().chain(source.dynamic_symbols());
            all.extend(symbols.filter_map(|symbol| symbol_in(elf, source, &symbol)));
        }
        all.sort_by(|a, b| (a.file_offset, &a.name).cmp(&(b.file_offset, &b.name)));
        all.dedup_by(|a, b| (a.file_offset, &a.name) == (b.file_offset, &b.name));
        let marked =
            Vec::from_iter(all.iter().filter_map(|it| Some((it.file_offset, it.mapping()?))));
        let has_mappings = !marked.is_empty();
        let mut mappings =
            BTreeMap::from_iter(elf.code.iter().map(|it| (it.file_offset, Mapping::Code)));
        // Of two at one place, that of data marks no bytes.
        let (data, code): (Vec<_>, Vec<_>) =
            marked.into_iter().partition(|it| it.1 == Mapping::Data);
        mappings.extend(data.into_iter().chain(code));
        Self { by_offset: all, mappings, has_mappings, by_name: OnceLock::new() }
    }

    pub fn has_mappings(&self) -> bool {
        self.has_mappings
    }

    /// With how many bytes from there it holds for.
    pub fn mapping_at(&self, offset: u64) -> (Mapping, u64) {
        let own = self.mappings.range(..=offset).next_back().map_or(Mapping::Code, |(_, it)| *it);
        let next = self.mappings.range(offset..).find(|(start, _)| **start > offset);
        (own, next.map_or(u64::MAX, |(start, _)| start - offset))
    }

    pub fn offsets_of(&self, name: &str) -> impl Iterator<Item = u64> {
        let index = self.by_name.get_or_init(|| {
            let mut index = HashMap::<_, BTreeSet<u64>>::new();
            for symbol in &self.by_offset {
                index.entry(symbol.name.clone()).or_default().insert(symbol.file_offset);
            }
            index
        });
        index.get(name).into_iter().flatten().copied()
    }

    pub fn functions(&self) -> impl Iterator<Item = &Symbol<'a>> {
        self.by_offset.iter().filter(|symbol| symbol.is_function)
    }

    /// Also one with no size, as a linker's veneer is.
    pub fn function_starting_at(&self, offset: u64) -> Option<&Symbol<'a>> {
        let from = &self.by_offset[self.by_offset.partition_point(|s| s.file_offset < offset)..];
        from.iter().take_while(|it| it.file_offset == offset).find(|it| it.is_function)
    }

    /// The functions that start last at or before `offset`, and reach it.
    pub fn functions_at(&self, offset: u64) -> impl Iterator<Item = &Symbol<'a>> {
        let before = &self.by_offset[..self.by_offset.partition_point(|s| s.file_offset <= offset)];
        let functions = before.iter().rev().filter(|symbol| symbol.is_function);
        let start = functions.clone().next().map(|symbol| symbol.file_offset);
        (functions.take_while(move |symbol| Some(symbol.file_offset) == start))
            .filter(move |symbol| offset - symbol.file_offset < symbol.size)
    }
}
