//! Thumb, with its IT blocks.

use capstone::Capstone;
use capstone::arch::arm::{ArchExtraMode, ArchMode};

use super::arm::{self, ALWAYS, LINK_REGISTER, PROGRAM_COUNTER, STACK_POINTER};
use super::mapped::{Facts, Instruction, bit, bits, signed, text_of};
use crate::disasm::Flow;
use crate::error::Result;

/// `nop`, `mov r8, r8`, and what the linkers fill with.
const PADDING: [u32; 4] = [0xbf00, 0x46c0, 0, 0xd4d4];
const WIDE_NOP: u32 = 0xf3af_8000;
const IT: u32 = 0xbf00;

pub struct Thumb {
    /// Each profile has instructions that the other lacks.
    engines: [Capstone; 2],
    /// As the processor has it: the next instruction's condition, above what is left of the mask.
    it_state: u32,
}

impl Thumb {
    pub fn new() -> Result<Self> {
        let engine = |profile| arm::engine(ArchMode::Thumb, profile);
        Ok(Self {
            engines: [engine(ArchExtraMode::V8)?, engine(ArchExtraMode::MClass)?],
            it_state: 0,
        })
    }

    pub fn read(
        &mut self,
        mut halves: impl Iterator<Item = u16>,
        address: u64,
    ) -> Option<Instruction> {
        let first = halves.next()?;
        let second = if first >= 0xe800 { Some(halves.next()?) } else { None };
        let word = second.map_or(first.into(), |it| u32::from(first) << 16 | u32::from(it));
        let condition = (self.it_state & 15 != 0).then_some(self.it_state >> 4);
        self.it_state = match word & 0xffff_ff00 {
            IT if word & 15 != 0 => word & 0xff,
            _ => self.it_state & 0xe0 | self.it_state << 1 & 0x1f,
        };

        // Capstone sees one instruction at a time, so it gets an IT block of its own.
        let block = condition.map(|it| (IT | it << 4 | 8) as u16);
        let start = address.wrapping_sub(if block.is_some() { 2 } else { 0 });
        let bytes = Vec::from_iter(
            [block, Some(first), second].iter().flatten().flat_map(|it| it.to_le_bytes()),
        );
        let text = self.engines.iter().find_map(|engine| text_of(engine, &bytes, start));
        let text = text.filter(|it| !may_be_vector_code(word, it));
        let (size, suffix, facts) = match second {
            Some(_) => (4, 'w', wide(word, address)),
            None => (2, 'n', narrow(word)),
        };
        let facts = Facts { is_conditional: condition.is_some_and(|it| it < ALWAYS), ..facts };
        Some(Instruction { size, text: text.unwrap_or(format!(".inst.{suffix} {word:#x}")), facts })
    }
}

/// Capstone takes the M profile's vector instructions for those of the last coprocessors.
fn may_be_vector_code(word: u32, text: &str) -> bool {
    bit(word, 11)
        && ["cdp", "ldc", "stc", "mcr", "mrc", "mrrc"].iter().any(|it| text.starts_with(it))
}

fn narrow(half: u32) -> Facts {
    let source = bits(half, 6, 3);
    let to = |flow, high| Facts::flow_to(flow, 4 + 2 * signed(half, &[(high, 0)]));
    match half >> 8 {
        _ if PADDING.contains(&half) => Facts::padding(),
        0x47 if bit(half, 7) => Facts::flow(Flow::IndirectCall),
        0x47 => arm::jump_to_register(source),
        // These two cannot change the instruction set, so no call uses them.
        0x46 if half & 0x87 == 0x87 && source == LINK_REGISTER => Facts::flow(Flow::Return),
        0x44 | 0x46 if half & 0x87 == 0x87 => Facts::flow(Flow::Switch),
        0x48..=0x4f => Facts::access(true),
        0x50..=0x5f => Facts::access(bits(half, 11, 9) >= 3),
        0x60..=0x9f | 0xc0..=0xcf | 0xb4 | 0xb5 | 0xbc => Facts::access(bit(half, 11)),
        0xbd => arm::load_of_program_counter(STACK_POINTER, false),
        0xb1 | 0xb3 | 0xb9 | 0xbb => Facts::flow(Flow::ConditionalJump),
        0xd0..=0xdd => to(Flow::ConditionalJump, 7),
        0xe0..=0xe7 => to(Flow::Jump, 10),
        _ => Facts::default(),
    }
}

fn wide(word: u32, address: u64) -> Facts {
    let (base, result, is_load) = (bits(word, 19, 16), bits(word, 15, 12), bit(word, 20));
    match word >> 24 {
        _ if word == WIDE_NOP => Facts::padding(),
        0xe8 if word & 0x00f0_ffe0 == 0x00d0_f000 => {
            Facts { flow: Flow::Switch, ..Facts::access(true) }
        }
        // `tt`, `sg` and `clrm`.
        0xe8 | 0xe9
            if word & 0xfff0_f000 == 0xe840_f000 || matches!(word >> 16, 0xe97f | 0xe89f) =>
        {
            Facts::default()
        }
        0xe8 | 0xe9 if !bit(word, 22) && is_load && bit(word, 15) => {
            arm::load_of_program_counter(base, false)
        }
        0xe8 | 0xe9 => Facts::access(is_load),
        0xec | 0xed => arm::coprocessor_access(word),
        // The rest of this group is vector arithmetic.
        0xfc | 0xfd if !matches!(bits(word, 11, 8), 8 | 12 | 13) => arm::coprocessor_access(word),
        0xf0..=0xf7 if bit(word, 15) => branch(word, address),
        0xf9 if !is_load => Facts::access(bit(word, 21)),
        0xf8 if is_load && result == PROGRAM_COUNTER && bit(word, 22) => {
            arm::load_of_program_counter(
                base,
                !bit(word, 23) && bits(word, 11, 6) == 0 && base != PROGRAM_COUNTER,
            )
        }
        // A prefetch.
        0xf8 | 0xf9 if is_load && result == PROGRAM_COUNTER => Facts::default(),
        0xf8 | 0xf9 => Facts::access(is_load),
        _ => Facts::default(),
    }
}

fn branch(word: u32, address: u64) -> Facts {
    // Two of the bits are stored turned over, unless the distance is negative.
    let turned = if bit(word, 26) { word } else { word ^ 0x2800 };
    let distance = 4 + 2 * signed(turned, &[(26, 26), (13, 13), (11, 11), (25, 16), (10, 0)]);
    match (bit(word, 14), bit(word, 12)) {
        (false, true) => Facts::flow_to(Flow::Jump, distance),
        (true, true) => Facts::flow_to(Flow::Call, distance),
        (true, false) if !bit(word, 0) => {
            Facts::flow_to(Flow::Call, distance - (address & 2) as i64)
        }
        // The start and the end of a low-overhead loop.
        (true, false) if !bit(word, 13) && bits(word, 26, 23) == 0 => {
            Facts::flow(Flow::ConditionalJump)
        }
        (false, false) if bits(word, 25, 23) != 7 => Facts::flow(Flow::ConditionalJump),
        _ if word >> 8 == 0x00f3_de8f => Facts::flow(Flow::Return),
        _ => Facts::default(),
    }
}
