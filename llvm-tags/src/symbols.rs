//! The symbols of a file's code.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::elf::Elf;

pub(crate) struct Symbol<'a> {
    pub name: Cow<'a, str>,
    pub file_offset: u64,
    pub size: u64,
    is_function: bool,
}

pub(crate) struct Symbols<'a> {
    by_offset: Vec<Symbol<'a>>,
    by_name: OnceLock<HashMap<Cow<'a, str>, BTreeSet<u64>>>,
}

impl Symbol<'_> {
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
        Self { by_offset: all, by_name: OnceLock::new() }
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

    /// The functions that start last at or before `offset`, and reach it.
    pub fn functions_at(&self, offset: u64) -> impl Iterator<Item = &Symbol<'a>> {
        let before = &self.by_offset[..self.by_offset.partition_point(|s| s.file_offset <= offset)];
        let functions = before.iter().rev().filter(|symbol| symbol.is_function);
        let start = functions.clone().next().map(|symbol| symbol.file_offset);
        (functions.take_while(move |symbol| Some(symbol.file_offset) == start))
            .filter(move |symbol| offset - symbol.file_offset < symbol.size)
    }
}
