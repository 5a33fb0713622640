use crate::project::{ADDED, LIST, Project, SERIES, Tree, list, patch};

/// In 20.1.0, `first.patch` conflicts, `second.patch` is upstream, and `third.patch` merges
/// though its context has changed.
pub fn project_with_a_conflict() -> (Project, Tree) {
    let project = Project::new();
    project.write("patches/series", format!("{SERIES}third.patch\n"));
    project.write("patches/third.patch", patch(25, "line 25", "third"));
    project.release("20.1.0", &[(LIST, &list(&[(5, "theirs"), (15, "second"), (23, "near")]))]);
    let tree = project.tree("patches.edit/llvm-project");
    (project, tree)
}

#[test]
fn a_dry_run_reports_each_patch_and_changes_nothing() {
    let (project, _) = project_with_a_conflict();
    let before = project.files("");
    let expected = format!(
        "patches/overlay: clean\npatches/first.patch: conflicting\n  {LIST}\n\
         patches/second.patch: already upstream\npatches/third.patch: clean\n\
         LLVM 20.1.0: 2 clean, 1 conflicting, 1 already upstream\n"
    );
    let report = project.run("rebase 20.1.0 --dry-run").ok();
    assert!(report.starts_with(&expected), "{report}");
    assert_eq!(project.files(""), before);
}

#[test]
fn a_rebase_stops_at_a_conflict_and_goes_on_once_that_is_resolved() {
    let (project, tree) = project_with_a_conflict();
    let before = project.files("patches");
    project.run("rebase 20.1.0").fails_with(&["stopped at patches/first.patch", "--continue"]);
    for command in ["check", "rebase 20.1.0"] {
        project.run(command).fails_with(&["a rebase is under way"]);
    }
    project.run("rebase --continue").fails_with(&["resolve these", LIST]);
    tree.git(&["add", LIST]);
    project.run("rebase --continue").fails_with(&["conflict markers", LIST]);
    assert_eq!(project.files_but_the_rebase(), before);

    tree.write(LIST, list(&[(5, "first"), (15, "second"), (23, "near")]));
    tree.git(&["add", LIST]);
    project.run("rebase --continue").ok();
    assert_eq!(project.read("patches/pin.toml"), project.read("patches/pins/20.1.0.toml"));
    assert_eq!(project.read("patches/first.patch"), patch(5, "theirs", "first"));
    let third = patch(25, "line 25", "third").replace("line 23", "near");
    assert_eq!(project.read("patches/third.patch"), third);
    assert!(!project.read("patches/series").contains("second.patch"));
    assert!(!project.root.join("patches/rebasing").exists());
    project.run("check").ok();
    assert_eq!(project.edit().subjects().len(), 3);
}

#[test]
fn a_resolution_that_the_user_commits_keeps_the_patchs_name_and_reason() {
    let (project, tree) = project_with_a_conflict();
    project.run("rebase 20.1.0").fails_with(&["stopped"]);
    tree.write(LIST, list(&[(5, "first"), (15, "second"), (23, "near")]));
    tree.commit("Resolve");
    project.run("rebase --continue").ok();
    assert_eq!(project.read("patches/first.patch"), patch(5, "theirs", "first"));
}

#[test]
fn a_conflicting_patch_can_be_dropped() {
    let (project, tree) = project_with_a_conflict();
    project.run("rebase 20.1.0").fails_with(&["stopped"]);
    tree.git(&["reset", "--hard"]);
    assert!(project.run("rebase --continue").ok().contains("first.patch: dropped"));
    assert_eq!(tree.subjects(), ["Add the overlay", "[List] Say third"]);
}

#[test]
fn an_abort_goes_back_and_keeps_the_work_on_a_branch() {
    let (project, tree) = project_with_a_conflict();
    let (before, text) = (project.files("patches"), project.edit().read(LIST));
    project.run("rebase 20.1.0").fails_with(&["stopped"]);
    tree.write(LIST, "half done\n");
    tree.write("llvm/notes", "notes\n");
    project.run("rebase --abort").ok();
    assert_eq!((project.files("patches"), project.edit().read(LIST)), (before, text));
    let branch = tree.git(&["branch", "--list", "aborted-20.1.0-*"]);
    let kept = |file| tree.git(&["show", &format!("{}:{file}", branch.trim())]);
    assert_eq!(kept(LIST) + &kept("llvm/notes"), "half done\nnotes\n");
    project.run("rebase 20.1.0").fails_with(&["stopped at patches/first.patch"]);
}

#[test]
fn a_patch_edited_on_disk_during_a_rebase_is_not_overwritten() {
    let (project, tree) = project_with_a_conflict();
    project.run("rebase 20.1.0").fails_with(&["stopped"]);
    tree.git(&["reset", "--hard"]);
    project.write("patches/third.patch", patch(25, "line 25", "edited"));
    let before = project.files_but_the_rebase();
    project.run("rebase --continue").fails_with(&["third.patch has changed both on disk"]);
    assert_eq!(project.files_but_the_rebase(), before);
    project.write("patches/third.patch", patch(25, "line 25", "third"));
    project.run("rebase --continue").ok();
    project.run("check").ok();
}

#[test]
fn a_patch_follows_a_file_that_upstream_renamed() {
    let project = Project::new();
    project.release("20.1.0", &[("llvm/moved/List.txt", &list(&[(30, "changed")]))]);
    project.run("rebase 20.1.0").ok();
    let moved = patch(5, "line 5", "first").replace(LIST, "llvm/moved/List.txt");
    assert_eq!(project.read("patches/first.patch"), moved);
}

#[test]
fn an_overlay_file_that_upstream_now_has_becomes_a_patch() {
    let project = Project::new();
    project.release("20.1.0", &[(LIST, &list(&[])), (ADDED, "theirs\n")]);
    project.run("rebase 20.1.0").fails_with(&["stopped at patches/overlay", ADDED]);
    let tree = project.tree("patches.edit/llvm-project");
    tree.write(ADDED, "theirs\nadded\n");
    tree.git(&["add", ADDED]);
    project.run("rebase --continue").ok();
    assert!(project.files("patches/overlay").is_empty());
    assert!(project.read("patches/add-the-overlay.patch").ends_with(" theirs\n+added\n"));
}

#[test]
fn ranges_decide_which_patches_move() {
    let project = Project::new();
    let series = "first.patch <20\nsecond.patch >=19\nnew.patch >=20\nstale.patch >=20\n";
    project.write("patches/series", series);
    project.write("patches/new.patch", patch(5, "theirs", "new"));
    project.write("patches/stale.patch", patch(25, "wrong", "stale"));
    project.release("20.1.0", &[(LIST, &list(&[(5, "theirs")]))]);
    project.run("rebase 20.1.0").fails_with(&[
        "first.patch: not for this version",
        "new.patch: clean",
        "stopped at patches/stale.patch",
    ]);
    let tree = project.tree("patches.edit/llvm-project");
    tree.replace(LIST, "line 25", "stale");
    tree.git(&["add", LIST]);
    project.run("rebase --continue").fails_with(&["List.txt.rej"]);
    tree.git(&["clean", "-f"]);
    project.run("rebase --continue").ok();
    assert_eq!(project.read("patches/series"), series);
    assert_eq!(project.read("patches/first.patch"), patch(5, "line 5", "first"));
    assert_eq!(project.read("patches/stale.patch"), patch(25, "line 25", "stale"));
}

#[test]
fn the_new_source_must_match_a_checksum() {
    let project = Project::new();
    let sha256 = project.release("20.1.0", &[(LIST, &list(&[]))]);
    fs_err::remove_dir_all(project.root.join("patches/pins")).unwrap();
    let before = project.files("patches");
    project.run("rebase 20.1.0").fails_with(&["no checksum is known", "--sha256"]);
    project.run_with("rebase 20.1.0 --sha256", &[&"0".repeat(64)]).fails_with(&["its SHA-256 is"]);
    project.run("rebase ../20").fails_with(&["not of the form 22.1.8"]);
    project.run("rebase 19.1.7").fails_with(&["name another"]);
    assert_eq!(project.files("patches"), before);

    let archive = project.checkout.path("llvm-20.1.0.tar.xz").display().to_string();
    let given = [sha256.as_str(), "--archive", &archive];
    project.run_with("rebase 20.1.0 --dry-run --sha256", &given).ok();
    project.run_with("rebase 20.1.0 --sha256", &[&sha256]).ok();
    let pin = project.read("patches/pin.toml");
    assert!(pin.contains(&sha256) && pin.contains("llvm-20.1.0.tar.xz"), "{pin}");
    project.run("check").ok();
}

#[test]
fn commits_made_on_the_old_branch_during_a_rebase_are_kept() {
    let (project, tree) = project_with_a_conflict();
    project.run("rebase 20.1.0").fails_with(&["stopped"]);
    let stopped = tree.git(&["rev-parse", "HEAD"]);
    tree.git(&["checkout", "--force", "patches"]);
    tree.write(ADDED, "mine\n");
    tree.commit("Mine");
    project.run("rebase --continue").fails_with(&["has left the rebase"]);
    tree.git(&["checkout", stopped.trim()]);
    project.run("rebase --continue").fails_with(&["has gained unexported commits"]);
    tree.git(&["checkout", "patches"]);
    project.run("rebase --abort").ok();
    assert_eq!(tree.subjects().last().unwrap(), "Mine");
}

#[test]
fn a_patch_to_a_file_that_upstream_deleted_conflicts() {
    let project = Project::new();
    project.release("20.1.0", &[]);
    let tree = project.tree("patches.edit/llvm-project");
    project.run("rebase 20.1.0").fails_with(&["stopped at patches/first.patch", LIST]);
    tree.git(&["rm", LIST]);
    project.run("rebase --continue").fails_with(&["first.patch: dropped", "at patches/second"]);
    tree.git(&["add", LIST]);
    project.run("rebase --continue").ok();
    assert_eq!(project.edit().read(LIST), list(&[(5, "first"), (15, "second")]));
    project.run("check").ok();
}
