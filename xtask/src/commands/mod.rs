//! The commands that do more than run the pipeline, a module each.

#[cfg(feature = "bench")]
pub mod bench;
#[cfg(not(feature = "bench"))]
#[path = "bench_on_demand.rs"]
pub mod bench;
pub mod clean;
pub mod demo;
pub mod dist;
pub mod doctor;
pub mod env;
pub mod hooks;
pub mod patch;
pub mod test;
pub mod unity;
