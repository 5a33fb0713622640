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

#[test]
fn reordered_patches_are_applied_in_their_new_order() {
    let checkout = Checkout::new();
    checkout.write("patches/series", "edit.patch\nlate.patch\n");
    checkout.write("patches/late.patch", patch("patched", "late"));
    checkout.build().ok();
    checkout.write("patches/series", "late.patch\nedit.patch\n");
    checkout.run(&["prefix"]).fails_with(&["no install matches"]);
    checkout.build().fails_with(&["patches/late.patch does not apply", "hunk #1"]);

    checkout.write("patches/late.patch", patch("two", "late"));
    checkout.write("patches/edit.patch", patch("late", "last"));
    checkout.build().ok();
    assert_eq!(checkout.installed("Core.o"), "one\nlast\nthree\n");
}

#[test]
fn a_series_that_disagrees_with_its_folder_is_refused() {
    let checkout = Checkout::new();
    for (series, cause) in [
        ("edit.patch\ngone.patch\n", "`gone.patch`, and there is no such file: restore it"),
        ("edit.patch\nedit.patch <22\n", "lists edit.patch twice"),
        ("# Comment\redit.patch\r", "series ends its lines with CR alone"),
        ("\nedit.patch >=nineteen\n", "patches/series:2: `>=nineteen` is not a range"),
    ] {
        checkout.write("patches/series", series);
        checkout.build().fails_with(&[cause]);
    }
}

#[test]
fn a_deleted_overlay_file_leaves_the_tree() {
    let checkout = Checkout::new();
    let in_tree = || {
        let mut files = walkdir::WalkDir::new(checkout.path("cache/work")).into_iter().flatten();
        files.any(|file| file.file_name() == "Added.txt")
    };
    checkout.write("patches/overlay/llvm/lib/Added.txt", "added\n");
    checkout.build().ok();
    assert!(in_tree());
    fs_err::remove_file(checkout.path("patches/overlay/llvm/lib/Added.txt")).unwrap();
    checkout.run(&["prefix"]).fails_with(&["no install matches"]);
    checkout.build().ok();
    assert!(!in_tree());
}

#[test]
fn the_users_git_settings_do_not_reach_the_build() {
    let mut checkout = Checkout::new();
    git2::Repository::init(checkout.path("")).unwrap();
    checkout.write("home/git/config", "[core]\nautocrlf = true\n");
    checkout.write("home/git/attributes", "* text eol=crlf\n");
    let inside = |name| checkout.path(name).display().to_string();
    let settings = [
        ("XDG_CONFIG_HOME", inside("home")),
        ("TMPDIR", inside("home")),
        ("GIT_DIR", inside(".git")),
        ("GIT_CONFIG_PARAMETERS", "'core.autocrlf=true'".to_owned()),
    ];
    checkout.env.extend(settings);
    checkout.build().ok();
    assert_eq!(checkout.installed("Core.o"), "one\npatched\nthree\n");
}

#[test]
fn a_layer_applies_after_ours_and_only_for_its_versions() {
    let checkout = Checkout::new();
    checkout.write("throughline.toml", "layers = ['vendor']");
    checkout.build().fails_with(&["vendor needs a file named `series`"]);
    checkout.write("vendor/series", "old.patch <22\nedit.patch >=22.1, <23\n");
    checkout.write("vendor/old.patch", patch("patched", "old"));
    checkout.write("vendor/edit.patch", patch("two", "vendor"));
    checkout.build().fails_with(&["vendor/edit.patch does not apply"]);
    checkout.write("vendor/edit.patch", patch("patched", "vendor"));
    checkout.build().ok();
    assert_eq!(checkout.installed("Core.o"), "one\nvendor\nthree\n");

    let prefix = checkout.run(&["prefix"]).ok();
    fs_err::rename(checkout.path("vendor"), checkout.path("moved")).unwrap();
    checkout.write("throughline.toml", "layers = ['moved']");
    assert_eq!(checkout.run(&["prefix"]).ok(), prefix);
}

#[test]
fn a_layer_may_not_hide_a_file_of_our_overlay() {
    let checkout = Checkout::new();
    checkout.write("throughline.toml", "layers = ['vendor']");
    checkout.write("vendor/series", "");
    checkout.write("patches/overlay/llvm/Added.txt", "ours");
    checkout.write("vendor/overlay/llvm/Added.txt", "theirs");
    checkout.build().fails_with(&["vendor/overlay/llvm/Added.txt would hide a file of a layer"]);
}
