//! The tool opens what release 2b6c884 stored: a configuration, a layer and the files of `dist`.

#[allow(dead_code, reason = "the pipeline's tests use the rest")]
#[path = "../pipeline/checkout.rs"]
mod checkout;
#[path = "../pipeline/skipping.rs"]
mod skipping;

use std::path::Path;
use std::process::Command;

use checkout::{Checkout, Outcome, XTASK, assert_has};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/released/Inputs");

fn read(folder: impl AsRef<Path>, name: &str) -> String {
    fs_err::read_to_string(folder.as_ref().join(name)).unwrap()
}

/// The commands under a heading of the changelog.
fn step(heading: &str) -> String {
    let changelog = read(ROOT, "CHANGELOG.md");
    let section = changelog.split("\n### ").find(|section| section.starts_with(heading)).unwrap();
    section.split("```").filter_map(|block| block.strip_prefix("sh\n")).collect()
}

/// With the real LLVM, both old and new. The first run fetches the old one into the cache.
#[test]
fn the_changelogs_step_moves_the_released_layer() {
    let probe = Command::new("git").args(["-C", ROOT, "cat-file", "-e", "2b6c884"]).output();
    if !probe.unwrap().status.success() {
        return skipping::skip("a clone with the whole history");
    }
    let folder = tempfile::tempdir().unwrap();
    let vendor = folder.path().join("vendor");
    Outcome::of(Command::new("cp").arg("-r").arg(format!("{STORED}/vendor")).arg(&vendor)).ok();
    let run = |script: &str| {
        let installed =
            r#"xtask() { "$XTASK" --root "$THROUGHLINE_URL" "$@" --config throughline.toml; }"#;
        let mut shell = Command::new("bash");
        shell.args(["-euc", &format!("{installed}\n{script}")]).current_dir(&vendor);
        Outcome::of(shell.env("XTASK", XTASK).env("THROUGHLINE_URL", ROOT))
    };
    run("xtask patch status").fails_with(&["name-acme.patch does not apply"]);

    run(&step("A vendor's layer")).ok();
    let layer = vendor.join("acme");
    for unchanged in ["series", "overlay/llvm/include/llvm/Support/Acme.h"] {
        assert_eq!(read(&layer, unchanged), read(format!("{STORED}/vendor/acme"), unchanged));
    }
    assert_has(&read(&layer, "name-acme.patch"), "disassembler by Acme");
    let followed_the_file = read(&layer, "offer-help-with-plugins.patch");
    for part in ["Acme ports them.", "+++ b/llvm/lib/Plugins/PassPlugin.cpp", "Ask Acme."] {
        assert_has(&followed_the_file, part);
    }
}

#[test]
fn every_key_of_the_released_configuration_takes_effect() {
    if skipping::lacks(&["ccache"]) {
        return;
    }
    let mut checkout = Checkout::new();
    checkout.set("CCACHE_DIR", checkout.path("store"));
    checkout.write("throughline.toml", read(STORED, "vendor/throughline.toml"));
    // The fake upstream has only X86.
    let target = "llvm/lib/Target/AArch64/Lowering.txt";
    checkout.write("acme/series", "");
    checkout.write(&format!("acme/overlay/{target}"), "lowering\n");
    checkout.builds_right();

    let manifest = read(checkout.prefix(), "share/throughline/manifest.json");
    let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    for (field, expected) in [
        ("/overlay/0/name", target),
        ("/launcher", "ccache"),
        ("/compiler", "g++"),
        ("/defines/CMAKE_CXX_FLAGS_RELEASE", "-O2"),
        ("/defines/LLVM_ENABLE_ASSERTIONS", "ON"),
        ("/defines/LLVM_ENABLE_PROJECTS", "lld"),
        ("/defines/LLVM_ENABLE_ZLIB", "ON"),
        ("/defines/LLVM_PARALLEL_LINK_JOBS", "2"),
        ("/defines/LLVM_TARGETS_TO_BUILD", "AArch64;X86"),
        ("/defines/PACKAGE_VENDOR", "Acme"),
    ] {
        assert_eq!(manifest.pointer(field).unwrap(), expected, "{field}");
    }
}

#[test]
fn a_released_archive_is_refused_for_its_llvm() {
    let prebuilt = ["build-llvm", "--prebuilt", &format!("{STORED}/dist")];
    let reason = "does not match:\n  LLVM's version is `19.1.7` there";
    Checkout::new().run_in(Path::new(ROOT), &prebuilt).fails_with(&[reason]);
}

#[test]
fn a_new_archive_joins_the_released_one_in_its_folder() {
    let checkout = Checkout::new();
    let released = read(STORED, "dist/SHA256SUMS");
    for name in released.lines().filter_map(|line| line.split_whitespace().nth(1)) {
        checkout.write(&format!("dist/{name}"), "");
    }
    checkout.write("dist/SHA256SUMS", &released);
    checkout.run(&["dist"]).ok();
    let both = read(checkout.path("dist"), "SHA256SUMS");
    assert_eq!(both.lines().count(), 6);
    released.lines().for_each(|line| assert_has(&both, line));
}
