use fs_err::os::unix::fs::symlink;

use crate::checkout::{Checkout, assert_has, patch};
use crate::interruptions::{Run, release, stall_in, wait_for_stall};

#[test]
fn it_lists_and_frees_only_what_is_chosen() {
    let checkout = Checkout::new();
    assert_has(&checkout.run(&["clean"]).ok(), "0 B  in");
    checkout.builds_right();
    let old = format!("installs/{}", checkout.names_in("cache/installs")[0]);
    checkout.write("patches/edit.patch", patch("two", "new"));
    checkout.build().ok();
    let new = format!("installs/{}", checkout.prefix().file_name().unwrap().display());

    let listing = checkout.run(&["clean"]).ok();
    assert_has(&listing, &format!("KiB  {old}\n"));
    assert_has(&listing, &format!("KiB  {new}  (used here)\n"));
    checkout.run(&["clean", "work", "instals"]).fails_with(&["did you mean `installs`?"]);
    assert_eq!(checkout.run(&["clean"]).ok(), listing);

    checkout.run(&["clean", "--unused"]).ok();
    assert!(!checkout.path("cache").join(old).exists());
    checkout.compiled();
    checkout.run(&["clean", &new]).ok();
    checkout.run(&["prefix"]).fails_with(&["no install matches"]);
    checkout.run(&["build-llvm", "--offline"]).ok();
    assert!(checkout.compiled().is_empty());

    checkout.write("patches/series", "broken.patch");
    assert_has(&checkout.run(&["clean", "--all"]).ok(), "Freed");
    assert_has(&checkout.run(&["clean"]).ok(), " 0 B  in");
}

#[test]
fn it_removes_nothing_that_it_did_not_make() {
    let checkout = Checkout::new();
    checkout.builds_right();
    let precious = ["cache/work/thesis/a", "cache/notes", "away/a", "away/0123456789abcdef/a"];
    precious.iter().for_each(|name| checkout.write(name, "precious"));
    symlink(checkout.path("away"), checkout.path("cache/installs/0123456789abcdef")).unwrap();
    symlink(checkout.path("away"), checkout.path("cache/readers")).unwrap();
    symlink(checkout.path("away"), checkout.prefix().join("away")).unwrap();
    let away = checkout.path("away");
    for name in ["..", "../away", "work/../../away", "work/thesis", "", away.to_str().unwrap()] {
        checkout.run(&["clean", name]).fails_with(&["error"]);
    }
    checkout.run(&["clean", "--all"]).ok();
    assert!(checkout.names_in("cache/installs").is_empty());
    assert!(precious.iter().all(|name| checkout.path(name).exists()));
}

#[test]
fn it_waits_for_a_running_build() {
    let mut checkout = Checkout::new();
    stall_in(&mut checkout, "link");
    let build = Run::start(&checkout, &checkout.path(""), &["build-llvm"]);
    wait_for_stall(&checkout);
    let clean = Run::start(&checkout, &checkout.path(""), &["clean", "work", "sources"]);
    clean.wait_for("Waiting for another run");
    release(&checkout);
    build.succeeds();
    clean.succeeds();
    assert!(checkout.names_in("cache/work").is_empty());
}
