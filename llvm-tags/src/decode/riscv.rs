//! RISC-V, with its compressed instructions.

use std::collections::VecDeque;

use capstone::Capstone;
use capstone::arch::riscv::{ArchExtraMode, ArchMode};
use capstone::arch::{BuildsCapstone, BuildsCapstoneExtraMode};
use object::{Object, ObjectSection};

use super::SWITCH_LENGTH;
use super::mapped::{Facts, Instruction, InstructionSet, bit, bits, signed, text_of};
use crate::disasm::Flow;
use crate::elf::Elf;
use crate::error::Result;
use crate::symbols::Mapping;

/// `nop`, `c.nop`, and what the linkers fill with.
const PADDING: [u32; 3] = [0x13, 1, 0];
/// `ra`, and `t0`, which outlined code returns by.
const LINK_REGISTERS: [u32; 2] = [1, 5];
const AUIPC: u32 = 0x17;

/// The last steps to the address that a register jumps to.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Add,
    LoadWord,
    Other,
}

pub struct RiscV {
    engine: Capstone,
    is_64: bool,
    /// Zcmp and Zcmt, which take the encodings of `c.fsdsp`.
    has_push_and_pop: bool,
    last_word: u32,
    /// Each with the register in the place of its result.
    recent: VecDeque<(Step, u32)>,
}

impl RiscV {
    pub fn new(file: &Elf) -> Result<Self> {
        let is_64 = file.object.is_64();
        let mode = if is_64 { ArchMode::RiscV64 } else { ArchMode::RiscV32 };
        let compressed = [ArchExtraMode::RiscVC].into_iter();
        let engine = Capstone::new().riscv().mode(mode).extra_mode(compressed).build()?;
        let attributes = file.object.section_by_name(".riscv.attributes");
        let attributes = attributes.and_then(|it| it.data().ok()).unwrap_or_default();
        let has_push_and_pop = attributes.windows(5).any(|it| it == b"_zcmp" || it == b"_zcmt");
        Ok(Self { engine, is_64, has_push_and_pop, last_word: 0, recent: VecDeque::new() })
    }

    fn full(&self, word: u32) -> Facts {
        let (result, source) = (bits(word, 11, 7), bits(word, 19, 15));
        let direct = if result == 0 { Flow::Jump } else { Flow::Call };
        match word & 0x7f {
            0x03 | 0x07 => Facts::access(true),
            0x23 | 0x27 => Facts::access(false),
            0x2f => match word >> 27 {
                2 | 6 => Facts::access(true),
                3 | 7 => Facts::access(false),
                _ => Facts::load_and_store(),
            },
            0x63 => Facts::flow_to(
                Flow::ConditionalJump,
                2 * signed(word, &[(31, 31), (7, 7), (30, 25), (11, 8)]),
            ),
            0x6f => {
                Facts::flow_to(direct, 2 * signed(word, &[(31, 31), (19, 12), (20, 20), (30, 21)]))
            }
            // The pair is how a function is called by its name.
            0x67 if self.last_word & 0xfff == source << 7 | AUIPC => {
                let upper = i64::from((self.last_word & !0xfff).cast_signed());
                Facts::flow_to(direct, upper + signed(word, &[(31, 20)]) - 4)
            }
            0x67 => self.jump_to_register(source, result != 0),
            // `sret`, `mret` and `mnret`.
            0x73 if matches!(word, 0x1020_0073 | 0x3020_0073 | 0x7020_0073) => {
                Facts::flow(Flow::Return)
            }
            _ => Facts::default(),
        }
    }

    fn compressed(&self, half: u32) -> Facts {
        let far = [(12, 12), (8, 8), (10, 9), (6, 6), (7, 7), (2, 2), (11, 11), (5, 3)];
        let near = [(12, 12), (6, 5), (2, 2), (11, 10), (4, 3)];
        let register = bits(half, 11, 7);
        match (half & 3, half >> 13) {
            (0 | 2, 1..=3) => Facts::access(true),
            (0, 4) => Facts::access(!bit(half, 11)),
            (2, 5) if self.has_push_and_pop => match bits(half, 12, 8) {
                0x18 => Facts::access(false),
                0x1a => Facts::access(true),
                0x1c | 0x1e => Facts { flow: Flow::Return, ..Facts::access(true) },
                // Its table is the linker's, and constant.
                0..=3 => Facts::flow(if bits(half, 9, 2) < 32 { Flow::Jump } else { Flow::Call }),
                _ => Facts::default(),
            },
            (0 | 2, 5..=7) => Facts::access(false),
            (1, 1) if !self.is_64 => Facts::flow_to(Flow::Call, 2 * signed(half, &far)),
            (1, 5) => Facts::flow_to(Flow::Jump, 2 * signed(half, &far)),
            (1, 6 | 7) => Facts::flow_to(Flow::ConditionalJump, 2 * signed(half, &near)),
            (2, 4) if bits(half, 6, 2) == 0 && register != 0 => {
                self.jump_to_register(register, bit(half, 12))
            }
            _ => Facts::default(),
        }
    }

    fn jump_to_register(&self, register: u32, links: bool) -> Facts {
        let has_entry = self.recent.iter().any(|(step, _)| *step == Step::LoadWord);
        let last_step = self.recent.iter().find(|(_, result)| *result == register);
        Facts::flow(match last_step {
            _ if links => Flow::IndirectCall,
            _ if LINK_REGISTERS.contains(&register) => Flow::Return,
            Some((Step::Add, _)) if has_entry => Flow::Switch,
            // It is too narrow for a pointer.
            Some((Step::LoadWord, _)) if self.is_64 => Flow::Switch,
            _ => Flow::IndirectJump,
        })
    }
}

fn step_of(word: u32) -> (Step, u32) {
    let (result, short_result) = (bits(word, 11, 7), 8 + bits(word, 4, 2));
    match word & 3 {
        3 if word & 0xfe00_707f == 0x33 => (Step::Add, result),
        3 if word & 0x707f == 0x2003 => (Step::LoadWord, result),
        0 if word >> 13 == 2 => (Step::LoadWord, short_result),
        0 => (Step::Other, short_result),
        2 if word >> 12 == 9 && bits(word, 6, 2) != 0 => (Step::Add, result),
        _ => (Step::Other, result),
    }
}

impl InstructionSet for RiscV {
    fn read(&mut self, bytes: &[u8], address: u64, _: Mapping) -> Option<Instruction> {
        let first = *bytes.first()?;
        let size = [(3, 2), (0x1f, 4), (0x3f, 6)].into_iter().find(|(low, _)| first & low != *low);
        let bytes = bytes.get(..size.map_or(8, |(_, size)| size))?;
        let whole = bytes.iter().rfold(0, |whole, byte| whole << 8 | u64::from(*byte));
        let (size, word) = (bytes.len(), whole as u32);
        let facts = match size {
            _ if PADDING.contains(&word) => Facts::padding(),
            2 => self.compressed(word),
            _ => self.full(word),
        };
        self.last_word = word;
        self.recent.truncate(SWITCH_LENGTH - 1);
        self.recent.push_front(step_of(word));

        let is_misread = self.has_push_and_pop && size == 2 && word & 0xe003 == 0xa002;
        let mut text = text_of(&self.engine, bytes, address).filter(|_| !is_misread);
        // Capstone prints the distance.
        if let Some((text, distance)) =
            text.as_mut().zip(facts.target).filter(|_| word & 0x7f != 0x67)
        {
            text.truncate(text.rfind(' ').unwrap_or(text.len()));
            *text += &format!(" {:#x}", address.wrapping_add_signed(distance));
        }
        Some(Instruction { size, text: text.unwrap_or(format!(".insn {size}, {whole:#x}")), facts })
    }
}
