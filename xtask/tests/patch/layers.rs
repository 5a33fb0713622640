//! A vendor works on their own layer, in their own repository.

use crate::checkout::Outcome;
use crate::project::{ADDED, LIST, Project, Tree, list, patch};

struct Vendor {
    project: Project,
}

impl Vendor {
    /// With a patch on top of our `second.patch`.
    fn new() -> Self {
        let project = Project::new();
        project.write("../vendor/throughline.toml", "layers = ['layer']");
        project.write("../vendor/layer/series", "ours.patch\n");
        project.write("../vendor/layer/ours.patch", patch(15, "second", "vendor"));
        Self { project }
    }

    fn run(&self, words: &str, more: &[&str]) -> Outcome {
        let config = self.project.checkout.path("vendor/throughline.toml");
        self.project.run_with(words, &[more, &["--config", config.to_str().unwrap()]].concat())
    }

    fn tree(&self) -> Tree {
        self.project.tree("../vendor/layer.edit/llvm-project")
    }

    /// Throughline moves to 20.1.0, and changes the line that the vendor patches.
    fn upgrade(&self) {
        let project = &self.project;
        project.release("20.1.0", &[(LIST, &list(&[(30, "changed")]))]);
        project.write("patches/pin.toml", project.read("patches/pins/20.1.0.toml"));
        project.write("patches/second.patch", patch(15, "line 15", "upgraded"));
    }

    fn resolve_and_finish(&self) {
        self.tree().write(LIST, list(&[(5, "first"), (15, "vendor"), (30, "changed")]));
        self.tree().git(&["add", LIST]);
        self.run("rebase --continue", &[]).ok();
        let rebased = self.project.read("../vendor/layer/ours.patch");
        assert_eq!(rebased, patch(15, "upgraded", "vendor"));
        self.run("check", &[]).ok();
    }
}

#[test]
fn a_vendor_exports_to_their_layer_and_never_to_our_checkout() {
    let vendor = Vendor::new();
    let (project, tree) = (&vendor.project, vendor.tree());
    let ours = project.files("");
    vendor.run("edit", &[]).ok();
    assert_eq!(tree.subjects(), ["[List] Say vendor"]);
    tree.write(ADDED, "added\nby the vendor\n");
    tree.write("llvm/Vendor.txt", "new\n");
    tree.commit("Extend the fork\n\nWhy.");
    vendor.run("export", &[]).ok();
    assert!(project.read("../vendor/layer/extend-the-fork.patch").ends_with("+by the vendor\n"));
    assert_eq!(project.read("../vendor/layer/overlay/llvm/Vendor.txt"), "new\n");
    vendor.run("check", &[]).ok();
    let status = vendor.run("status", &[]).ok();
    assert!(status.contains("first.patch") && status.contains("Added.txt (not upstream's)"));
    assert_eq!(project.files(""), ours);
}

#[test]
fn a_layer_is_rebased_from_its_tree_after_an_upgrade() {
    let vendor = Vendor::new();
    vendor.run("edit", &[]).ok();
    vendor.upgrade();
    let ours = vendor.project.files("");
    vendor.run("edit", &[]).fails_with(&["ours.patch does not apply", "patch rebase"]);
    assert!(vendor.run("rebase --dry-run", &[]).ok().contains("ours.patch: conflicting"));
    vendor.run("rebase 20.1.0", &[]).fails_with(&["stopped at", "ours.patch"]);
    vendor.resolve_and_finish();
    assert_eq!(vendor.project.files(""), ours);
}

#[test]
fn a_layer_with_no_tree_is_rebased_from_the_older_checkout() {
    let (vendor, older) = (Vendor::new(), Project::new());
    vendor.upgrade();
    vendor.run("rebase", &[]).fails_with(&["ours.patch does not apply", "--from"]);
    let from = ["--from", older.root.to_str().unwrap()];
    assert!(vendor.run("rebase --dry-run", &from).ok().contains("ours.patch: conflicting"));
    vendor.run("rebase", &from).fails_with(&["stopped at"]);
    vendor.resolve_and_finish();
}

#[test]
fn a_vendor_can_try_another_llvm_but_not_move_our_pin() {
    let vendor = Vendor::new();
    vendor.project.release("20.1.0", &[(LIST, &list(&[(5, "theirs")]))]);
    let report = vendor.run("rebase 20.1.0 --dry-run", &[]).ok();
    assert!(report.contains("first.patch: conflicting") && report.contains("ours.patch: clean"));
    vendor.run("rebase 20.1.0", &[]).fails_with(&["the LLVM that Throughline pins, 19.1.7"]);
}

#[test]
fn check_covers_each_layer_and_the_flag_chooses_one() {
    let vendor = Vendor::new();
    let project = &vendor.project;
    project.write("../vendor/throughline.toml", "layers = ['layer', 'top']");
    project.write("../vendor/top/series", "");
    let unreasoned = patch(15, "second", "vendor").replace("A reason.\n", "");
    project.write("../vendor/layer/ours.patch", unreasoned);
    vendor.run("check", &[]).fails_with(&["lack a reason", "layer/ours.patch"]);

    let folder = |name| project.checkout.path(name).display().to_string();
    vendor.run("check --layer", &[&folder("vendor/top")]).ok();
    assert!(vendor.run("edit", &[]).ok().contains("top.edit"));
    assert!(vendor.run("edit --layer", &[&folder("vendor/layer")]).ok().contains("layer.edit"));
    vendor.run("edit --layer", &[&folder("home")]).fails_with(&["is not among the `layers`"]);
}

#[test]
fn a_half_done_rebase_of_a_layer_builds_and_goes_on_in_a_clone_without_the_older_throughline() {
    const MOVED: &str = "llvm/lib/Target/X86/Moved.txt";
    const SECOND: &str = "llvm/lib/Tiny/Second.txt";
    let (vendor, text) = (Vendor::new(), "a\nb\nc\nd\ne\nf\ng\nh\n");
    let project = &vendor.project;
    project.release("19.1.7", &[(LIST, &list(&[])), (SECOND, text)]);
    project.write("patches/pin.toml", project.read("patches/pins/19.1.7.toml"));
    vendor.run("edit", &[]).ok();
    vendor.tree().replace(SECOND, "h", "vendor");
    vendor.tree().commit("Later\n\nWhy.");
    vendor.run("export", &[]).ok();
    vendor.upgrade();
    let moved = format!("new\n{text}");
    project.release("20.1.0", &[(LIST, &list(&[(30, "changed")])), (MOVED, &moved)]);
    project.write("patches/pin.toml", project.read("patches/pins/20.1.0.toml"));
    vendor.run("rebase", &[]).fails_with(&["ours.patch, 1 of 2"]);

    project.commit_and_clone("../vendor", "clone");
    for gone in ["vendor", "cache", "llvm-19.1.7.tar.xz"] {
        fs_err::rename(project.checkout.path(gone), project.checkout.path(&format!("{gone}~")))
            .unwrap();
    }
    fs_err::rename(project.checkout.path("clone"), project.checkout.path("vendor")).unwrap();
    let config = ["--config", "vendor/throughline.toml"];
    let built = project.xtask(&[&["build-llvm"], &config[..]].concat()).ok();
    assert!(built.contains("PARTIAL fork, with 0 of 2") && built.contains("2 patches"), "{built}");
    project.xtask(&[&["dist"], &config[..]].concat()).fails_with(&["never shipped"]);
    vendor.run("edit", &[]).ok();
    vendor.resolve_and_finish();
    assert!(project.read("../vendor/layer/later.patch").contains(&format!("+++ b/{MOVED}\n")));
}

#[test]
fn a_layer_is_left_out_of_a_build_while_the_one_below_is_being_rebased() {
    let vendor = Vendor::new();
    let project = &vendor.project;
    project.release("20.1.0", &[(LIST, &list(&[(15, "theirs")]))]);
    project.run("rebase 20.1.0").fails_with(&["stopped at patches/second.patch"]);
    let built = project.xtask(&["build-llvm", "--config", "vendor/throughline.toml"]).ok();
    assert!(built.contains("layer is left out") && built.contains("1 patches"), "{built}");
}
