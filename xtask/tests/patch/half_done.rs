//! A half-done rebase can be built, committed, and taken up in another checkout.

use std::path::PathBuf;

use crate::checkout::assert_has;
use crate::project::{ADDED, CORE, LIST, Project, TREE, new_list, patch};

fn installed(project: &Project, name: &str) -> String {
    let prefix = PathBuf::from(project.xtask(&["prefix"]).ok().lines().next().unwrap());
    fs_err::read_to_string(prefix.join(name)).unwrap()
}

#[test]
fn a_build_has_the_new_release_and_the_ported_patches_and_is_never_shipped() {
    let (project, tree) = Project::with_two_conflicts();
    project.write("patches/series", "core.patch\nfirst.patch\nsecond.patch\n");
    let lowering = ("llvm/lib/Target/X86/Lowering.txt", "newer\n");
    project.release("20.1.0", &[(LIST, &new_list(&[])), lowering]);
    project.run("rebase 20.1.0").fails_with(&["first.patch, 3 of 4"]);

    let progress = "2 of 4 ported to LLVM 20.1.0";
    let built = project.xtask(&["build-llvm"]).ok();
    assert_has(&built, &format!("PARTIAL fork, with {progress}"));
    assert_has(&built, "1 patches, 1 added files");
    assert_eq!(installed(&project, "lib/Core.o"), "one\npatched\nthree\n");
    assert_eq!(installed(&project, "lib/Lowering.o"), "newer\n");
    assert_has(&installed(&project, "lib/ForkVersion.inc"), &format!("PARTIAL: {progress}"));
    assert_has(&installed(&project, "share/throughline/manifest.json"), "\"partial\"");
    assert_has(&project.run("status").ok(), progress);
    project.xtask(&["dist"]).fails_with(&["a partial fork is never shipped", progress]);
    assert!(!project.checkout.path("dist").exists());

    // The whole fork has the same patches once the others are dropped, and is still another install.
    for _ in 0..2 {
        tree.git(&["reset", "--hard"]);
        project.run("rebase --continue");
    }
    project.run("check").ok();
    project.xtask(&["prefix"]).fails_with(&["no install matches"]);
    assert!(!project.xtask(&["dist"]).ok().contains("PARTIAL"));
    assert!(!installed(&project, "lib/ForkVersion.inc").contains("PARTIAL"));
}

#[test]
fn a_clone_goes_on_with_the_work_on_the_patch_at_hand() {
    let (mut project, tree) = Project::at_the_second_conflict();
    tree.replace(LIST, "line 25", "half done");
    tree.stage(CORE, "zero\none\ntwo\nthree\n");
    tree.write("llvm/my notes", b"not UTF-8: \xff\r\n");
    project.run("export").ok();
    project.commit_and_clone("", "clone");
    project.root = project.checkout.path("clone");
    assert!(project.read("patches/rebasing/at-hand.patch").contains("\r\n"));

    project.run("rebase 20.1.0").fails_with(&["a rebase is under way", "2 of 4"]);
    project.run("rebase --continue").fails_with(&["second.patch, 3 of 4", "resolve these", LIST]);
    let clone = project.tree(TREE);
    let status = ["status", "--porcelain", "-uall"];
    assert_eq!((clone.git(&status), clone.read(LIST)), (tree.git(&status), tree.read(LIST)));
    let notes = clone.folder.join("llvm/my notes");
    assert!(fs_err::read(&notes).unwrap().starts_with(b"not UTF-8: \xff"));

    fs_err::remove_file(notes).unwrap();
    clone.git(&["checkout", "HEAD", "--", CORE]);
    clone.stage(LIST, new_list(&[(5, "first"), (15, "second")]));
    project.run("rebase --continue").ok();
    assert_eq!(project.read("patches/first.patch"), patch(5, "theirs 5", "first"));
    assert_eq!(project.read("patches/second.patch"), patch(15, "theirs 15", "second"));
    assert_has(&project.read("patches/pin.toml"), "20.1.0");
    assert!(!project.root.join("patches/rebasing").exists());
    project.run("check").ok();
}

#[test]
fn a_ported_file_that_is_edited_in_place_joins_the_work_in_the_tree() {
    let (project, tree) = Project::at_the_second_conflict();
    project.write(&format!("patches/rebasing/new/overlay/{ADDED}"), "\u{feff}compiles\r\n");
    tree.stage(LIST, new_list(&[(5, "first"), (15, "second")]));
    project.run("rebase --continue").ok();
    assert_eq!(project.read(&format!("patches/overlay/{ADDED}")), "compiles\n");
    assert_eq!(project.read("patches/second.patch"), patch(15, "theirs 15", "second"));
}

#[test]
fn progress_from_elsewhere_is_taken_up_unless_the_tree_has_its_own() {
    let (mut project, tree) = Project::with_two_conflicts();
    project.run("rebase 20.1.0").fails_with(&["stopped"]);
    project.commit_and_clone("", "clone");
    let first = std::mem::replace(&mut project.root, project.checkout.path("clone"));
    project.edit().stage(LIST, new_list(&[(5, "first")]));
    project.run("rebase --continue").fails_with(&["3 of 4"]);
    let pulled = project.root.join("patches/rebasing");
    project.root = first;
    fs_err::remove_dir_all(project.root.join("patches/rebasing")).unwrap();
    project.run("rebase --continue").fails_with(&["patches/rebasing is gone", "--abort"]);
    fs_err::rename(pulled, project.root.join("patches/rebasing")).unwrap();

    let (given, on_disk) = (tree.read(LIST), project.files("patches"));
    tree.write(LIST, "mine\n");
    project.run("export").fails_with(&["at-hand.patch has changed both on disk and in the tree"]);
    assert_eq!((tree.read(LIST), project.files("patches")), ("mine\n".into(), on_disk));
    tree.write(LIST, given);
    assert_has(&project.run("edit").ok(), "second.patch, 3 of 4");
    assert_eq!(tree.git(&["show", &format!("HEAD:{LIST}")]), new_list(&[(5, "first")]));
}

#[test]
fn a_damaged_folder_is_named_and_an_abort_sets_it_aside() {
    let (project, tree) = Project::at_the_second_conflict();
    let (file, work) = ("patches/rebasing/progress.toml", tree.read(LIST));
    let progress = project.read(file);
    project.write(file, progress.replace("done = 2", "done = 9"));
    project.run("rebase --continue").fails_with(&["does not count the steps"]);
    project.write(file, "<<<<<<< HEAD\n");
    project.xtask(&["build-llvm"]).fails_with(&["progress.toml"]);
    assert_eq!(tree.read(LIST), work);
    assert_has(&project.run("rebase --abort").ok(), "Moved patches/rebasing to");
    project.run("rebase 20.1.0").fails_with(&["first.patch: resolved as before", "3 of 4"]);
}

#[test]
fn a_folder_in_the_place_of_the_rebase_is_left_alone() {
    let (project, _) = Project::with_two_conflicts();
    project.write("patches/rebasing/new/notes", "mine");
    project.run("rebase 20.1.0").fails_with(&["needs the folder patches/rebasing"]);
    assert_eq!(project.read("patches/rebasing/new/notes"), "mine");
}
