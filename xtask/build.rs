//! The `cc` and `cmake` crates need the host's triple, which Cargo tells only to build scripts.

fn main() {
    let triple = std::env::var("TARGET").expect("Cargo sets TARGET");
    println!("cargo::rustc-env=HOST_TRIPLE={triple}");
    println!("cargo::rerun-if-changed=build.rs");
}
