//! Unity groups: upstream's files compiled together, so that their headers are parsed once.
//!
//! `find` writes the `list` of the groups that the `checker` passed, and `groups` hands it to CMake.

mod checker;
mod find;
mod groups;
mod headers;
mod list;
mod search;
mod units;

pub use find::{UnityFlags, run};
pub use groups::{Alone, Groups};
pub use list::List;
