//! The whole pipeline, with real CMake, Ninja and git, on a fake upstream of a few files.

mod archives;
mod checkout;
mod cleaning;
mod downloading;
mod edits_in_the_cache;
mod fetching;
mod foreign_files;
mod grouping;
mod groups;
mod hosts;
mod interruptions;
mod launchers;
mod lines;
mod patching;
mod places;
mod resources;
mod servers;
mod settings;
mod shipping;
mod skipping;
mod targets;
mod testing;
mod upgrades;
