//! Where the checkout and the cache lie, and who may write there.

use std::os::unix::process::CommandExt;

use fs_err::os::unix::fs::symlink;

use crate::checkout::{Checkout, Outcome, XTASK, assert_has, patch};

fn edit_and_build(checkout: &Checkout, word: &str) {
    checkout.write("patches/edit.patch", patch("two", word));
    checkout.build().ok();
    assert_eq!(checkout.installed("Core.o"), format!("one\n{word}\nthree\n"));
}

#[test]
fn a_checkout_that_moved_or_is_behind_a_link_builds_nothing() {
    let checkout = Checkout::new();
    checkout.builds_right();
    let prefix = checkout.run(&["prefix"]).ok();
    fs_err::create_dir(checkout.path("déjà vu")).unwrap();
    fs_err::rename(checkout.path("patches"), checkout.path("déjà vu/patches")).unwrap();
    symlink("déjà vu", checkout.path("link")).unwrap();
    for root in ["déjà vu", "link"] {
        assert_eq!(checkout.run_in(&checkout.path(root), &["prefix"]).ok(), prefix);
    }
}

#[test]
fn a_moved_cache_keeps_its_installs_and_builds_on() {
    let mut checkout = Checkout::new();
    checkout.builds_right();
    fs_err::rename(checkout.path("cache"), checkout.path("mémoire cachée")).unwrap();
    checkout.set("THROUGHLINE_CACHE", "mémoire cachée");
    assert!(!checkout.builds_right().contains("Building"));
    edit_and_build(&checkout, "moved");
    assert!(!checkout.path("cache").exists());
}

#[test]
fn a_cache_behind_a_link_shares_its_objects_with_the_real_path() {
    let mut checkout = Checkout::new();
    fs_err::create_dir(checkout.path("disk")).unwrap();
    symlink("disk", checkout.path("link")).unwrap();
    checkout.set("THROUGHLINE_CACHE", checkout.path("link/cache"));
    checkout.builds_right();
    checkout.compiled();
    checkout.set("THROUGHLINE_CACHE", checkout.path("disk/cache"));
    edit_and_build(&checkout, "linked");
    assert_eq!(checkout.compiled(), ["Core.o"]);
}

#[test]
fn inside_another_repository_the_patches_apply_and_it_is_left_alone() {
    let mut checkout = Checkout::new();
    let outer = git2::Repository::init(checkout.path("")).unwrap();
    checkout.set("TMPDIR", checkout.path(""));
    checkout.builds_right();
    assert!(outer.index().unwrap().is_empty() && outer.is_empty().unwrap());
}

#[test]
fn a_user_who_is_not_root_builds_from_a_read_only_checkout() {
    let checkout = Checkout::new();
    let shell =
        |script: &str| Outcome::of(checkout.command("sh").args(["-ec", script, XTASK])).ok();
    // The program is copied, since that user may not be let into the folder that it is in.
    shell(
        r#"mkdir -m777 home; cp "$0" xtask; chmod -R a=rX patches xtask source.tar.xz; chmod 555 ."#,
    );
    let as_user = |cache: &str, args: &[&str]| {
        let mut xtask = checkout.command(checkout.path("xtask"));
        if rustix::process::geteuid().is_root() {
            xtask.uid(65534).gid(65534);
        }
        xtask.env("HOME", checkout.path("home")).env("THROUGHLINE_CACHE", cache);
        Outcome::of(xtask.env("COMPILE_LOG", "/dev/null").args(["--root", "."]).args(args))
    };
    as_user("cache", &["build-llvm"]).fails_with(&["denied", "set THROUGHLINE_CACHE"]);
    assert_has(&as_user("", &["build-llvm"]).ok(), "FAKE tags(");
    as_user("", &["dist"]).fails_with(&["denied", "pass --out"]);
    as_user("", &["dist", "--out", "home/dist"]).ok();

    shell("chmod -R a-w home");
    assert_has(&as_user("", &["build-llvm"]).ok(), "FAKE tags(");
    shell("chmod -R u+w .");
}
