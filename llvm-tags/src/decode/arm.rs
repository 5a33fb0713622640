//! 32-bit Arm: the choice between its two instruction sets, and the encodings of the older one.

use capstone::Capstone;
use capstone::arch::arm::{ArchExtraMode, ArchMode};
use capstone::arch::{BuildsCapstone, BuildsCapstoneExtraMode};
use object::{FileFlags, Object, elf};

use super::mapped::{Facts, Instruction, InstructionSet, bit, bits, signed, text_of};
use super::thumb::Thumb;
use crate::disasm::Flow;
use crate::elf::Elf;
use crate::error::Result;
use crate::symbols::Mapping;

pub const STACK_POINTER: u32 = 13;
pub const LINK_REGISTER: u32 = 14;
pub const PROGRAM_COUNTER: u32 = 15;
pub const ALWAYS: u32 = 14;

/// `nop`, `mov r0, r0`, and what the linkers fill with.
const PADDING: [u32; 4] = [0xe320_f000, 0xe1a0_0000, 0, 0xd4d4_d4d4];
/// With a jump after it, this is how a processor without `blx` calls.
const MOV_LR_PC: u32 = 0x01a0_e00f;

pub struct Arm {
    engine: Capstone,
    thumb: Thumb,
    is_big_endian: bool,
    last_word: u32,
}

pub fn engine(mode: ArchMode, extra: ArchExtraMode) -> Result<Capstone> {
    Ok(Capstone::new().arm().mode(mode).extra_mode([extra].into_iter()).build()?)
}

impl Arm {
    pub fn new(file: &Elf) -> Result<Self> {
        // A linker that sets this flag has turned the instructions around, and not the data.
        let is_turned = matches!(file.object.flags(), FileFlags::Elf { e_flags, .. }
            if e_flags.contains(elf::EF_ARM_BE8));
        let is_big_endian = !file.object.is_little_endian() && !is_turned;
        let engine = engine(ArchMode::Arm, ArchExtraMode::V8)?;
        Ok(Self { engine, thumb: Thumb::new()?, is_big_endian, last_word: 0 })
    }
}

impl InstructionSet for Arm {
    fn read(&mut self, bytes: &[u8], address: u64, mapping: Mapping) -> Option<Instruction> {
        if mapping == Mapping::Thumb {
            let read = if self.is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            return self.thumb.read(bytes.as_chunks().0.iter().map(|half| read(*half)), address);
        }
        let read = if self.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        let word = read(*bytes.first_chunk()?);
        let mut facts = Facts { is_conditional: word >> 28 < ALWAYS, ..facts(word) };
        if std::mem::replace(&mut self.last_word, word) & 0x0fff_ffff == MOV_LR_PC {
            facts.flow = match facts.flow {
                Flow::Jump => Flow::Call,
                Flow::IndirectJump | Flow::Switch => Flow::IndirectCall,
                other => other,
            };
        }
        let text = text_of(&self.engine, &word.to_le_bytes(), address);
        Some(Instruction { size: 4, text: text.unwrap_or(format!(".inst {word:#010x}")), facts })
    }
}

pub fn jump_to_register(register: u32) -> Facts {
    Facts::flow(if register == LINK_REGISTER { Flow::Return } else { Flow::IndirectJump })
}

pub fn load_of_program_counter(base: u32, is_indexed: bool) -> Facts {
    let flow = match base {
        STACK_POINTER => Flow::Return,
        _ if is_indexed => Flow::Switch,
        _ => Flow::IndirectJump,
    };
    Facts { flow, ..Facts::access(true) }
}

/// Of the group that floating-point registers share with coprocessors.
pub fn coprocessor_access(word: u32) -> Facts {
    // With none of its three addressing bits, it moves two registers.
    if word & 0x01a0_0000 == 0 { Facts::default() } else { Facts::access(bit(word, 20)) }
}

fn facts(word: u32) -> Facts {
    let (base, result, is_load) = (bits(word, 19, 16), bits(word, 15, 12), bit(word, 20));
    let distance = 8 + 4 * signed(word, &[(23, 0)]);
    if PADDING.contains(&word) {
        return Facts::padding();
    }
    if word >> 28 == 15 {
        return match word >> 24 {
            0xfa | 0xfb => Facts::flow_to(Flow::Call, distance + 2 * i64::from(bit(word, 24))),
            0xf4 if !is_load => Facts::access(bit(word, 21)),
            0xf8 | 0xf9 if is_load => Facts { flow: Flow::Return, ..Facts::access(true) },
            _ => Facts::default(),
        };
    }
    match bits(word, 27, 25) {
        0 if word & 0x0fff_fff0 == 0x012f_ff10 => jump_to_register(word & 15),
        0 if word & 0x0fff_fff0 == 0x012f_ff30 => Facts::flow(Flow::IndirectCall),
        0 if word & 0x0fff_ffff == 0x0160_006e => Facts::flow(Flow::Return),
        0 if word & 0x90 == 0x90 => match (bits(word, 6, 5), bits(word, 24, 23)) {
            (0, 3) => Facts::access(is_load),
            (0, 2) => Facts::load_and_store(),
            (0, _) => Facts::default(),
            // `ldrd` lies among the stores.
            (operation, _) => Facts::access(is_load || operation == 2),
        },
        // The comparisons, and what lies among them, have no result.
        0 | 1 if result == PROGRAM_COUNTER && bits(word, 24, 23) != 2 => match bits(word, 25, 21) {
            _ if bit(word, 20) => Facts::flow(Flow::Return),
            0x0d => jump_to_register(word & 15),
            0x04 => Facts::flow(Flow::Switch),
            _ => Facts::flow(Flow::IndirectJump),
        },
        3 if bit(word, 4) => Facts::default(),
        2 | 3 if is_load && result == PROGRAM_COUNTER => {
            load_of_program_counter(base, bit(word, 25))
        }
        4 if is_load && bit(word, 15) => load_of_program_counter(base, false),
        2..=4 => Facts::access(is_load),
        5 => Facts::flow_to(if bit(word, 24) { Flow::Call } else { Flow::Jump }, distance),
        6 => coprocessor_access(word),
        _ => Facts::default(),
    }
}
