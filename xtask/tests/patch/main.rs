//! `cargo xtask patch`, with real git, on the fake upstream and later releases of it.

mod aborting;
#[allow(dead_code, reason = "the pipeline's tests use the rest")]
#[path = "../pipeline/checkout.rs"]
mod checkout;
mod editing;
mod guards;
mod half_done;
mod layers;
mod lines;
mod project;
mod quilt;
mod rebasing;
#[path = "../pipeline/skipping.rs"]
mod skipping;
mod stops;
