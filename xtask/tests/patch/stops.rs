//! What a stop shows, and what `--continue` makes of the user's work.

use crate::checkout::assert_has;
use crate::project::{ADDED, CORE, LIST, Project, SERIES, TREE, Tree, list, new_list, patch};

#[test]
fn a_stop_names_its_place_its_tags_and_the_sides_of_a_conflict() {
    let (project, tree) = Project::at_the_second_conflict();
    assert_eq!(tree.git(&["show", &format!("new-base:{LIST}")]), new_list(&[]));
    assert_has(&tree.git(&["show", "at-hand"]), "-line 15\n+second\n");
    let conflict = "<<<<<<< HEAD, the new base with the patches so far\ntheirs 15\n\
        ||||||| before second.patch\nline 15\n=======\nsecond\n>>>>>>> after second.patch\n";
    assert_has(&tree.read(LIST), conflict);
    tree.git(&["checkout", "--theirs", LIST]);
    assert_eq!(tree.read(LIST), list(&[(5, "first"), (15, "second")]));
    tree.git(&["reset", "--hard"]);
    project.run("rebase --continue").ok();
    assert_eq!(tree.git(&["tag"]), "base\nexported\n");
}

#[test]
fn a_fixup_goes_to_the_patch_that_it_names() {
    for commits_the_resolution in [false, true] {
        let (project, tree) = Project::at_the_second_conflict();
        let first = tree.git(&["rev-parse", "HEAD"]);
        let resolve = || tree.stage(LIST, new_list(&[(5, "fixed"), (15, "second")]));
        tree.stage(LIST, new_list(&[(5, "fixed")]));
        tree.git(&["commit", "--fixup", first.trim()]);
        project.run("export").ok();
        let fixed = patch(5, "theirs 5", "first").replace("+first", "+fixed");
        assert_eq!(project.read("patches/rebasing/new/first.patch"), fixed);
        resolve();
        if commits_the_resolution {
            tree.commit("Resolve");
            tree.stage(ADDED, "more\n");
            tree.git(&["commit", "--fixup", "at-hand"]);
        }
        project.run("rebase --continue").ok();
        assert_eq!(project.read("patches/first.patch"), fixed);
        assert_eq!(project.read("patches/second.patch"), patch(15, "theirs 15", "second"));
        assert_eq!(project.read("patches/series"), format!("{SERIES}core.patch\n"));
    }
}

#[test]
fn a_fixup_that_has_no_place_is_refused_and_kept() {
    let (project, tree) = Project::at_the_second_conflict();
    tree.stage(LIST, new_list(&[(5, "first"), (15, "second")]));
    tree.commit("Resolve");
    tree.replace(LIST, "second", "later");
    tree.commit("fixup! Edit");
    project.run("rebase --continue").fails_with(&["names no patch that is ported so far"]);
    tree.git(&["commit", "--amend", "-m", "fixup! first.patch"]);
    project.run("rebase --continue").fails_with(&["conflicts once each fixup is with its patch"]);
    tree.git(&["reset", "--soft", "HEAD~"]);
    project.run("rebase --continue").ok();
    assert_has(&project.read("patches/second.patch"), "+later\n");
}

#[test]
fn a_squash_adds_to_the_reason_and_a_named_commit_is_a_patch_of_its_own() {
    let (project, tree) = Project::at_the_second_conflict();
    tree.stage(LIST, new_list(&[(5, "fixed")]));
    tree.git(&["commit", "--squash", "HEAD", "-m", "Another reason."]);
    tree.stage(LIST, new_list(&[(5, "fixed"), (25, "new")]));
    tree.commit("[List] Say new\n\nA reason.\n\nPatch-File: new.patch");
    tree.stage(LIST, new_list(&[(5, "fixed"), (15, "wrong"), (25, "new")]));
    tree.git(&["commit", "-C", "at-hand"]);
    tree.stage(LIST, new_list(&[(5, "fixed"), (15, "second"), (25, "new")]));
    project.run("rebase --continue").ok();
    assert_has(&project.read("patches/first.patch"), "A reason.\n\nAnother reason.\n---");
    assert_eq!(project.read("patches/new.patch"), patch(25, "line 25", "new"));
    assert_eq!(project.read("patches/second.patch"), patch(15, "theirs 15", "second"));
}

#[test]
fn each_kind_of_leftover_marker_is_refused_with_its_line() {
    let (project, tree) = Project::at_the_second_conflict();
    for marker in ["<<<<<<< HEAD", "||||||| before", "|||||||", "=======", "=======\r", ">>>>>>> a"]
    {
        tree.stage(LIST, new_list(&[(5, "first"), (15, &format!("second\n{marker}"))]));
        project.run("rebase --continue").fails_with(&["conflict markers", &format!("{LIST}:16")]);
    }
}

#[test]
fn an_underline_is_no_conflict_marker() {
    const PAGE: &str = "llvm/docs/Page.rst";
    let title = |name: &str| format!("{name}\n=======\n");
    let project = Project::new();
    let page = |middle: &str| format!("{}\n{middle}\nend\n", title("Purpose"));
    project.release("19.1.7", &[(LIST, &list(&[])), (PAGE, &page("old\n"))]);
    project.write("patches/pin.toml", project.read("patches/pins/19.1.7.toml"));
    project.release("20.1.0", &[(LIST, &list(&[])), (PAGE, &page(&title("Theirs")))]);
    let tree = project.edit();
    tree.write(PAGE, page(&title("Ours")));
    tree.commit("Document\n\nWhy.");
    project.run("export").ok();
    project.run("rebase 20.1.0").fails_with(&["stopped at patches/document.patch"]);

    tree.stage(PAGE, page(&format!("{}old\n=======\n{}", title("Theirs"), title("Ours"))));
    project.run("rebase --continue").fails_with(&[&format!("markers:\n  {PAGE}:7\n")]);
    tree.stage(PAGE, page(&["Theirs", "Ours", "Example"].map(title).concat()));
    project.run("rebase --continue").ok();
}

const OTHER: &str = "llvm/lib/Other.txt";

fn project_whose_overlay_clashes() -> (Project, Tree) {
    let project = Project::new();
    project.write(&format!("patches/overlay/{OTHER}"), "other\n");
    project.release("20.1.0", &[(LIST, &list(&[])), (ADDED, "theirs\n")]);
    let advice = ["patches/overlay, 1 of 3", ADDED, "git checkout HEAD -- FILE"];
    project.run("rebase 20.1.0").fails_with(&advice);
    let tree = project.tree(TREE);
    (project, tree)
}

#[test]
fn a_clash_in_one_overlay_file_never_costs_the_others() {
    for resolution in [&["checkout", "HEAD", "--", ADDED][..], &["reset", "--hard"]] {
        let (project, tree) = project_whose_overlay_clashes();
        assert!(!project.run("edit").ok().contains("reset --hard"));
        tree.git(resolution);
        project.run("rebase --continue").ok();
        assert_eq!(Vec::from_iter(project.files("patches/overlay").into_values()), ["other\n"]);
        assert_eq!(project.read("patches/series"), SERIES);
        assert_eq!(project.edit().read(ADDED), "theirs\n");
    }
}

#[test]
fn an_overlay_file_that_clashes_can_take_another_name() {
    let (project, tree) = project_whose_overlay_clashes();
    tree.stage("llvm/lib/Ours.txt", tree.git(&["show", &format!("at-hand:{ADDED}")]));
    tree.git(&["checkout", "HEAD", "--", ADDED]);
    project.run("rebase --continue").ok();
    let overlay = Vec::from_iter(project.files("patches/overlay").into_values());
    assert_eq!(overlay, ["other\n", "added\n"]);
}

#[test]
fn a_patch_to_upstreams_tests_is_kept_and_shows_its_conflicts() {
    let [clean, clashing] = ["llvm/test/a test.ll", "llvm/test/X86/pipeline[0].ll"];
    let project = Project::new();
    project.release("19.1.7", &[(LIST, &list(&[])), (clashing, "old\n")]);
    project.write("patches/pin.toml", project.read("patches/pins/19.1.7.toml"));
    project.release("20.1.0", &[(LIST, &list(&[])), (clashing, "theirs\n")]);
    let tree = project.edit();
    tree.git(&["sparse-checkout", "add", "/llvm/test/"]);
    for file in [clean, clashing, CORE] {
        tree.write(file, "ours\n");
    }
    tree.commit("List our passes\n\nWhy.");
    project.run("export").ok();

    let forget_the_tree = || fs_err::remove_dir_all(project.root.join("patches.edit")).unwrap();
    forget_the_tree();
    project.run("check").ok();
    assert_eq!(project.edit().read(clashing), "ours\n");
    project.run("rebase 20.1.0").fails_with(&["list-our-passes.patch: conflicting", clashing]);
    forget_the_tree();
    assert_has(&project.edit().read(clashing), "=======\nours\n");
    assert_eq!(tree.read(clean), "ours\n");
    tree.write(clashing, "theirs\nours\n");
    tree.git(&["add", "--all"]);
    project.run("rebase --continue").ok();
    let ported = project.read("patches/list-our-passes.patch");
    assert!(ported.contains(" theirs\n+ours\n") && ported.contains("-test\n+ours\n"), "{ported}");
    project.run("check").ok();
}
