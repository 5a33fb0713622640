//! The whole pipeline, with real CMake, Ninja and git, on a fake upstream of a few files.

mod archives;
mod checkout;
mod cleaning;
mod edits_in_the_cache;
mod fetching;
mod foreign_files;
mod grouping;
mod groups;
mod interruptions;
mod launchers;
mod patching;
mod places;
mod resources;
mod settings;
mod shipping;
mod skipping;
mod testing;
mod upgrades;
