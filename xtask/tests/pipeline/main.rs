//! The whole pipeline, with real CMake, Ninja and git, on a fake upstream of five files.

mod checkout;
mod fetching;
mod patching;
mod settings;
