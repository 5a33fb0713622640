//! What every stage uses, and what knows nothing of LLVM: files, locks, logs and signals.

pub mod archive;
pub mod cache;
pub mod checksums;
pub mod exhaustion;
pub mod interrupt;
pub mod report;
pub mod text;
