//! Why no fork was found, or why it could not be used.

use std::fmt;
use std::path::PathBuf;

use semver::{Version, VersionReq};

use crate::Component;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An LLVM that the user named is unfit. No other takes its place.
    #[error("{0}\n{fix}", fix = .0.origin.fix())]
    Refused(Box<Refusal>),
    /// The cache and `PATH` hold only these.
    #[error(
        "Throughline's LLVM is not in the cache or on PATH: run `cargo xtask build-llvm` in its \
         checkout, or set THROUGHLINE_PREFIX to an unpacked archive{}",
        .0.iter().map(|refusal| format!("\n  {refusal}")).collect::<String>()
    )]
    NotFound(Vec<Refusal>),
    #[error(
        "THROUGHLINE_PREFIX is {}, but llvm-sys links {}\n{}",
        .asked.display(), .linked.display(), Origin::LlvmSys.fix()
    )]
    TwoInstalls { asked: PathBuf, linked: PathBuf },
    #[error(
        "the LLVM in {} has no component `{component}`: `llvm-config --components` lists its \
         own, and `cargo xtask build-llvm --target NAME` adds a target",
        .prefix.display()
    )]
    NoComponent { prefix: PathBuf, component: Component },
    #[error("cannot compile {}: {message}", .output.display())]
    Compile { output: PathBuf, message: String },
}

/// A build script's `main` prints its error with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Where an `llvm-config` was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The `llvm-sys` crate links it.
    LlvmSys,
    /// `THROUGHLINE_PREFIX`.
    Variable,
    Cache,
    Path,
}

impl Origin {
    fn fix(self) -> &'static str {
        match self {
            Self::LlvmSys => "Give llvm-sys the fork, with the settings of `cargo xtask env`.",
            Self::Variable => {
                "Set THROUGHLINE_PREFIX to what `cargo xtask prefix` prints, or to an unpacked \
                 archive."
            }
            Self::Cache | Self::Path => "Run `cargo xtask build-llvm` in Throughline's checkout.",
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::LlvmSys => "llvm-sys",
            Self::Variable => "THROUGHLINE_PREFIX",
            Self::Cache => "the cache",
            Self::Path => "PATH",
        })
    }
}

/// An `llvm-config` that was examined and not taken.
#[derive(Debug, thiserror::Error)]
#[error("refused {} (from {origin}): {reason}", .llvm_config.display())]
pub struct Refusal {
    pub llvm_config: PathBuf,
    pub origin: Origin,
    pub reason: Reason,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    #[error("it cannot be run: {0}")]
    CannotRun(std::io::Error),
    #[error("it does not answer `{question}` as llvm-config does: {answer:?}")]
    BadAnswer { question: String, answer: String },
    #[error("cannot read {}: {error}", .path.display())]
    Unreadable { path: PathBuf, error: std::io::Error },
    #[error("it is not the fork, but a stock LLVM {version}: {} is missing", .missing.display())]
    Stock { version: Version, missing: PathBuf },
    #[error("it mixes two LLVMs: the headers are for {headers}, but {part} is for {found}")]
    Mixed { headers: String, part: String, found: String },
    #[error("it is too old: its C API for tags is version {found}, and {wanted} is needed")]
    OldApi { found: u32, wanted: u32 },
    #[error("it is LLVM {found}, and {wanted} is needed")]
    WrongVersion { found: Version, wanted: VersionReq },
}
