//! What an instruction does, from its bytes.
//!
//! For the targets beside x86, Capstone gives only the text. What an instruction does is read from
//! its group of encodings, which holds for extensions that Capstone does not know.

mod aarch64;
mod arm;
mod mapped;
mod riscv;
mod thumb;
mod x86;

use object::{Architecture, Object};

use self::mapped::Mapped;
use self::x86::X86;
use crate::disasm::{Flow, Line};
use crate::error::{Error, Result};
use crate::file::TagFile;

/// How far before its jump a switch may compute the target.
const SWITCH_LENGTH: usize = 8;

pub(crate) trait Decoder<'f> {
    /// Cuts `whole` into instructions. It gets a function's pieces in order.
    fn decode(&mut self, whole: &Line<'f>, lines: &mut Vec<Line<'f>>);
}

pub(crate) fn decoder_for<'f>(file: &'f TagFile) -> Result<Box<dyn Decoder<'f> + 'f>> {
    use Architecture::*;
    Ok(match file.elf.object.architecture() {
        X86_64 | X86_64_X32 => Box::new(X86::new(file, 64)),
        I386 => Box::new(X86::new(file, 32)),
        Aarch64 | Aarch64_Ilp32 => Box::new(Mapped::new(file, aarch64::AArch64::new()?)),
        Arm if !file.symbols.has_mappings() => return Err(Error::NoMappings),
        Arm => Box::new(Mapped::new(file, arm::Arm::new(&file.elf)?)),
        Riscv32 | Riscv64 => Box::new(Mapped::new(file, riscv::RiscV::new(&file.elf)?)),
        other => return Err(Error::UnknownCode(format!("{other:?}"))),
    })
}

/// A jump to the start of another function is a call.
fn with_tail_calls(flow: Flow, file: &TagFile, offset: u64, callee: Option<&str>) -> Flow {
    let is_own = |name| file.function_at(offset).is_some_and(|(own, _)| own == name);
    if flow == Flow::Jump && callee.is_some_and(|name| !is_own(name)) { Flow::Call } else { flow }
}
