//! Patches that other tools wrote, and a series that is shared with quilt.

use crate::checkout::{Outcome, assert_has};
use crate::project::{LIST, Project, list, patch};

const DEP3: &str = "Description: Say it Debian's way\n It reads better.\nForwarded: not-needed\n";

fn diff(at: usize, old: &str, new: &str) -> String {
    let text = patch(at, old, new);
    text[text.find("diff --git").unwrap()..].to_owned()
}

/// Runs a script in a copy of the patched source, with quilt set to `patches/`.
fn quilt(project: &Project, script: &str) -> String {
    // quilt cannot have a space in any path.
    let source = tempfile::tempdir().unwrap();
    fs_err::create_dir_all(source.path().join("llvm/lib")).unwrap();
    fs_err::write(source.path().join(LIST), list(&[])).unwrap();
    fs_err::os::unix::fs::symlink(project.root.join("patches"), source.path().join("patches"))
        .unwrap();
    let mut shell = std::process::Command::new("sh");
    Outcome::of(shell.env("QUILT_PATCHES", "patches").args(["-ec", script]).current_dir(&source))
        .ok()
}

#[test]
fn a_series_of_quilts_passes_as_it_stands_and_keeps_its_form() {
    if crate::skipping::lacks(&["quilt"]) {
        return;
    }
    let project = Project::new();
    project.write("patches/series", "first.patch -p1\n#second.patch\n");
    project.write("patches/spare.patch", "not in the series");
    let add = |name, line| {
        format!(
            "quilt new {name}; quilt add {LIST}; sed -i '{line}s/.*/{name}/' {LIST}; quilt refresh"
        )
    };
    let (bare, told) = (add("bare.diff", 20), add("told.patch", 27));
    quilt(&project, &format!("quilt push -a; {bare}; {told}; quilt pop -a"));
    project.write("patches/told.patch", DEP3.to_owned() + &project.read("patches/told.patch"));
    let before = project.files("patches");

    let said = project.run("check").ok();
    assert_has(&said, "1 of the patches give no reason");
    assert_has(&said, "patches/spare.patch is not in the series");
    assert_has(&project.run("export").ok(), "Unchanged");
    let tree = project.edit();
    assert_eq!(tree.subjects()[2..], ["bare.diff", "Say it Debian's way"]);

    tree.replace(LIST, "told.patch", "edited");
    tree.amend();
    project.run("export").ok();
    let mut after = project.files("patches");
    let told = project.root.join("patches/told.patch");
    assert!(after[&told].starts_with(&format!("{DEP3}diff --git")), "{}", after[&told]);
    after.insert(told.clone(), before[&told].clone());
    assert_eq!(after, before);
    let pushed = quilt(&project, &format!("quilt push -aq >/dev/null; cat {LIST}"));
    assert_eq!(pushed, list(&[(5, "first"), (20, "bare.diff"), (27, "edited")]));

    project.write("patches/series", "bare.diff -p0\n");
    project.run("check").fails_with(&["series:1", "only -p1 works"]);
}

#[test]
fn an_export_keeps_the_words_of_each_mail_in_a_file() {
    let project = Project::new();
    let mail = |number, reason, diff| {
        format!(
            "From 0123 Mon Sep 17 00:00:00 2001\nSubject: [PATCH {number}/2] Part {number}\n\n\
             {reason}\n---\n 1 file changed\n\n{diff}-- \n2.47.0\n\n"
        )
    };
    let first = mail(1, "One reason.", diff(5, "line 5", "first"));
    let second = mail(2, "Others:\n- this\n+ that", diff(25, "line 25", "third"));
    project.write("patches/first.patch", format!("{first}{second}A note.\n"));
    project.run("export").ok();
    let words =
        "Subject: Part 1\n\nOne reason.\n\nPart 2\n\nOthers:\n- this\n+ that\n\nA note.\n---\n";
    let exported = project.read("patches/first.patch");
    assert!(exported.starts_with(words), "{exported}");
    assert_eq!(project.edit().read(LIST), list(&[(5, "first"), (15, "second"), (25, "third")]));
}

#[test]
fn an_export_deletes_no_patch_that_it_cannot_take() {
    let project = Project::new();
    let link = "diff --git a/llvm/l b/llvm/l\nnew file mode 120000\n--- /dev/null\n+++ b/llvm/l\n\
                @@ -0,0 +1 @@\n+lib\n\\ No newline at end of file\n";
    let tidy = patch(5, "line 5", "first");
    for (text, cause) in [(link.to_owned(), "symbolic link"), (tidy + "+by hand\n", "past the end")]
    {
        project.write("patches/first.patch", &text);
        project.run("export").fails_with(&[cause]);
        assert_eq!(project.read("patches/first.patch"), text);
    }
    let idle = patch(5, "line 5", "line 5");
    project.write("patches/first.patch", &idle);
    project.run("export").ok();
    assert_eq!(project.read("patches/first.patch"), idle);
}

#[test]
fn a_build_and_dist_tell_of_unexported_work() {
    let project = Project::new();
    let tree = project.edit();
    let warns = |command| project.xtask(&[command]).ok().contains("has unexported work");
    assert!(!warns("build-llvm"));
    tree.replace(LIST, "second", "mine");
    assert!(warns("build-llvm"));
    tree.amend();
    assert!(warns("build-llvm") && warns("dist"));
    project.run("export").ok();
    assert!(!warns("build-llvm"));
}
