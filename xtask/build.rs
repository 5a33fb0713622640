//! Refuses a host other than Linux, packs `carried/` into the tool, and tells it the host's triple.
//!
//! `carried/` holds links to the rest of the checkout, which `cargo package` follows. Its
//! manifests end in `.in`, because Cargo leaves out a folder that has a `Cargo.toml`.

use std::env::var;
use std::error::Error;
use std::fs::File;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let system = var("CARGO_CFG_TARGET_OS")?;
    if system != "linux" {
        let way = if system == "windows" { "WSL 2" } else { "a container or a virtual machine" };
        println!("cargo::error=Throughline builds only on Linux, not on {system}: use {way}");
        return Ok(());
    }

    // The `cc` and `cmake` crates need it, and Cargo tells it only to build scripts.
    println!("cargo::rustc-env=HOST_TRIPLE={}", var("TARGET")?);
    println!("cargo::rerun-if-changed=build.rs");
    // `cargo xtask` reads the checkout itself, so a patch edit need not recompile it.
    if var("PROFILE")? == "release" {
        println!("cargo::rerun-if-changed=carried");
    }

    let mut tar = tar::Builder::new(File::create(Path::new(&var("OUT_DIR")?).join("carried.tar"))?);
    tar.mode(tar::HeaderMode::Deterministic);
    let entries = walkdir::WalkDir::new("carried").follow_links(true).sort_by_file_name();
    // Editors' lock files are dangling links.
    let is_dangling = |error: &walkdir::Error| error.path().is_some_and(Path::is_symlink);
    for entry in entries.into_iter().filter(|entry| !entry.as_ref().is_err_and(is_dangling)) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let mut name = entry.path().strip_prefix("carried")?.to_owned();
            if name.ends_with("Cargo.toml.in") || name.ends_with("Cargo.lock.in") {
                name.set_extension("");
            }
            tar.append_path_with_name(entry.path(), name)?;
        }
    }
    Ok(tar.finish()?)
}
