//! Finds, verifies and links Throughline's LLVM from a build script.
//!
//! ```no_run
//! use throughline_config::{Component, Search};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let llvm = Search::new().llvm_version("22.1".parse()?).find()?;
//! throughline_config::compile_shim(llvm.cxx_build().file("src/shim.cpp"), "shim")?;
//! llvm.link(&[Component::CORE, Component::target("X86")])?;
//! # Ok(())
//! # }
//! ```

mod compile;
mod component;
mod error;
mod flags;
mod link;
mod llvm;
mod proof;
mod query;
mod search;

pub use cc;
pub use compile::{compile_plugin, compile_shim};
pub use component::Component;
pub use error::{Error, Origin, Reason, Refusal, Result};
pub use flags::{Define, Flags};
pub use link::{Libraries, Library, Linkage};
pub use llvm::Llvm;
pub use search::Search;
pub use semver::{Version, VersionReq};

/// Any version of the fork, from where [`Search::find`] looks.
pub fn find() -> Result<Llvm> {
    Search::new().find()
}
