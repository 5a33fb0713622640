use std::os::unix::fs::PermissionsExt;

use crate::project::{ADDED, LIST, Project, SERIES, list, patch};

#[test]
fn the_tree_has_a_commit_a_patch_and_exports_the_same_bytes() {
    let project = Project::new();
    let before = project.files("patches");
    let tree = project.edit();
    assert_eq!(tree.subjects(), ["Add the overlay", "[List] Say first", "[List] Say second"]);
    assert_eq!(tree.read(LIST), list(&[(5, "first"), (15, "second")]));
    assert_eq!(tree.git(&["status", "--porcelain", "-uall"]), "");
    let around = project.tree("").git(&["status", "--porcelain", "-uall", "."]);
    assert!(around.contains("first.patch") && !around.contains("patches.edit"), "{around}");

    tree.git(&["rebase", "--force-rebase", "base"]);
    assert!(project.run("export").ok().contains("Unchanged"));
    assert_eq!(project.files("patches"), before);
    project.run("check").ok();
}

#[test]
fn amended_and_new_commits_are_exported_and_built() {
    let project = Project::new();
    let tree = project.edit();
    tree.replace(LIST, "second", "amended");
    tree.amend();
    tree.replace("llvm/lib/Core.txt", "two", "mine");
    tree.commit("[Core] Make it mine\n\nBecause.");
    project.run("check").fails_with(&["patches/make-it-mine.patch", "patch export"]);
    project.run("export").ok();

    assert_eq!(project.read("patches/series"), format!("{SERIES}make-it-mine.patch\n"));
    let second = patch(15, "line 15", "second").replace("+second", "+amended");
    assert_eq!(project.read("patches/second.patch"), second);
    project.run("check").ok();
    project.checkout.run_in(&project.root, &["build-llvm"]).ok();
    let prefix = project.checkout.run_in(&project.root, &["prefix"]).ok();
    assert_eq!(project.read(&format!("{}/lib/Core.o", prefix.trim_end())), "one\nmine\nthree\n");

    tree.git(&["commit", "--amend", "-m", "[Core] Make it mine\n\nA better reason."]);
    project.run("export").ok();
    assert_eq!(project.read("patches/series"), format!("{SERIES}make-it-mine.patch\n"));
    assert!(project.read("patches/make-it-mine.patch").contains("A better reason.\n---\n"));
}

#[test]
fn reordered_renamed_and_dropped_commits_keep_the_rest_of_the_series() {
    let project = Project::new();
    project.write("patches/series", format!("{SERIES}old.patch <19\n"));
    project.write("patches/old.patch", patch(25, "long gone", "old"));
    let tree = project.edit();
    tree.git(&["reset", "--hard", "exported~2"]);
    tree.git(&["cherry-pick", "exported", "exported~"]);
    project.run("export").ok();
    let series = "# In order.\n\n# The last.\nsecond.patch # keep\nfirst.patch\nold.patch <19\n";
    assert_eq!(project.read("patches/series"), series);

    tree.git(&["reset", "--hard", "HEAD~"]);
    tree.git(&["commit", "--amend", "-m", "New\n\nWhy.\n\nPatch-File: new name.patch >=19"]);
    project.run("export").ok();
    let series = "# In order.\n\n# The last.\nold.patch <19\nnew name.patch >=19\n";
    assert_eq!(project.read("patches/series"), series);
    assert_eq!(project.read("patches/old.patch"), patch(25, "long gone", "old"));
    project.run("check").ok();
}

#[test]
fn the_layers_own_files_go_to_the_overlay_from_any_commit() {
    let project = Project::new();
    let tree = project.edit();
    tree.write(ADDED, "edited\n");
    tree.write("llvm/new/Neu é.txt", "new\n");
    tree.amend();
    tree.commit("Only new files");
    project.run("export").ok();
    assert_eq!(project.read("patches/series"), SERIES);
    assert_eq!(project.read("patches/second.patch"), patch(15, "line 15", "second"));
    assert_eq!(project.read(&format!("patches/overlay/{ADDED}")), "edited\n");
    assert_eq!(project.read("patches/overlay/llvm/new/Neu é.txt"), "new\n");

    tree.git(&["rm", ADDED]);
    tree.commit("Remove one");
    project.run("export").ok();
    assert_eq!(project.files("patches/overlay").len(), 1);
    project.run("check").ok();
}

#[test]
fn what_the_overlay_cannot_hold_goes_into_the_patch() {
    let project = Project::new();
    let tree = project.edit();
    tree.write("llvm/.gitignore", "dot\n");
    tree.write("llvm/blob.bin", b"\0\xff\r\n");
    tree.write("llvm/run.sh", "no newline");
    fs_err::set_permissions(tree.folder.join("llvm/run.sh"), PermissionsExt::from_mode(0o755))
        .unwrap();
    tree.git(&["mv", "llvm/lib/Core.txt", "llvm/lib/Kern é.txt"]);
    tree.git(&["rm", "llvm/llc.sh"]);
    tree.commit("Odd files\n\nWhy.\n---\nStill why.");
    let files = tree.git(&["ls-tree", "-r", "HEAD"]);
    project.run("export").ok();
    assert_eq!(project.files("patches/overlay").len(), 1);

    fs_err::remove_dir_all(&tree.folder).unwrap();
    project.run("check").ok();
    assert_eq!(project.edit().git(&["ls-tree", "-r", "HEAD"]), files);
    assert!(tree.git(&["log", "-1"]).contains("Still why."));
}

#[test]
fn tests_and_other_projects_are_checked_out_once_patched() {
    let project = Project::new();
    let tree = project.edit();
    assert!(!tree.folder.join("llvm/test").exists() && !tree.folder.join("flang").exists());
    tree.git(&["sparse-checkout", "add", "/llvm/test/"]);
    tree.replace("llvm/test/a test.ll", "test", "better");
    tree.commit("Improve a test\n\nWhy.");
    project.run("export").ok();
    fs_err::remove_dir_all(&tree.folder).unwrap();
    assert_eq!(project.edit().read("llvm/test/a test.ll"), "better\n");
}

#[test]
fn check_fails_on_an_untidy_patch_and_export_tidies_it() {
    let project = Project::new();
    let tidy = patch(5, "line 5", "first");
    project.write("patches/first.patch", tidy.replace("-2,7 +2,7 @@ line 1", "-4,7 +4,7 @@"));
    project.run("check").fails_with(&["an export would change", "patches/first.patch"]);
    project.run("export").ok();
    assert_eq!(project.read("patches/first.patch"), tidy);
    project.run("check").ok();
}

#[test]
fn a_mailed_patch_keeps_its_author_and_still_needs_a_reason() {
    let project = Project::new();
    let tidy = patch(5, "line 5", "first");
    let diff = &tidy[tidy.find("diff").unwrap()..];
    let head = "From 0123 Mon Sep 17 00:00:00 2001\nFrom: A <a@b>\nSubject: [PATCH 1/2] Say\n it";
    project.write("patches/first.patch", format!("{head}\n\n---\n stat\n\n{diff}-- \n2.47\n"));
    assert!(project.run("export").ok().contains("patches/first.patch lacks its reason"));
    let exported = format!("Subject: Say it\n\nFrom: A <a@b>\n---\n{diff}");
    assert_eq!(project.read("patches/first.patch"), exported);
    project.run("check").fails_with(&["lack a reason", "patches/first.patch"]);
}

#[test]
fn files_saved_on_windows_give_the_same_commits_and_patches() {
    let (clean, project) = (Project::new(), Project::new());
    for (path, text) in project.files("patches") {
        fs_err::write(path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    }
    project.run("check").ok();
    let tree = project.edit();
    assert_eq!(tree.git(&["rev-parse", "HEAD"]), clean.edit().git(&["rev-parse", "HEAD"]));

    tree.write(LIST, list(&[(5, "first"), (15, "second"), (25, "third")]).replace('\n', "\r\n"));
    tree.commit("[List] Say third\n\nA reason.");
    project.run("export").ok();
    assert_eq!(project.read("patches/say-third.patch"), patch(25, "line 25", "third"));
}

#[test]
fn status_lists_the_upstream_lines_of_each_patch() {
    let project = Project::new();
    project.write("patches/series", "first.patch\nsecond.patch >=20\n");
    let expected = format!(
        "patches/first.patch: [List] Say first\n     +1 -1  {LIST}:5\n\
         patches/second.patch >=20: not for LLVM 19.1.7\n\
         patches/overlay: 1 file, 1 line\nLLVM 19.1.7: +1 -1 lines in 1 file\n"
    );
    let status = project.run("status").ok();
    assert!(status.starts_with(&expected), "{status}");
    project.edit().write(ADDED, "edited\n");
    assert!(project.run("status").ok().contains("has unexported edits"));
}

#[test]
fn the_tree_follows_changes_on_disk() {
    let project = Project::new();
    let tree = project.edit();
    project.write("patches/first.patch", patch(5, "line 5", "edited"));
    project.write("patches/series", "second.patch\nfirst.patch\n");
    fs_err::remove_file(project.root.join("patches/overlay").join(ADDED)).unwrap();
    project.run("export").ok();
    assert_eq!(project.edit().subjects(), ["[List] Say second", "[List] Say edited"]);
    assert!(!tree.folder.join(ADDED).exists());

    project.write("patches/series", "second.patch\n");
    for command in ["edit", "export", "check", "status"] {
        project.run(command).fails_with(&["first.patch is not in patches/series"]);
    }
    fs_err::remove_file(project.root.join("patches/first.patch")).unwrap();
    assert_eq!(project.edit().read(LIST), list(&[(15, "second")]));
}
