use crate::checkout::{Checkout, UPSTREAM, serve};

#[test]
fn sources_are_tried_in_order_until_one_is_right() {
    let checkout = Checkout::new();
    let missing = serve("404 Not Found", Vec::new()) + "/a.tar.xz";
    let wrong = serve("200 OK", b"<html>".to_vec()) + "/b.tar.xz";
    checkout.pin_urls(&[&missing, &wrong]);
    checkout.build().fails_with(&["404", "its SHA-256 is", "--source"]);

    checkout.pin_urls(&[
        &missing,
        &wrong,
        &(serve("200 OK", checkout.archive.clone()) + "/c.tar.xz"),
    ]);
    checkout.build().ok();
}

#[test]
fn an_archive_with_another_checksum_is_not_unpacked() {
    let checkout = Checkout::new();
    checkout.write("other.tar.xz", [&checkout.archive[..], &[0; 4]].concat());
    let other = checkout.path("other.tar.xz");
    checkout.run(&["build-llvm", "--source", other.to_str().unwrap()]).fails_with(&["SHA-256"]);
    assert_eq!(fs_err::read_dir(checkout.path("cache/sources")).unwrap().count(), 0);
}

#[test]
fn offline_uses_only_the_cache() {
    let checkout = Checkout::new();
    checkout.pin_urls(&[&(serve("200 OK", checkout.archive.clone()) + "/a.tar.xz")]);
    checkout.run(&["build-llvm", "--offline"]).fails_with(&["because of --offline"]);
    checkout.build().ok();
    fs_err::remove_dir_all(checkout.path("cache/sources")).unwrap();
    checkout.run(&["build-llvm", "--offline", "--profile", "release"]).ok();
}

#[test]
fn the_proxy_of_the_environment_is_used() {
    let mut checkout = Checkout::new();
    checkout.pin_urls(&[&(serve("403 Forbidden", Vec::new()) + "/a.tar.xz")]);
    checkout.build().fails_with(&["403"]);
    checkout.env.push(("http_proxy", serve("200 OK", checkout.archive.clone())));
    checkout.build().ok();
}

#[test]
fn a_git_source_gives_the_pinned_commit() {
    let checkout = Checkout::new();
    let repository = checkout.path("upstream.git");
    git2::Repository::init_bare(&repository).unwrap();
    let git = |args: &[&str]| {
        let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
        let command = duct::cmd("git", [&identity, args].concat()).dir(UPSTREAM);
        command.env("GIT_DIR", &repository).env("GIT_WORK_TREE", UPSTREAM).read().unwrap()
    };
    git(&["add", "."]);
    git(&["commit", "-m", "Release"]);
    let release = git(&["rev-parse", "HEAD"]);
    git(&["rm", "-r", "--cached", "llvm/lib"]);
    git(&["commit", "-m", "Later"]);

    let build = ["build-llvm", "--source", repository.to_str().unwrap()];
    checkout.run(&build).fails_with(&["cannot get the pinned commit"]);
    checkout.pin(&["unused.tar.xz"], &release);
    checkout.run(&build).ok();
    assert_eq!(checkout.installed("Core.o"), "one\npatched\nthree\n");
}
