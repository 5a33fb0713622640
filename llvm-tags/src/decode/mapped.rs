//! The code of targets whose mapping symbols, such as `$d`, tell where data lies in it.

use capstone::Capstone;

use super::{Decoder, with_tail_calls};
use crate::disasm::{Flow, Line};
use crate::file::TagFile;
use crate::symbols::Mapping;

/// What an encoding tells.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub flow: Flow,
    /// From the instruction's own address.
    pub target: Option<i64>,
    pub is_conditional: bool,
    pub loads: bool,
    pub stores: bool,
    pub is_padding: bool,
}

impl Facts {
    pub fn flow(flow: Flow) -> Self {
        Self { flow, ..Self::default() }
    }

    pub fn flow_to(flow: Flow, distance: i64) -> Self {
        Self { target: Some(distance), ..Self::flow(flow) }
    }

    pub fn access(is_load: bool) -> Self {
        Self { loads: is_load, stores: !is_load, ..Self::default() }
    }

    pub fn load_and_store() -> Self {
        Self { loads: true, stores: true, ..Self::default() }
    }

    pub fn padding() -> Self {
        Self { is_padding: true, ..Self::default() }
    }
}

pub struct Instruction {
    pub size: usize,
    pub text: String,
    pub facts: Facts,
}

pub trait InstructionSet {
    /// The first of `bytes`, or `None` if they end within it.
    fn read(&mut self, bytes: &[u8], address: u64, mapping: Mapping) -> Option<Instruction>;
}

/// The bits from `high` down to `low`.
pub fn bits(word: u32, high: u32, low: u32) -> u32 {
    word >> low & (u32::MAX >> (31 - (high - low)))
}

pub fn bit(word: u32, place: u32) -> bool {
    word >> place & 1 != 0
}

/// The signed number that these fields make, with the most significant first.
pub fn signed(word: u32, fields: &[(u32, u32)]) -> i64 {
    let (mut value, mut width) = (0_i64, 0);
    for &(high, low) in fields {
        value = value << (high - low + 1) | i64::from(bits(word, high, low));
        width += high - low + 1;
    }
    value << (64 - width) >> (64 - width)
}

/// Of the last instruction, if Capstone knows all of `bytes`.
pub fn text_of(engine: &Capstone, bytes: &[u8], address: u64) -> Option<String> {
    let all = engine.disasm_all(bytes, address).ok()?;
    let is_whole = all.iter().map(|it| it.len()).sum::<usize>() == bytes.len();
    let last = all.last().filter(|_| is_whole)?;
    Some(format!("{} {}", last.mnemonic()?, last.op_str()?).trim_end().to_owned())
}

pub struct Mapped<'f, 'a, Set> {
    file: &'f TagFile<'a>,
    set: Set,
}

impl<'f, 'a, Set> Mapped<'f, 'a, Set> {
    pub fn new(file: &'f TagFile<'a>, set: Set) -> Self {
        Self { file, set }
    }
}

fn data(bytes: &[u8]) -> Instruction {
    let size = bytes.len().min(4);
    let values = Vec::from_iter(bytes[..size].iter().map(|byte| format!("{byte:#04x}")));
    Instruction { size, text: format!(".byte {}", values.join(", ")), facts: Facts::default() }
}

impl<'f, Set: InstructionSet> Decoder<'f> for Mapped<'f, '_, Set> {
    fn decode(&mut self, whole: &Line<'f>, lines: &mut Vec<Line<'f>>) {
        let mut rest = whole.bytes;
        while !rest.is_empty() {
            let done = (whole.bytes.len() - rest.len()) as u64;
            let (address, file_offset) =
                (whole.address.wrapping_add(done), whole.file_offset + done);
            let (mapping, reach) = self.file.symbols.mapping_at(file_offset);
            let bytes = &rest[..reach.min(rest.len() as u64) as usize];
            let code = (mapping != Mapping::Data).then(|| self.set.read(bytes, address, mapping));
            let (is_data, code) = (!matches!(code, Some(Some(_))), code.flatten());
            let Instruction { size, mut text, facts } = code.unwrap_or_else(|| data(bytes));

            let target =
                facts.target.map(|it| self.file.elf.wrapped(address.wrapping_add_signed(it)));
            let callee = target.and_then(|it| self.file.function_starting_at(it));
            text.extend(callee.map(|name| format!(" <{}>", name.escape_debug())));
            let flow = match facts.flow {
                Flow::Jump if facts.is_conditional => Flow::ConditionalJump,
                flow => with_tail_calls(flow, self.file, file_offset, callee),
            };
            lines.push(Line {
                address,
                file_offset,
                bytes: rest.split_off(..size).unwrap_or_default(),
                text,
                record: whole.record,
                flow,
                is_conditional: flow == Flow::ConditionalJump
                    || (facts.is_conditional && flow != Flow::Next),
                loads: facts.loads,
                stores: facts.stores,
                is_padding: facts.is_padding,
                is_data,
            });
        }
    }
}
