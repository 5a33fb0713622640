//! AArch64. The groups are those of the index by encoding, in Arm's reference manual.

use std::collections::VecDeque;

use capstone::Capstone;
use capstone::arch::{BuildsCapstone, arm64::ArchMode};

use super::SWITCH_LENGTH;
use super::mapped::{Facts, Instruction, InstructionSet, bit, bits, signed, text_of};
use crate::disasm::Flow;
use crate::error::Result;
use crate::symbols::Mapping;

/// `nop`, and what the linkers fill with.
const PADDING: [u32; 3] = [0xd503_201f, 0, 0xd4d4_d4d4];

pub struct AArch64 {
    engine: Capstone,
    recent: VecDeque<u32>,
}

impl AArch64 {
    pub fn new() -> Result<Self> {
        let engine = Capstone::new().arm64().mode(ArchMode::Arm).build()?;
        Ok(Self { engine, recent: VecDeque::new() })
    }

    fn facts(&self, word: u32) -> Facts {
        let to = |flow, high, low| Facts::flow_to(flow, 4 * signed(word, &[(high, low)]));
        match word >> 24 {
            _ if PADDING.contains(&word) => Facts::padding(),
            0x14..=0x17 => to(Flow::Jump, 25, 0),
            0x94..=0x97 => to(Flow::Call, 25, 0),
            0x54 | 0x34 | 0x35 | 0xb4 | 0xb5 => to(Flow::ConditionalJump, 23, 5),
            0x36 | 0x37 | 0xb6 | 0xb7 => to(Flow::ConditionalJump, 18, 5),
            0x74 | 0x75 | 0xf4 | 0xf5 => to(Flow::ConditionalJump, 13, 5),
            0x55 => Facts::flow(Flow::Return),
            0xd6 | 0xd7 => Facts::flow(match bits(word, 23, 21) {
                0 if self.is_switch(bits(word, 9, 5)) => Flow::Switch,
                0 => Flow::IndirectJump,
                1 => Flow::IndirectCall,
                _ => Flow::Return,
            }),
            _ if word & 0x0a00_0000 == 0x0800_0000 => access(word),
            // SVE, then SME.
            _ if bits(word, 28, 25) == 2 && bit(word, 31) => Facts::access(word >> 29 != 7),
            0xe0 | 0xe1 => Facts::access(!bit(word, 21)),
            0xa0 | 0xa1 if !bit(word, 23) => Facts::access(!bit(word, 21)),
            _ => Facts::default(),
        }
    }

    /// It adds an entry of a table, which is narrower than a pointer, to an address.
    fn is_switch(&self, register: u32) -> bool {
        let is_indexed_load = |word: &u32| word & 0x3f20_0c00 == 0x3820_0800 && word >> 30 != 3;
        let mut writers = self.recent.iter().filter(|word| bits(**word, 4, 0) == register);
        writers.next().is_some_and(|word| word >> 24 == 0x8b)
            && self.recent.iter().any(is_indexed_load)
    }
}

fn access(word: u32) -> Facts {
    let (size, operation, form) = (word >> 30, bits(word, 23, 22), bits(word, 11, 10));
    let is_vector = bit(word, 26);
    let plain = match is_vector {
        true => Facts::access(bit(word, 22)),
        false if (size, operation) == (3, 2) => Facts::default(), // A prefetch.
        false => Facts::access(operation != 0),
    };
    match (bits(word, 29, 28), bit(word, 24), bit(word, 21)) {
        // Compare and swap.
        (0, false, true) if !is_vector && (bit(word, 23) || size < 2) => Facts::load_and_store(),
        (0, true, false) if !is_vector && bit(word, 23) => Facts::load_and_store(),
        (0 | 2, ..) => Facts::access(bit(word, 22)),
        (1, false, _) if size == 3 && !is_vector => Facts::default(),
        (1, false, _) => Facts::access(true),
        // Memory set and copy.
        (1, true, false) if form == 1 && operation == 3 => Facts::access(false),
        (1, true, false) if form == 1 => Facts::load_and_store(),
        // Memory tags, and the atomics of 128 bits.
        (1, true, true) if size == 3 => Facts::access(form == 0 && bit(word, 22)),
        (1, true, true) => Facts::load_and_store(),
        // `ldapr` and the loads that authenticate lie among the atomics.
        (3, false, true) if form & 1 == 1 || bits(word, 15, 10) == 0x30 => Facts::access(true),
        (3, false, true) if form == 0 => Facts::load_and_store(),
        _ => plain,
    }
}

impl InstructionSet for AArch64 {
    fn read(&mut self, bytes: &[u8], address: u64, _: Mapping) -> Option<Instruction> {
        let bytes = bytes.first_chunk()?;
        let word = u32::from_le_bytes(*bytes);
        let facts = self.facts(word);
        self.recent.truncate(SWITCH_LENGTH - 1);
        self.recent.push_front(word);
        let text = text_of(&self.engine, bytes, address);
        Some(Instruction { size: 4, text: text.unwrap_or(format!(".inst {word:#010x}")), facts })
    }
}
