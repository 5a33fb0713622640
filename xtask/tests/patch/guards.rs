//! No command discards an edit, in the tree or on disk.

use crate::project::{ADDED, LIST, Project, Tree, list, patch};

#[test]
fn no_kind_of_unexported_edit_is_discarded() {
    let project = Project::new();
    project.release("20.1.0", &[(LIST, &list(&[]))]);
    let tree = project.edit();
    project.write("patches/first.patch", patch(5, "line 5", "pulled"));
    let on_disk = project.files("patches");
    let refuse = |commands: &[&str], cause: &str| {
        let look = |tree: &Tree| tree.git(&["status", "-uall", "-vv"]) + &tree.git(&["log", "-1"]);
        let before = look(&tree);
        commands.iter().for_each(|command| project.run(command).fails_with(&[cause]));
        assert_eq!((look(&tree), &project.files("patches")), (before, &on_disk));
    };
    let all = ["edit", "rebase 20.1.0", "export", "check"];

    tree.write("llvm/untracked.txt", "mine\n");
    refuse(&all, "llvm/untracked.txt");
    tree.git(&["add", "."]);
    refuse(&all, "unexported edits");
    tree.commit("Mine");
    refuse(&all[..2], "unexported commits");
    tree.write(ADDED, "mine\n");
    refuse(&all, ADDED);
    tree.git(&["stash"]);
    tree.git(&["checkout", "exported"]);
    refuse(&all, "not on its branch");
    tree.git(&["checkout", "patches"]);
    tree.git(&["bisect", "start"]);
    refuse(&all, "git is in the middle");
    tree.git(&["bisect", "reset"]);
    refuse(&["rebase --abort", "rebase --continue"], "no rebase is under way");

    project.run("export").ok();
    project.edit().git(&["stash", "pop"]);
    assert_eq!(tree.read(ADDED) + &tree.read("llvm/untracked.txt"), "mine\nmine\n");
}

#[test]
fn an_export_keeps_what_changed_on_disk_meanwhile() {
    let project = Project::new();
    let tree = project.edit();
    tree.replace(LIST, "second", "mine");
    tree.amend();
    project.write("patches/first.patch", patch(5, "line 5", "pulled"));
    project.run("export").ok();
    assert_eq!(project.edit().read(LIST), list(&[(5, "pulled"), (15, "mine")]));
}

#[test]
fn a_clash_with_the_disk_writes_nothing_and_its_advice_works() {
    let project = Project::new();
    let tree = project.edit();
    tree.write(ADDED, "mine\n");
    tree.replace(LIST, "second", "mine");
    tree.commit("Mine\n\nWhy.");
    for (file, text, cause) in [
        ("second.patch", patch(15, "line 15", "pulled"), "mine.patch does not apply"),
        ("series", "second.patch\nfirst.patch\n".to_owned(), "series has changed both on disk"),
    ] {
        project.write(&format!("patches/{file}"), text);
        let before = project.files("patches");
        project.run("export").fails_with(&[cause, "git branch mine && git reset --keep exported"]);
        assert_eq!(project.files("patches"), before);
    }
    tree.git(&["branch", "mine"]);
    tree.git(&["reset", "--keep", "exported"]);
    project.edit().git(&["cherry-pick", "-Xtheirs", "mine"]);
    project.run("export").ok();
    assert_eq!(project.read("patches/series"), "second.patch\nfirst.patch\nmine.patch\n");
}

#[test]
fn an_export_that_was_cut_short_is_finished_by_the_next() {
    let project = Project::new();
    let tree = project.edit();
    tree.replace(LIST, "line 25", "third");
    tree.commit("[List] Say third\n\nA reason.");
    project.write("patches/say-third.patch", patch(25, "line 25", "third"));
    project.run("export").ok();
    assert!(project.read("patches/series").ends_with("say-third.patch\n"));
}

#[test]
fn commits_that_no_series_can_hold_are_refused() {
    let project = Project::new();
    let (tree, before) = (project.edit(), project.files("patches"));
    let refuse = |cause: &str| {
        project.run("export").fails_with(&[cause]);
        assert_eq!(project.files("patches"), before);
        tree.git(&["reset", "--hard", "exported"]);
    };
    for (message, cause) in [
        ("Patch-File: ../out.patch", "must name a .patch file in the layer's folder"),
        ("Patch-File: pin.toml", "must name a .patch file"),
        ("Patch-File: x.patch >=20", "leaves out this tree's LLVM 19.1.7"),
        ("diff --git a/x b/x", "its message holds a diff"),
    ] {
        tree.replace(LIST, "line 25", "third");
        tree.commit(&format!("Subject\n\n{message}"));
        refuse(cause);
    }
    tree.write("flang/dos.txt", "changed\r\n");
    tree.commit("Change a file that upstream has with CRLF");
    refuse("LF line ends, and one of these is not:\n  flang/dos.txt");
    fs_err::os::unix::fs::symlink("lib", tree.folder.join("llvm/link")).unwrap();
    tree.commit("Link");
    refuse("llvm/link is a link");
    tree.git(&["reset", "--hard", "HEAD~"]);
    tree.git(&["merge", "--no-ff", "exported"]);
    refuse("is a merge");
    tree.git(&["reset", "--soft", "base"]);
    tree.amend();
    refuse("up to the tag `base` were changed");
}

#[test]
fn the_tree_outlives_the_cache_and_moves_with_the_checkout() {
    let mut project = Project::new();
    let tree = project.edit();
    tree.replace(LIST, "second", "mine");
    tree.amend();
    fs_err::remove_dir_all(project.checkout.path("cache")).unwrap();
    fs_err::rename(&project.root, project.checkout.path("moved")).unwrap();
    project.root = project.checkout.path("moved");
    project.run("export").ok();
    assert!(project.read("patches/second.patch").contains("+mine\n"));
}

#[test]
fn a_folder_in_the_trees_place_is_left_alone() {
    let project = Project::new();
    project.write("patches.edit/llvm-project/notes", "mine");
    project.run("edit").fails_with(&["is not a tree that `patch edit` made"]);
    assert_eq!(project.read("patches.edit/llvm-project/notes"), "mine");
}

#[test]
fn the_copy_of_the_patches_in_the_cache_is_only_read() {
    let mut project = Project::new();
    let copy = project.checkout.path("cache/carried");
    fs_err::create_dir(project.checkout.path("cache")).unwrap();
    fs_err::rename(&project.root, &copy).unwrap();
    project.root = copy;
    project.run("edit").fails_with(&["read-only copy", "`layers`"]);
    project.run("export").fails_with(&["read-only copy"]);
    project.run("check").ok();
}
