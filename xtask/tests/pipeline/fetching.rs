use std::io::Write;

use crate::checkout::{Checkout, UPSTREAM, patch};
use crate::servers::{response, serve, serve_with};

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

/// The server gives `spoil`'s version of a good response once, and then the good one, whole.
fn a_bad_answer_then_a_good_one(stalls: bool, spoil: fn(Vec<u8>) -> Vec<u8>, cause: &str) {
    let mut checkout = Checkout::new();
    let good = response("200 OK", &checkout.archive);
    let (mut bad, mut held) = (Some(spoil(good.clone())), Vec::new());
    let server = serve_with(move |_, mut stream| {
        stream.write_all(&bad.take().unwrap_or(good.clone())).unwrap();
        held.extend(stalls.then_some(stream));
    });
    checkout.pin_urls(&[&(server + "/a.tar.xz")]);
    if stalls {
        checkout.set("THROUGHLINE_HTTP_TIMEOUT", "0.5");
    }
    checkout.build().fails_with(&[cause, "Pass --source"]);
    assert!(checkout.names_in("cache/downloads").iter().all(|name| name.ends_with(".partial")));
    assert!(checkout.names_in("cache/sources").is_empty());
    checkout.env.clear();
    checkout.builds_right();
}

fn cut(bytes: Vec<u8>) -> Vec<u8> {
    bytes[..bytes.len() - 100].to_vec()
}

#[test]
fn a_truncated_download_is_not_used() {
    a_bad_answer_then_a_good_one(false, cut, "cut short");
}

#[test]
fn a_stalled_download_is_given_up() {
    a_bad_answer_then_a_good_one(true, cut, "the server was silent");
}

#[test]
fn a_corrupt_download_is_not_kept() {
    a_bad_answer_then_a_good_one(
        false,
        |good| [cut(good), vec![0; 100]].concat(),
        "its SHA-256 is",
    );
}

#[test]
fn an_error_page_is_not_kept() {
    a_bad_answer_then_a_good_one(false, |_| response("503 Busy", b"<html>"), "503");
    a_bad_answer_then_a_good_one(false, |_| response("200 OK", b"<html>Log in"), "its SHA-256 is");
}

#[test]
fn an_endless_download_is_refused_at_once() {
    let terabyte = |_| b"HTTP/1.1 200 OK\r\nContent-Length: 1099511627776\r\n\r\nxz".to_vec();
    a_bad_answer_then_a_good_one(false, terabyte, "larger than the limit of 16.00 GiB");
}

#[test]
fn a_redirect_is_followed_but_not_in_circles() {
    let checkout = Checkout::new();
    let mirror = serve("200 OK", checkout.archive.clone());
    let server = serve_with(move |request, mut stream| {
        let to = if request.path == "/circle.tar.xz" { &request.path } else { &mirror };
        stream.write_all(&response(&format!("302 Found\r\nLocation: {to}"), b"")).unwrap();
    });
    checkout.pin_urls(&[&format!("{server}/circle.tar.xz")]);
    checkout.build().fails_with(&["redirects"]);
    checkout.pin_urls(&[&format!("{server}/moved.tar.xz")]);
    checkout.builds_right();
}

#[test]
fn a_warm_cache_needs_no_network_and_no_flag() {
    let checkout = Checkout::new();
    checkout.builds_right();
    checkout.pin_urls(&[&(serve_with(|_, stream| drop(stream)) + "/a.tar.xz")]);
    checkout.write("patches/edit.patch", patch("two", "edited"));
    fs_err::remove_dir_all(checkout.path("cache/sources")).unwrap();
    assert!(!checkout.build().ok().contains("Fetching"));
    assert_eq!(checkout.installed("Core.o"), "one\nedited\nthree\n");
}

#[test]
fn a_download_that_rots_in_the_cache_is_fetched_again() {
    let checkout = Checkout::new();
    checkout.builds_right();
    checkout.write(&format!("cache/downloads/{}", checkout.names_in("cache/downloads")[0]), "rot");
    checkout.run(&["clean", "sources", "installs"]).ok();
    assert!(checkout.builds_right().contains("Fetching"));
}
