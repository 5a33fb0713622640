//! Unity groups: upstream's files compiled together, so that their headers are parsed once.
//!
//! `find` writes the groups that the `checker` passed to a layer's list, which a build hands to CMake.

mod checker;
mod find;
mod headers;
mod search;
mod units;

pub use find::{UnityFlags, run};
