use crate::checkout::{Checkout, patch};

#[test]
fn a_build_ends_with_mir_and_a_second_checkout_builds_nothing() {
    let (first, second) = (Checkout::new(), Checkout::new());
    first.run(&["prefix"]).fails_with(&["cargo xtask build-llvm"]);
    assert!(first.build().ok().contains("FAKE tags("));
    assert_eq!(first.compiled(), ["Core.o", "Lowering.o"]);
    assert_eq!(first.installed("Core.o"), "one\npatched\nthree\n");

    let output = first.run_in(&second.path(""), &["build-llvm"]).ok();
    assert!(!output.contains("Building") && output.contains("FAKE tags("), "{output}");
}

#[test]
fn a_patch_edit_recompiles_only_its_file() {
    let checkout = Checkout::new();
    checkout.build().ok();
    checkout.compiled();
    checkout.write("patches/edit.patch", patch("two", "edited"));
    checkout.run(&["prefix"]).fails_with(&["no install matches"]);
    checkout.build().ok();
    assert_eq!(checkout.compiled(), ["Core.o"]);
    assert_eq!(checkout.installed("Core.o"), "one\nedited\nthree\n");

    checkout.write("patches/series", "");
    checkout.build().fails_with(&["edit.patch is not in patches/series"]);
    fs_err::remove_file(checkout.path("patches/edit.patch")).unwrap();
    checkout.build().ok();
    assert_eq!(checkout.installed("Core.o"), "one\ntwo\nthree\n");
}

#[test]
fn a_patch_that_does_not_apply_is_named_and_leaves_no_trace() {
    let checkout = Checkout::new();
    checkout.write("patches/series", "edit.patch\nlate.patch\n");
    checkout.write("patches/late.patch", patch("two", "late"));
    checkout.build().fails_with(&["late.patch does not apply", "hunk #1", "llvm/lib/Core.txt"]);
    checkout.run(&["prefix"]).fails_with(&["no install matches"]);

    checkout.write("patches/late.patch", patch("patched", "late"));
    checkout.build().ok();
    assert_eq!(checkout.installed("Core.o"), "one\nlate\nthree\n");
}

#[test]
fn the_overlay_may_not_hide_an_upstream_file() {
    let checkout = Checkout::new();
    checkout.write("patches/overlay/llvm/llc.sh", "");
    checkout.build().fails_with(&["overlay/llvm/llc.sh would hide an upstream file"]);
}

#[test]
fn a_compile_error_is_shown_with_the_log() {
    let checkout = Checkout::new();
    checkout.write("patches/edit.patch", patch("two", "BROKEN"));
    checkout.build().fails_with(&["Core.txt:2:1: error: this line is broken", "cache/logs/build-"]);
    checkout.run(&["prefix"]).fails_with(&["no install matches"]);
}

#[test]
fn files_saved_on_windows_name_the_same_install() {
    let checkout = Checkout::new();
    checkout.build().ok();
    let prefix = checkout.run(&["prefix"]).ok();
    for name in ["patches/pin.toml", "patches/series", "patches/edit.patch"] {
        let text = fs_err::read_to_string(checkout.path(name)).unwrap();
        checkout.write(name, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    assert_eq!(checkout.run(&["prefix"]).ok(), prefix);
}
