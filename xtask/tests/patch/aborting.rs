//! The rebase after an abort does not ask for the same work again.

use crate::checkout::assert_has;
use crate::project::{ADDED, LIST, Project, new_list, patch};

#[test]
fn resolutions_fixups_and_unfinished_work_are_used_again() {
    let (project, tree) = Project::at_the_second_conflict();
    tree.write(ADDED, "compiles\n");
    tree.git(&["commit", "--fixup", "HEAD~", ADDED]);
    tree.replace(LIST, "line 25", "half done");
    let unfinished = tree.read(LIST);
    for _ in 0..2 {
        project.run("rebase --abort").ok();
        assert!(!project.root.join("patches/rebasing").exists());
        project.run("rebase 20.1.0").fails_with(&["first.patch: resolved as before", "3 of 4"]);
        assert_eq!((tree.read(ADDED), tree.read(LIST)), ("compiles\n".into(), unfinished.clone()));
        assert_has(&tree.git(&["status", "--porcelain"]), &format!("UU {LIST}"));
    }
    tree.stage(LIST, new_list(&[(5, "first"), (15, "second")]));
    project.run("rebase --continue").ok();
    assert_eq!(project.read("patches/first.patch"), patch(5, "theirs 5", "first"));
}

#[test]
fn a_dropped_patch_stays_dropped_until_the_branch_is_deleted() {
    let (project, tree) = Project::with_two_conflicts();
    project.run("rebase 20.1.0").fails_with(&["2 of 4"]);
    tree.git(&["reset", "--hard"]);
    project.run("rebase --continue").fails_with(&["3 of 4"]);
    project.run("rebase --abort").ok();
    project.run("rebase 20.1.0").fails_with(&["first.patch: dropped as before", "3 of 4"]);
    project.run("rebase --abort").ok();
    for branch in tree.git(&["branch", "--list", "aborted-*"]).lines() {
        tree.git(&["branch", "-D", branch.trim()]);
    }
    project.run("rebase 20.1.0").fails_with(&["stopped at patches/first.patch"]);
}

#[test]
fn a_change_to_the_patch_since_the_abort_joins_its_resolution() {
    let (project, tree) = Project::at_the_second_conflict();
    project.run("rebase --abort").ok();
    let more = patch(25, "line 25", "more");
    let more = &more[more.find("@@").unwrap()..];
    project.write("patches/first.patch", patch(5, "line 5", "first") + more);
    project.run("rebase 20.1.0").fails_with(&["first.patch: resolved as before", "3 of 4"]);
    let ported = tree.git(&["show", &format!("HEAD:{LIST}")]);
    assert_eq!(ported, new_list(&[(5, "first"), (25, "more")]));
}

#[test]
fn a_change_that_clashes_with_the_resolution_stops_the_rebase() {
    let (project, tree) = Project::with_two_conflicts();
    project.run("rebase 20.1.0").fails_with(&["2 of 4"]);
    tree.stage(LIST, new_list(&[(5, "both")]));
    project.run("rebase --continue").fails_with(&["3 of 4"]);
    project.run("rebase --abort").ok();
    project.write("patches/first.patch", patch(5, "line 5", "pulled"));
    project.run("rebase 20.1.0").fails_with(&["stopped at patches/first.patch"]);
    assert_has(&tree.read(LIST), "both\n||||||| before the change to first.patch");
    assert_has(&tree.read(LIST), "first\n=======\npulled\n");
}

#[test]
fn work_for_another_major_version_is_not_used() {
    let (project, _) = Project::at_the_second_conflict();
    project.run("rebase --abort").ok();
    project.release("21.1.0", &[(LIST, &new_list(&[]))]);
    project.run("rebase 21.1.0").fails_with(&["stopped at patches/first.patch"]);
}
