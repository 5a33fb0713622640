//! Which of two tiny C++ files are compiled together, and the unpatched baseline.

use crate::checkout::{Checkout, Outcome, assert_has};

const GROUP: &str = "Tiny-unity-0.cpp.o";

fn checkout_with(defines: &str) -> Checkout {
    let checkout = Checkout::new();
    let defines = format!("[profiles.dev.defines]\nTINY = true\n{defines}");
    checkout.write("throughline.toml", defines);
    checkout
}

fn grouped(defines: &str) -> Checkout {
    checkout_with(&format!("TINY_PATCH_VERSION = 7\n{defines}"))
}

fn patch_second(checkout: &Checkout, body: &str) {
    let file = "llvm/lib/Tiny/Second.cpp";
    let hunk =
        format!("@@ -1,2 +1,2 @@\n-int second() {{ return 2; }}\n+int second() {{ {body} }}\n \n");
    checkout.write("patches/series", "edit.patch\nsecond.patch\n");
    checkout.write(
        "patches/second.patch",
        format!("Subject: Edit\n\n--- a/{file}\n+++ b/{file}\n{hunk}"),
    );
}

/// Builds, and lists the objects of the library.
fn objects(checkout: &Checkout, flags: &[&str]) -> Vec<String> {
    checkout.run(&[&["build-llvm"], flags].concat()).ok();
    let library = checkout.run(&[&["prefix"], flags].concat()).ok().replace('\n', "/lib/libTiny.a");
    let symbols = Outcome::of(checkout.command("nm").arg(library)).ok();
    assert!(symbols.contains("T _Z5firstv") && symbols.contains("T _Z6secondv"), "{symbols}");
    symbols.lines().filter_map(|line| line.strip_suffix(':')).map(str::to_owned).collect()
}

fn last_log(checkout: &Checkout) -> String {
    let work = &checkout.names_in("cache/work")[0];
    fs_err::read_to_string(checkout.path(&format!("cache/logs/build-{work}.log"))).unwrap()
}

#[test]
fn a_patched_file_leaves_its_group_and_is_then_recompiled_alone() {
    let checkout = grouped("");
    assert_eq!(objects(&checkout, &[]), [GROUP]);
    patch_second(&checkout, "return 3;");
    assert_eq!(objects(&checkout, &[]), ["Second.cpp.o", GROUP]);
    patch_second(&checkout, "return 4;");
    checkout.build().ok();
    let log = last_log(&checkout);
    assert!(log.contains("Second.cpp.o") && !log.contains(GROUP), "{log}");
}

#[test]
fn another_version_or_the_switch_leaves_files_alone() {
    for checkout in [checkout_with("TINY_PATCH_VERSION = 8"), grouped("THROUGHLINE_UNITY = false")]
    {
        assert_eq!(objects(&checkout, &[]), ["First.cpp.o", "Second.cpp.o"]);
    }
}

#[test]
fn a_group_whose_files_clash_is_split_once() {
    let checkout = grouped("CMAKE_CXX_FLAGS = '-DCLASH'");
    assert_has(&checkout.builds_right(), "files of Tiny-unity-0 compiled one by one");
    checkout.write("patches/edit.patch", crate::checkout::patch("two", "again"));
    assert_eq!(objects(&checkout, &[]), ["First.cpp.o", "Second.cpp.o"]);
    assert!(!last_log(&checkout).contains("Retrying"));
}

#[test]
fn an_error_in_a_grouped_file_is_reported_and_the_group_stays() {
    let checkout = grouped("CMAKE_CXX_FLAGS = '-DSTRAY'");
    checkout.build().fails_with(&["First.cpp", "The environment reached the compiler"]);
    assert_eq!(objects(&checkout, &["-DCMAKE_CXX_FLAGS="]), [GROUP]);
}

#[test]
fn the_unpatched_baseline_has_the_same_groups_and_objects_of_its_own() {
    let checkout = grouped("");
    patch_second(&checkout, "return 3;");
    let patched = objects(&checkout, &[]);
    checkout.run(&["prefix", "--unpatched"]).fails_with(&["no install matches"]);
    assert_eq!(objects(&checkout, &["--unpatched"]), patched);
    let core = checkout.run(&["prefix", "--unpatched"]).ok().replace('\n', "/lib/Core.o");
    assert_eq!(fs_err::read_to_string(core).unwrap(), "one\ntwo\nthree\n");

    checkout.compiled();
    patch_second(&checkout, "return 4;");
    checkout.builds_right();
    assert!(!checkout.run(&["build-llvm", "--unpatched"]).ok().contains("Building"));
    assert!(checkout.compiled().is_empty());
}
