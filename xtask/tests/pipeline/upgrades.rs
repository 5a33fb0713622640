//! System headers that are replaced as dpkg does it: with a time older than every object.

use crate::checkout::{Checkout, Outcome, assert_has, patch};

const SOURCES: [(&str, &str); 2] = [
    // It has the macro from the precompiled header.
    ("Precompiled/Use.cpp", "int VENDOR_NAME;\n"),
    ("Direct/Use.cpp", "#include <direct.h>\nint DIRECT_NAME;\n"),
];

fn checkout() -> Checkout {
    let checkout = Checkout::with_sources(&SOURCES);
    let flags = format!("-isystem \"{}\"", checkout.path("system").display());
    let defines = format!("[profiles.dev.defines]\nTINY = true\nCMAKE_CXX_FLAGS = '{flags}'");
    checkout.write("throughline.toml", defines);
    checkout.write("system/vendor.h", "#define VENDOR_NAME old_vendor\n");
    checkout.write("system/direct.h", "#define DIRECT_NAME old_direct\n");
    checkout
}

/// A shell command.
fn upgrade(checkout: &Checkout, header: &str, edit: &str) -> String {
    let path = checkout.path("system").join(header);
    format!("sed -i '{edit}' '{0}' && touch -d 2001-01-01 '{0}'", path.display())
}

fn run(checkout: &Checkout, script: &str) {
    Outcome::of(checkout.command("sh").args(["-c", script])).ok();
}

/// An install that exists is not built again, so this edits a patch.
fn rebuild(checkout: &Checkout, word: &str) -> String {
    checkout.write("patches/edit.patch", patch("two", word));
    checkout.build().ok();
    checkout.last_log()
}

fn symbols(checkout: &Checkout, library: &str) -> String {
    let archive = checkout.prefix().join(format!("lib/lib{library}.a"));
    Outcome::of(checkout.command("nm").arg(archive)).ok()
}

#[test]
fn an_upgrade_recompiles_what_read_a_header_whose_text_changed() {
    let checkout = checkout();
    checkout.builds_right();

    run(&checkout, &upgrade(&checkout, "vendor.h", ""));
    let log = rebuild(&checkout, "same text");
    assert!(!log.contains("Building CXX"), "{log}");

    run(&checkout, &upgrade(&checkout, "direct.h", "s/old/new/"));
    let log = rebuild(&checkout, "one user");
    assert_eq!(log.matches("Building CXX").count(), 1, "{log}");
    assert_has(&symbols(&checkout, "Direct"), "new_direct");

    run(&checkout, &upgrade(&checkout, "vendor.h", "s/old/longer/"));
    assert_has(&rebuild(&checkout, "precompiled"), "vendor.h has changed");
    assert_has(&symbols(&checkout, "Precompiled"), "longer_vendor");
}

#[test]
fn an_upgrade_during_the_first_build_is_in_its_install_whether_or_not_ninja_fails() {
    for ending in ["true", "exit 1"] {
        let mut checkout = checkout();
        let (header, upgrade) =
            (checkout.path("system/vendor.h"), upgrade(&checkout, "vendor.h", "s/old/longer/"));
        checkout.hook(
            "link",
            &format!("if grep -q old_ '{}'; then {upgrade}; {ending}; fi", header.display()),
        );
        assert_has(&checkout.builds_right(), "vendor.h has changed");
        assert_has(&symbols(&checkout, "Precompiled"), "longer_vendor");
    }
}

#[test]
fn a_new_folder_of_system_headers_recompiles_everything() {
    let mut checkout = checkout();
    checkout.builds_right();
    checkout.write("newer/vendor.h", "#define VENDOR_NAME newer_vendor\n");
    let folder = checkout.path("newer");
    checkout
        .shadow("clang++-22", &format!("exec \"$REAL\" -isystem '{}' \"$@\"", folder.display()));
    assert_has(&rebuild(&checkout, "again"), "the compiler's search path has changed");
    assert_has(&symbols(&checkout, "Precompiled"), "newer_vendor");
}
