//! Too little disk, and too little memory.

use crate::archives::{entry, xz};
use crate::checkout::{Checkout, Outcome, XTASK, assert_has};

const FULL: [&str; 2] = ["No space left on device", "cargo xtask clean"];

#[test]
fn a_tool_that_finds_the_disk_full_is_explained() {
    let mut checkout = Checkout::new();
    for stage in ["configure", "compile", "install"] {
        // So much follows that the cause is not among the lines shown.
        checkout.hook(stage, "cp /proc/version /dev/full; seq 20; exit 1");
        checkout.build().fails_with(&FULL);
        assert!(checkout.names_in("cache/installs").is_empty());
    }
    checkout.env.clear();
    checkout.builds_right();
}

#[test]
fn a_disk_that_grows_until_it_suffices_ends_in_a_right_build() {
    let mut checkout = Checkout::new();
    fs_err::create_dir(checkout.path("cache")).unwrap();
    let in_namespace = |checkout: &Checkout, script: &str| {
        let script = format!("set -e; mount -t tmpfs -o size=4k none cache; {script}");
        let mut unshare = checkout.command("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", &script, XTASK]);
        unshare
    };
    if !in_namespace(&checkout, "").output().is_ok_and(|done| done.status.success()) {
        return crate::skipping::skip("the right to mount a tmpfs");
    }
    let filler =
        [entry(tar::EntryType::Regular, "llvm-project/llvm/filler", "", 1 << 15), vec![0; 1 << 15]];
    checkout.archive = [xz(&filler.concat()), checkout.archive].concat();
    checkout.pin_archive();
    let script = r#"
        for size in $(seq 4 24 2000); do
            mount -o remount,size=${size}k cache
            "$0" --root . build-llvm >output 2>&1 && break
            grep -q 'The disk is full' output || { cat output; exit 1; }
            echo "full at $size"
        done
        cat "$("$0" --root . prefix)/lib/Core.o""#;
    let output = Outcome::of(&mut in_namespace(&checkout, script)).ok();
    assert_has(&output, "full at 124\n");
    assert!(output.ends_with("one\npatched\nthree\n"), "{output}");
}

#[test]
fn a_killed_linker_is_tried_again_with_fewer_jobs() {
    let mut checkout = Checkout::new();
    let message = "clang++: error: unable to execute command: Killed";
    checkout.hook("link", &format!("if mkdir once; then echo '{message}'; exit 1; fi"));
    let output = checkout.run(&["build-llvm", "-j4"]).ok();
    assert_has(&output, "lack of memory");
    assert_has(&output, "with 2 jobs");
    checkout.builds_right();
}

#[test]
fn a_linker_that_is_always_killed_is_explained() {
    let mut checkout = Checkout::new();
    checkout.hook("link", "kill -9 $$");
    checkout.run(&["build-llvm", "-j2"]).fails_with(&[
        "with 1 jobs",
        "lack of memory",
        "add memory",
    ]);
    checkout.env.clear();
    checkout.compiled();
    checkout.builds_right();
    assert!(checkout.compiled().is_empty());
}

#[test]
fn a_compile_error_is_not_taken_for_a_kill() {
    let mut checkout = Checkout::new();
    checkout.hook("link", "echo \"a.cpp:1:1: error: unknown name 'Killed'\"; exit 1");
    let output =
        checkout.command(XTASK).args(["--root", ".", "build-llvm", "-j2"]).output().unwrap();
    let output = String::from_utf8(output.stderr).unwrap();
    assert_has(&output, "unknown name");
    assert!(!output.contains("memory"), "{output}");
}
