//! Which files a build compiles together, given a list of groups, and the unpatched baseline.

use crate::checkout::{Checkout, NO_COMMIT, assert_has};

pub const LIST: &str = "patches/unity/22.1.8.toml";
const GROUP: &str = "Tiny-unity-0.cpp.o";
const ALONE: [&str; 2] = ["First.cpp.o", "Second.cpp.o"];

const FIVE: [(&str, &str); 5] = [
    ("Five/A.cpp", "int a;\n"),
    ("Five/B.cpp", "int b;\n"),
    ("Five/C.cpp", "int c;\n"),
    ("Five/D.cpp", "int d;\n"),
    ("Five/E.cpp", "int e;\n"),
];

fn list(tiny: &str) -> String {
    format!(
        "commit = '{NO_COMMIT}'\n\n\
         [targets.Tiny]\nfolder = 'llvm/lib/Tiny'\ngroups = [{tiny}]\n\n\
         [targets.Five]\nfolder = 'llvm/lib/More/Five'\n\
         groups = [['A.cpp', 'B.cpp', 'C.cpp'], ['D.cpp', 'E.cpp', 'NotBuilt.cpp']]\n\n\
         [targets.NotBuilt]\nfolder = 'llvm'\ngroups = [['A.cpp', 'B.cpp']]\n"
    )
}

fn both() -> String {
    list("['First.cpp', 'Second.cpp']")
}

fn grouped(defines: &str) -> Checkout {
    let checkout = Checkout::with_sources(&FIVE);
    checkout.write("throughline.toml", format!("[profiles.dev.defines]\nTINY = true\n{defines}"));
    checkout.write(LIST, both());
    checkout
}

/// Replaces the one line of a file that `Checkout::with_sources` added.
pub fn patch_source(checkout: &Checkout, name: &str, old: &str, new: &str) {
    let file = format!("llvm/lib/More/{name}");
    let patch =
        format!("Subject: Edit\n\n--- a/{file}\n+++ b/{file}\n@@ -1 +1 @@\n-{old}\n+{new}\n");
    checkout.write("patches/series", "edit.patch\nsource.patch\n");
    checkout.write("patches/source.patch", patch);
}

#[test]
fn a_patched_file_leaves_its_group_and_no_other_file_moves() {
    let checkout = grouped("");
    let groups = ["Five-unity-0.cpp.o", "Five-unity-1.cpp.o"];
    assert_eq!(checkout.objects("Five", &[]), groups);
    patch_source(&checkout, "Five/A.cpp", "int a;", "int a = 1;");
    assert_eq!(checkout.objects("Five", &[]), ["A.cpp.o", groups[0], groups[1]]);
    assert!(!checkout.last_log().contains(groups[1]), "{}", checkout.last_log());
    patch_source(&checkout, "Five/A.cpp", "int a;", "int a = 2;");
    checkout.build().ok();
    let log = checkout.last_log();
    assert!(log.contains("A.cpp.o") && !log.contains("-unity-"), "{log}");
}

#[test]
fn what_was_not_checked_for_this_release_is_compiled_alone() {
    let checkout = grouped("");
    assert_eq!(checkout.objects("Tiny", &["-DTHROUGHLINE_UNITY=OFF"]), ALONE);
    checkout.write(LIST, both().replace(NO_COMMIT, &"1".repeat(40)));
    checkout.write("patches/unity/22.1.7.toml", both());
    assert_eq!(checkout.objects("Tiny", &[]), ALONE);
}

#[test]
fn a_layer_replaces_the_groups_of_one_target() {
    let checkout = grouped("");
    assert_eq!(checkout.objects("Tiny", &[]), [GROUP]);
    checkout.write("throughline.toml", "layers = ['my layer']\nprofiles.dev.defines.TINY = true");
    checkout.write("my layer/series", "");
    let own = format!("commit = '{NO_COMMIT}'\n[targets.Tiny]\nfolder = 'llvm/lib/Tiny'\n");
    checkout.write("my layer/unity/22.1.8.toml", own);
    assert_eq!(checkout.objects("Tiny", &[]), ALONE);
    assert_eq!(checkout.objects("Five", &[]).len(), 2);
}

#[test]
fn a_list_saved_on_windows_means_the_same_and_a_bad_one_is_refused() {
    let checkout = grouped("");
    checkout.build().ok();
    let prefix = checkout.prefix();
    checkout.write(LIST, format!("\u{feff}{}", both().replace('\n', "\r\n\r\n")));
    assert_eq!(checkout.prefix(), prefix);
    for (text, complaint) in [
        (list("['First.cpp'], ['First.cpp']"), "lists llvm/lib/Tiny/First.cpp twice"),
        (list("['../First.cpp']"), "not a plain path"),
        (list("['${First}.cpp']"), "not a plain path"),
        (list("'First.cpp'"), "line 5"),
        (both().replace("groups", "group"), "did you mean `groups`?"),
    ] {
        checkout.write(LIST, text);
        checkout.build().fails_with(&[LIST, complaint]);
    }
}

#[test]
fn a_group_whose_files_clash_is_split_once() {
    let checkout = grouped("CMAKE_CXX_FLAGS = '-DCLASH'");
    assert_has(&checkout.builds_right(), "files of Tiny-unity-0 compiled one by one");
    checkout.write("patches/edit.patch", crate::checkout::patch("two", "again"));
    assert_eq!(checkout.objects("Tiny", &[]), ALONE);
    assert!(!checkout.last_log().contains("Retrying"));
}

#[test]
fn an_error_in_a_grouped_file_is_reported_and_the_group_stays() {
    let checkout = grouped("CMAKE_CXX_FLAGS = '-DSTRAY'");
    checkout.build().fails_with(&["First.cpp", "The environment reached the compiler"]);
    assert_eq!(checkout.objects("Tiny", &["-DCMAKE_CXX_FLAGS="]), [GROUP]);
}

#[test]
fn the_unpatched_baseline_has_the_same_groups_and_objects_of_its_own() {
    let checkout = grouped("");
    patch_source(&checkout, "Five/A.cpp", "int a;", "int a = 1;");
    let patched = checkout.objects("Five", &[]);
    checkout.run(&["prefix", "--unpatched"]).fails_with(&["no install matches"]);
    assert_eq!(checkout.objects("Five", &["--unpatched"]), patched);
    let core = checkout.run(&["prefix", "--unpatched"]).ok().replace('\n', "/lib/Core.o");
    assert_eq!(fs_err::read_to_string(core).unwrap(), "one\ntwo\nthree\n");

    checkout.compiled();
    patch_source(&checkout, "Five/A.cpp", "int a;", "int a = 2;");
    checkout.builds_right();
    assert!(!checkout.run(&["build-llvm", "--unpatched"]).ok().contains("Building"));
    assert!(checkout.compiled().is_empty());
}
