//! A compile error leads an editor to the cache's tree. What is saved there is not built or lost.

use crate::checkout::{Checkout, assert_has, patch};

const UNTOUCHED: &str = "llvm/lib/Target/X86/Lowering.txt";

#[test]
fn an_edit_stops_the_next_build_and_stays_until_it_is_deleted() {
    let checkout = Checkout::new();
    checkout.write("patches/overlay/llvm/lib/Added.txt", "added\n");
    checkout.builds_right();
    for (round, name) in
        [UNTOUCHED, "llvm/lib/Core.txt", "llvm/lib/Added.txt", "llvm/lib/New.h"].iter().enumerate()
    {
        let file = checkout.in_tree(name);
        checkout.write(&file, "mine\n");
        checkout.write("patches/edit.patch", patch("two", &format!("round {round}")));
        checkout.build().fails_with(&["were edited in the cache", &file]);
        assert_eq!(fs_err::read_to_string(checkout.path(&file)).unwrap(), "mine\n");

        fs_err::remove_file(checkout.path(&file)).unwrap();
        checkout.build().ok();
        assert_eq!(checkout.installed("Core.o"), format!("one\nround {round}\nthree\n"));
        assert_eq!(checkout.installed("Lowering.o"), "lowering\n");
    }
}

#[test]
fn an_edit_that_a_patch_now_makes_is_no_obstacle_and_nor_is_litter() {
    let checkout = Checkout::new();
    checkout.builds_right();
    checkout.write(&checkout.in_tree("llvm/lib/Core.txt"), "one\nmine\nthree\n");
    checkout.write(&checkout.in_tree("llvm/lib/.Core.txt.swp"), "swap");
    checkout.write(&checkout.in_tree(UNTOUCHED), "lowering\n");
    checkout.write("patches/edit.patch", patch("two", "mine"));
    checkout.build().ok();
    assert_eq!(checkout.installed("Core.o"), "one\nmine\nthree\n");
}

#[test]
fn an_edit_during_the_build_is_not_installed() {
    let mut checkout = Checkout::new();
    let file = format!("\"$THROUGHLINE_CACHE\"/work/*/src/{UNTOUCHED}");
    checkout.hook("compile", &format!("sed -i s/lowering/mine/ {file}"));
    checkout.build().fails_with(&["were edited in the cache", UNTOUCHED]);
    assert!(checkout.names_in("cache/installs").is_empty());
}

#[test]
fn in_a_tree_with_no_record_what_differs_is_set_aside() {
    let checkout = Checkout::new();
    checkout.builds_right();
    for name in ["../ledger.json", "../ledger.stamp"] {
        fs_err::remove_file(checkout.path(&checkout.in_tree(name))).unwrap();
    }
    let file = checkout.in_tree(UNTOUCHED);
    checkout.write(&file, "mine\n");
    checkout.write("patches/edit.patch", patch("two", "next"));
    assert_has(&checkout.build().ok(), &file);
    assert_eq!(checkout.installed("Lowering.o"), "lowering\n");
    let kept = checkout.path(&format!("{file}.unknown~"));
    assert_eq!(fs_err::read_to_string(kept).unwrap(), "mine\n");
}

#[test]
fn clean_keeps_an_edited_tree() {
    let checkout = Checkout::new();
    checkout.builds_right();
    let file = checkout.in_tree(UNTOUCHED);
    checkout.write(&file, "mine\n");
    // The second time, the source is gone.
    for _ in 0..2 {
        assert_has(&checkout.run(&["clean", "--all"]).ok(), &file);
    }
    fs_err::remove_file(checkout.path(&file)).unwrap();
    checkout.run(&["clean", "--all"]).ok();
    assert!(checkout.names_in("cache/work").is_empty());
}
