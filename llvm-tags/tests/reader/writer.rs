//! Writes random tag sections, and notes what a reader must find in them.

use fastrand::Rng;
use object::write::{Object, Relocation};
use object::{Architecture, BinaryFormat, Endianness, RelocationFlags, SectionKind, elf};

#[derive(Default)]
pub struct Sections {
    pub code: Vec<u8>,
    pub chunks: Vec<u8>,
    pub table: Vec<u8>,
    /// Where each chunk's address is stored, and that address.
    addresses: Vec<(usize, usize)>,
    pub expected: Vec<String>,
}

fn unsigned(to: &mut Vec<u8>, number: usize) {
    leb128::write::unsigned(to, number as u64).unwrap();
}

impl Sections {
    fn string(&mut self, text: &str) -> usize {
        let offset = self.table.len();
        unsigned(&mut self.table, text.len());
        self.table.extend(text.bytes().chain([0]));
        offset
    }

    fn node(&mut self, count: usize, operands: &[u8]) -> usize {
        let offset = self.table.len();
        unsigned(&mut self.table, count);
        self.table.extend(operands);
        offset
    }

    /// Returns its offset and its JSON.
    fn random_node(&mut self, rng: &mut Rng, depth: usize) -> (usize, String) {
        let (mut operands, mut json) = (Vec::new(), Vec::new());
        for _ in 0..rng.usize(..4) {
            let kind = rng.u8(..if depth == 0 { 3 } else { 4 });
            operands.push([0, 1, 3, 2][usize::from(kind)]);
            json.push(match kind {
                0 => "null".to_owned(),
                1 => {
                    let text = String::from_iter((0..rng.usize(..5)).map(|_| rng.char(..)));
                    unsigned(&mut operands, self.string(&text));
                    serde_json::to_string(&text).unwrap()
                }
                2 => {
                    let number = rng.i64(..) >> rng.u32(..64);
                    leb128::write::signed(&mut operands, number).unwrap();
                    let quote = if number.unsigned_abs() > 1 << 53 { "\"" } else { "" };
                    format!("{quote}{number}{quote}")
                }
                _ => {
                    let (offset, text) = self.random_node(rng, depth - 1);
                    unsigned(&mut operands, offset);
                    text
                }
            });
        }
        (self.node(json.len(), &operands), format!("[{}]", json.join(",")))
    }

    fn add_function(&mut self, rng: &mut Rng, name: &str) {
        let (start, mut last_node, mut records) = (self.code.len(), 0, Vec::new());
        for _ in 0..rng.usize(1..8) {
            let (gap, size) = (rng.usize(..3), rng.usize(1..9));
            let (class, count) = (rng.usize(..32), rng.usize(1..4));
            let address = self.code.len() + gap;
            self.code.extend((0..gap + size).map(|_| rng.u8(..)));
            unsigned(&mut records, class | usize::from(gap > 0) << 5 | (count - 1) << 6);
            if gap > 0 {
                unsigned(&mut records, gap);
            }
            unsigned(&mut records, size);
            for kind in &["a", "b", "c"][..count] {
                unsigned(&mut records, self.string(kind));
                let (node, json) = self.random_node(rng, 2);
                leb128::write::signed(&mut records, node as i64 - last_node).unwrap();
                last_node = node as i64;
                self.expected.push(format!("{address} {size} {class} {name} {kind} {json}"));
            }
        }
        let (mut names, mut body) = (vec![1], vec![0; 16]);
        unsigned(&mut names, self.string(name));
        unsigned(&mut body, self.node(1, &names));
        unsigned(&mut body, self.code.len() - start);
        body.extend(records);
        self.chunks.push(1);
        self.chunks.extend((body.len() as u32).to_le_bytes());
        self.addresses.push((self.chunks.len(), start));
        self.chunks.extend(body);
    }

    pub fn object(&self) -> Vec<u8> {
        let mut object = Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
        let [code, table, chunks] = [
            (".text", SectionKind::Text, &self.code),
            (".llvm_tag_values", SectionKind::Other, &self.table),
            (".llvm_tags", SectionKind::Other, &self.chunks),
        ]
        .map(|(name, kind, bytes)| {
            let section = object.add_section(Vec::new(), name.into(), kind);
            object.append_section_data(section, bytes, 1);
            section
        });
        for &(field, address) in &self.addresses {
            for (offset, target, addend) in [(field, code, address), (field + 8, table, 0)] {
                let relocation = Relocation {
                    offset: offset as u64,
                    symbol: object.section_symbol(target),
                    addend: addend as i64,
                    flags: RelocationFlags::Elf { r_type: elf::R_X86_64_64 },
                };
                object.add_relocation(chunks, relocation).unwrap();
            }
        }
        object.write().unwrap()
    }
}

pub fn random_sections(rng: &mut Rng) -> Sections {
    let mut sections = Sections { table: vec![1, 0, 0, 0, 0, 0], ..Sections::default() };
    for index in 0..rng.usize(1..4) {
        sections.add_function(rng, &format!("f{index}"));
    }
    let size = sections.table.len();
    for (index, byte) in sections.table[1..6].iter_mut().enumerate() {
        *byte = (size >> (7 * index)) as u8 & 0x7f | if index < 4 { 0x80 } else { 0 };
    }
    sections
}
