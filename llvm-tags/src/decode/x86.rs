//! x86, in AT&T syntax.

use std::collections::VecDeque;

use iced_x86::{
    DecoderOptions, FlowControl, Formatter, GasFormatter, Instruction, InstructionInfoFactory,
    Mnemonic, OpAccess, OpKind, Register,
};
use object::{Object, ObjectSection};

use super::{Decoder, SWITCH_LENGTH, with_tail_calls};
use crate::disasm::{Flow, Line};
use crate::file::TagFile;

pub struct X86<'f, 'a> {
    file: &'f TagFile<'a>,
    bitness: u32,
    formatter: GasFormatter,
    facts: InstructionInfoFactory,
    recent: VecDeque<Instruction>,
}

impl<'f, 'a> X86<'f, 'a> {
    pub fn new(file: &'f TagFile<'a>, bitness: u32) -> Self {
        let mut formatter = GasFormatter::new();
        formatter.options_mut().set_uppercase_hex(false);
        formatter.options_mut().set_branch_leading_zeros(false);
        Self {
            file,
            bitness,
            formatter,
            facts: InstructionInfoFactory::new(),
            recent: VecDeque::new(),
        }
    }

    fn memory_use(&mut self, instruction: &Instruction) -> (bool, bool) {
        use OpAccess::{CondRead, CondWrite, Read, ReadCondWrite, ReadWrite, Write};
        // What a call or a return does with the stack is no access of the program's.
        if instruction.flow_control() != FlowControl::Next
            && instruction.op0_kind() != OpKind::Memory
        {
            return (false, false);
        }
        let uses = self.facts.info(instruction).used_memory();
        let has = |sorts: [OpAccess; 4]| uses.iter().any(|it| sorts.contains(&it.access()));
        let stores = has([Write, CondWrite, ReadWrite, ReadCondWrite]);
        (
            has([Read, CondRead, ReadWrite, ReadCondWrite]),
            stores && instruction.flow_control() == FlowControl::Next,
        )
    }

    fn flow(&self, instruction: &Instruction, offset: u64, callee: Option<&str>) -> Flow {
        let is_thunk = callee.is_some_and(|name| {
            ["__llvm_retpoline_", "__llvm_lvi_thunk_", "__x86_indirect_thunk"]
                .iter()
                .any(|it| name.starts_with(it))
        });
        match instruction.flow_control() {
            FlowControl::Return => Flow::Return,
            FlowControl::Call
            | FlowControl::UnconditionalBranch
            | FlowControl::ConditionalBranch
                if is_thunk =>
            {
                Flow::IndirectCall
            }
            FlowControl::Call => Flow::Call,
            FlowControl::ConditionalBranch => Flow::ConditionalJump,
            FlowControl::UnconditionalBranch => {
                with_tail_calls(Flow::Jump, self.file, offset, callee)
            }
            FlowControl::IndirectCall | FlowControl::IndirectBranch
                if self.reads_got(instruction) =>
            {
                Flow::Call
            }
            FlowControl::IndirectCall => Flow::IndirectCall,
            FlowControl::IndirectBranch if self.is_switch(instruction, offset) => Flow::Switch,
            FlowControl::IndirectBranch => Flow::IndirectJump,
            _ => Flow::Next,
        }
    }

    fn section_at(&self, address: u64) -> Option<object::Section<'a, 'f>> {
        let mut sections = self.file.elf.object.sections().filter(crate::elf::has_addresses);
        sections.find(|it| {
            !self.file.elf.is_relocatable() && address.wrapping_sub(it.address()) < it.size()
        })
    }

    /// With `-fno-plt`, that is how a function is called by its name.
    fn reads_got(&self, instruction: &Instruction) -> bool {
        instruction.is_ip_rel_memory_operand()
            && (self.section_at(instruction.ip_rel_memory_address()))
                .is_some_and(|section| section.name().is_ok_and(|name| name.starts_with(".got")))
    }

    fn is_switch(&self, jump: &Instruction, offset: u64) -> bool {
        if jump.op0_kind() == OpKind::Memory {
            return jump.memory_base() == Register::None
                && jump.memory_index() != Register::None
                && self.leads_into_own_function(jump.memory_displacement64(), offset).is_some();
        }
        // Position-independent code adds an entry of its table to the table's address.
        let mut writers = self
            .recent
            .iter()
            .filter(|it| it.op0_register().full_register() == jump.op0_register().full_register());
        writers.next().is_some_and(|it| it.mnemonic() == Mnemonic::Add)
            && (self.recent.iter())
                .any(|it| it.op1_kind() == OpKind::Memory && it.memory_index_scale() == 4)
    }

    fn leads_into_own_function(&self, table: u64, offset: u64) -> Option<()> {
        let size = self.file.elf.word_size();
        let entry = self.section_at(table)?.data_range(table, size).ok()??;
        let target = crate::cursor::Cursor(entry).fixed(size, true).ok()?;
        let (target, (_, own)) =
            (self.file.offsets_of(target).next()?, self.file.function_at(offset)?);
        (own.contains(&target) && target != own.start).then_some(())
    }
}

impl<'f> Decoder<'f> for X86<'f, '_> {
    fn decode(&mut self, whole: &Line<'f>, lines: &mut Vec<Line<'f>>) {
        let mut rest = whole.bytes;
        for instruction in
            iced_x86::Decoder::with_ip(self.bitness, rest, whole.address, DecoderOptions::NONE)
        {
            let mut text = String::new();
            self.formatter.format(&instruction, &mut text);
            let is_near =
                matches!(instruction.op0_kind(), OpKind::NearBranch32 | OpKind::NearBranch64);
            let callee = self.file.function_starting_at(instruction.near_branch_target());
            let callee = callee.filter(|_| is_near);
            text.extend(callee.map(|name| format!(" <{}>", name.escape_debug())));

            let file_offset = whole.file_offset + (whole.bytes.len() - rest.len()) as u64;
            let bytes = rest.split_off(..instruction.len()).unwrap_or_default();
            let (loads, stores) = self.memory_use(&instruction);
            let flow = self.flow(&instruction, file_offset, callee);
            let is_padding = matches!(instruction.mnemonic(), Mnemonic::Nop | Mnemonic::Int3)
                || bytes.iter().all(|byte| *byte == 0);
            let (address, record) = (instruction.ip(), whole.record);
            lines.push(Line {
                address,
                file_offset,
                bytes,
                text,
                record,
                flow,
                is_conditional: instruction.flow_control() == FlowControl::ConditionalBranch,
                loads,
                stores,
                is_padding,
                is_data: false,
            });
            self.recent.truncate(SWITCH_LENGTH - 1);
            self.recent.push_front(instruction);
        }
    }
}
