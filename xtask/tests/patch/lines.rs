//! A second line: adding it, and working on it beside the first.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::checkout::assert_has;
use crate::project::{ADDED, LIST, Project, Tree, list, patch};

const LINE: &str = "patches/lines/20";
const TREE_OF_LINE: &str = "patches.edit/llvm-project-20";

/// `LIST` in 20.1.0, but for `changes`. `first.patch` conflicts, and `second.patch` has moved.
fn new_list(changes: &[(usize, &str)]) -> String {
    list(&[changes, &[(1, "line 0\nline 1"), (5, "theirs")]].concat())
}

fn at_the_conflict() -> (Project, Tree) {
    let project = Project::new();
    project.release("20.1.0", &[(LIST, &new_list(&[]))]);
    let stop = ["stopped at patches/lines/20/first.patch, 2 of 3", "--continue --llvm 20"];
    project.run("rebase 20.1.0 --add-line").fails_with(&stop);
    let tree = project.tree(TREE_OF_LINE);
    (project, tree)
}

fn with_two_lines() -> (Project, Tree) {
    let (project, tree) = at_the_conflict();
    tree.stage(LIST, new_list(&[(5, "ported")]));
    project.run("rebase --continue --llvm 20").ok();
    (project, tree)
}

fn default_line(project: &Project) -> BTreeMap<PathBuf, String> {
    let mut files = project.files("patches");
    files.retain(|path, _| !path.starts_with(project.root.join("patches/lines")));
    files
}

fn own_files(project: &Project) -> Vec<String> {
    let paths = project.files(LINE).into_keys();
    paths.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn a_new_line_holds_only_the_patches_that_differ() {
    let (project, tree) = at_the_conflict();
    let before = default_line(&project);
    project.run("check").ok();
    project.run("check --llvm 20").fails_with(&["a rebase is under way in patches/lines/20"]);
    project.run("rebase --continue").fails_with(&["no rebase is under way in patches;", "--llvm"]);
    tree.stage(LIST, new_list(&[(5, "ported")]));
    project.run("rebase --continue --llvm 20").ok();

    assert_eq!(own_files(&project), ["first.patch", "pin.toml", "series"]);
    assert_eq!(default_line(&project), before);
    assert_has(&before[&project.root.join("patches/pin.toml")], "19.1.7");
    assert_eq!(tree.read(LIST), new_list(&[(5, "ported"), (15, "second")]));
    assert_eq!(project.edit().read(LIST), list(&[(5, "first"), (15, "second")]));
    project.run("check --llvm 20").ok();
    let status = project.run("status --llvm 20").ok();
    for part in ["patches/lines/20/first.patch:", "\npatches/second.patch:", "\nLLVM 20.1.0: "] {
        assert_has(&status, part);
    }
}

#[test]
fn an_export_changes_the_one_overlay_and_no_patch_of_the_other_line() {
    let (project, tree) = with_two_lines();
    let mut expected = default_line(&project);
    tree.replace(LIST, "second", "changed");
    tree.write(ADDED, "for both\n");
    tree.amend();
    let warned = project.xtask(&["build-llvm", "--llvm", "20"]).ok();
    assert_has(&warned, "run `cargo xtask patch export --llvm 20`");
    project.run("export --llvm 20").ok();
    assert_has(&project.read("patches/lines/20/second.patch"), "+changed\n");
    expected.insert(project.root.join("patches/overlay").join(ADDED), "for both\n".to_owned());
    assert_eq!(default_line(&project), expected);
}

#[test]
fn a_shared_patch_follows_the_default_line_until_this_one_drops_it() {
    let (project, tree) = with_two_lines();
    project.write("patches/second.patch", patch(15, "line 15", "better"));
    project.run("edit --llvm 20").ok();
    assert_eq!(tree.read(LIST), new_list(&[(5, "ported"), (15, "better")]));

    tree.git(&["reset", "--hard", "HEAD^"]);
    project.run("export --llvm 20").ok();
    assert!(!project.read("patches/lines/20/series").contains("second.patch"));
    assert_eq!(project.read("patches/second.patch"), patch(15, "line 15", "better"));
    project.run("check --llvm 20").ok();
}

#[test]
fn a_half_added_line_builds_and_goes_on_in_another_checkout() {
    let (mut project, _) = at_the_conflict();
    assert_has(&project.xtask(&["build-llvm", "--llvm", "20"]).ok(), "PARTIAL fork, with 1 of 3");
    assert!(!project.xtask(&["build-llvm"]).ok().contains("PARTIAL"));
    project.commit_and_clone("", "clone");
    project.root = project.checkout.path("clone");
    project.run("edit --llvm 20").ok();
    project.tree(TREE_OF_LINE).stage(LIST, new_list(&[(5, "ported")]));
    project.run("rebase --continue --llvm 20").ok();
    assert_eq!(own_files(&project), ["first.patch", "pin.toml", "series"]);
}

#[test]
fn an_abort_takes_the_new_line_back_and_keeps_the_work() {
    let (project, tree) = at_the_conflict();
    tree.stage(LIST, new_list(&[(5, "ported")]));
    project.run("rebase --abort --llvm 20").ok();
    assert!(!project.root.join("patches/lines").exists());
    project.run("rebase 20.1.0 --add-line").fails_with(&["first.patch, 2 of 3"]);
    assert_eq!(tree.read(LIST), new_list(&[(5, "ported")]));
}

#[test]
fn a_line_moves_within_its_major_version_and_no_two_have_one() {
    let (project, tree) = with_two_lines();
    project.release("20.1.1", &[(LIST, &new_list(&[(30, "fixed")]))]);
    project.release("21.1.0", &[(LIST, &list(&[]))]);
    let before = project.files("patches");
    project.run("rebase 20.1.1").fails_with(&["a line for LLVM 20 already", "--llvm 20"]);
    project.run("rebase 20.1.1 --add-line").fails_with(&["a line for LLVM 20 already"]);
    project.run("rebase 21.1.0 --llvm 20").fails_with(&["cannot move to LLVM 21", "--add-line"]);
    let (wrong, archive) = ("0".repeat(64), project.checkout.path("llvm-21.1.0.tar.xz"));
    let source = ["--sha256", &wrong, "--archive", archive.to_str().unwrap()];
    project.run_with("rebase 21.1.0 --add-line", &source).fails_with(&["cannot get LLVM 21.1.0"]);
    assert_eq!(project.files("patches"), before);

    project.run("rebase 20.1.1 --llvm 20").ok();
    assert_has(&project.read("patches/lines/20/pin.toml"), "20.1.1");
    assert_eq!(tree.read(LIST), new_list(&[(5, "ported"), (15, "second"), (30, "fixed")]));
}

#[test]
fn a_line_keeps_its_patches_when_the_default_one_moves_away() {
    let (project, tree) = with_two_lines();
    project.release("21.1.0", &[(LIST, &list(&[(15, "second")]))]);
    assert_has(&project.run("rebase 21.1.0").ok(), "second.patch: already upstream");
    project.run("edit --llvm 20").ok();
    assert_eq!(tree.read(LIST), new_list(&[(5, "ported"), (15, "second")]));
}

#[test]
fn a_vendors_layer_serves_both_lines_or_moves_to_the_other() {
    let (project, _) = with_two_lines();
    project.write("throughline.toml", "layers = ['acme']");
    project.write("acme/series", "own.patch\n");
    project.write("acme/own.patch", patch(25, "line 25", "acme"));
    project.run("check").ok();
    project.run("check --llvm 20").ok();

    let tree = project.edit();
    tree.replace(LIST, "first", "acme's first");
    tree.amend();
    project.run("export").ok();
    project.run("check --llvm 20").fails_with(&["own.patch does not apply"]);
    project.run("rebase --llvm 20").fails_with(&["stopped at", "own.patch"]);
    tree.stage(LIST, new_list(&[(5, "acme's port"), (15, "second"), (25, "acme")]));
    project.run("rebase --continue --llvm 20").ok();
    assert_has(&project.read("acme/own.patch"), "-ported\n+acme's port\n");
    project.run("check --llvm 20").ok();
}
