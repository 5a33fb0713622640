//! Patches and overlays as other tools leave them. Each is built as it says, or refused.

use std::os::unix::fs::PermissionsExt;

use crate::checkout::{Checkout, Outcome, patch};

/// What git prints for `script`'s changes to a copy of upstream, with these flags.
fn git_diff(checkout: &Checkout, script: &str, flags: &str) -> String {
    let script = format!(
        "rm -rf llvm-project; tar xf source.tar.xz; cd llvm-project; git init -q 2>/dev/null
         git add -A; {script}; git add -N .; git diff {flags}"
    );
    let mut shell = checkout.command("sh");
    Outcome::of(shell.env("GIT_CONFIG_GLOBAL", "/dev/null").args(["-ec", &script])).ok()
}

fn is_executable(checkout: &Checkout, name: &str) -> bool {
    let file = fs_err::metadata(checkout.path(&checkout.in_tree(name))).unwrap();
    file.permissions().mode() & 0o100 != 0
}

#[test]
fn what_git_apply_would_misplace_or_skip_is_refused() {
    let checkout = Checkout::new();
    let made = |script, flags| git_diff(&checkout, script, flags);
    let (plain, add) = (patch("two", "patched"), "echo new > llvm/lib/New.txt");
    let bare = |path| format!("--- /dev/null\n+++ {path}\n@@ -0,0 +1 @@\n+new\n");
    for (text, cause) in [
        (made("ln -s Core.txt llvm/lib/Link.txt", ""), "line 2: it has a symbolic link"),
        (made("sed -i '2a new' llvm/lib/Core.txt", "-U0"), "line 5: this hunk has no context"),
        (made(add, "--no-prefix"), "without --no-prefix"),
        (made(add, "--relative=llvm"), "without --no-prefix and --relative"),
        (bare("llvm/cmake/New.cmake"), "without --no-prefix"),
        (format!("{plain}+by hand\n"), "line 10: this line is past the end of its hunk"),
        (format!("{plain}\n more\n-by hand\n"), "line 12: this line is past the end"),
        (format!("{plain}-- \n+by hand\n"), "line 10: this line is past the end"),
        (format!("{plain}@@ by hand @@\n+new\n"), "line 10: this is no header of a hunk"),
        (plain.replace("+patched\n", "+patched\n+by hand\n"), "does not have the lines it counts"),
        (bare("b/llvm/New.txt "), "line 2: there are spaces after the file's name"),
        (format!("Only in b/llvm: New.txt\n{plain}"), "line 1: this change is not in the patch"),
    ] {
        checkout.write("patches/edit.patch", text);
        checkout.build().fails_with(&["patches/edit.patch does not apply", cause]);
    }
}

#[test]
fn modes_are_built_and_taken_back() {
    let checkout = Checkout::new();
    let script = "echo new > llvm/run.sh; chmod +x llvm/run.sh llvm/lib/Core.txt";
    checkout.write("patches/edit.patch", git_diff(&checkout, script, ""));
    checkout.write("patches/overlay/llvm/own.sh", "#!/bin/sh\n");
    checkout.build().ok();
    assert!(
        is_executable(&checkout, "llvm/run.sh") && is_executable(&checkout, "llvm/lib/Core.txt")
    );
    assert!(!is_executable(&checkout, "llvm/own.sh"));

    let own = checkout.path("patches/overlay/llvm/own.sh");
    fs_err::set_permissions(own, PermissionsExt::from_mode(0o755)).unwrap();
    checkout.run(&["prefix"]).fails_with(&["no install matches"]);
    checkout.write("patches/edit.patch", patch("two", "patched"));
    checkout.builds_right();
    assert!(
        is_executable(&checkout, "llvm/own.sh") && !is_executable(&checkout, "llvm/lib/Core.txt")
    );
}

#[test]
fn hidden_files_are_built_and_litter_is_not() {
    let checkout = Checkout::new();
    checkout.write("patches/overlay/llvm/lib/.clang-format", "style\n");
    checkout.builds_right();
    assert!(checkout.path(&checkout.in_tree("llvm/lib/.clang-format")).exists());

    let prefix = checkout.prefix();
    for folder in ["patches", "patches/overlay/llvm"] {
        for name in ["x.orig", "x.rej", "x~", "#x#", ".x.swp", ".DS_Store", "._edit.patch"] {
            checkout.write(&format!("{folder}/{name}"), b"\0\x05\x16\x07\xff");
        }
        let lock = checkout.path(&format!("{folder}/.#edit.patch"));
        fs_err::os::unix::fs::symlink("user@host.1234", lock).unwrap();
    }
    assert_eq!(checkout.prefix(), prefix);
}

#[test]
fn asking_for_the_prefix_leaves_its_time_alone() {
    let checkout = Checkout::new();
    checkout.builds_right();
    let prefix = checkout.prefix();
    std::fs::File::open(&prefix).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    checkout.run(&["prefix"]).ok();
    checkout.build().ok();
    assert_eq!(fs_err::metadata(prefix).unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}
