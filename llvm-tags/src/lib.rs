//! Reads the tags that Throughline's LLVM records in an ELF file.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let bytes = std::fs::read("a.out")?;
//! let file = llvm_tags::TagFile::parse(&bytes)?;
//! for record in file.records() {
//!     for tag in record.tags() {
//!         println!("{:#x} {} {}", record.file_offset(), tag.kind(), tag.value()?);
//!     }
//! }
//! # Ok(())
//! # }
//! ```

mod chunk;
mod class;
mod contents;
mod cursor;
mod debug_file;
mod decode;
mod disasm;
mod elf;
mod error;
mod file;
mod folding;
mod ids;
mod lines;
mod packed;
mod reasons;
mod scopes;
mod section;
mod sets;
mod symbols;
mod table;
mod value;
mod variables;

pub use class::Class;
pub use debug_file::{DEBUG_FOLDER, DebugFile};
pub use disasm::{Flow, Line, Listing};
pub use error::{Error, Result};
pub use file::{Record, TagFile};
pub use ids::{ID_KIND, IdRange};
pub use lines::Lines;
pub use reasons::{REASON_KIND, Reason};
pub use scopes::{Global, Region, Step};
pub use table::Tag;
pub use value::{Expansion, Value};

/// The newest version of the section format that this crate reads.
pub const FORMAT_VERSION: u8 = 2;
