//! Building and cleaning with a second line.

use crate::checkout::{Checkout, assert_has, patch};

fn with_two_lines() -> Checkout {
    let checkout = Checkout::new();
    checkout.add_line("23.1.1");
    checkout
}

/// The version of LLVM and the patched line in what these flags build.
fn built(checkout: &Checkout, flags: &[&str]) -> [String; 2] {
    checkout.run(&[&["build-llvm"], flags].concat()).ok();
    let prefix = checkout.run(&[&["prefix"], flags].concat()).ok();
    let read = |name| fs_err::read_to_string(format!("{}/{name}", prefix.trim_end())).unwrap();
    let manifest: serde_json::Value =
        serde_json::from_str(&read("share/throughline/manifest.json")).unwrap();
    let object = read("lib/Core.o");
    [manifest["base"]["version"].as_str(), object.lines().nth(1)].map(|it| it.unwrap().to_owned())
}

#[test]
fn only_the_flag_and_the_key_choose_a_line_and_the_flag_wins() {
    let checkout = with_two_lines();
    assert_eq!(built(&checkout, &["--llvm", "23"]), ["23.1.1", "patched"]);
    checkout.run(&["prefix"]).fails_with(&["run `cargo xtask build-llvm`"]);
    assert_eq!(built(&checkout, &[])[0], "22.1.8");
    checkout.compiled();
    checkout.write("throughline.toml", "llvm = '23'");
    assert_eq!(built(&checkout, &[])[0], "23.1.1");
    assert_eq!(built(&checkout, &["--llvm", "22"])[0], "22.1.8");
    assert_eq!(checkout.compiled(), [""; 0]);
}

#[test]
fn a_lines_own_patch_replaces_the_shared_one_there_alone() {
    let checkout = with_two_lines();
    checkout.write("patches/lines/23/edit.patch", patch("two", "ported"));
    checkout.run(&["prefix", "--llvm", "23"]).fails_with(&["build-llvm --llvm 23`"]);
    assert_eq!(built(&checkout, &["--llvm", "23"])[1], "ported");
    assert_eq!(built(&checkout, &[])[1], "patched");

    fs_err::remove_file(checkout.path("patches/lines/23/edit.patch")).unwrap();
    checkout.write("patches/edit.patch", patch("absent", "patched"));
    checkout
        .run(&["build-llvm", "--llvm", "23"])
        .fails_with(&["patches/edit.patch does not apply"]);
}

#[test]
fn every_command_refuses_a_line_that_is_not_there() {
    let checkout = with_two_lines();
    let refusal = ["no line for LLVM `19`", "22 (default), 23"];
    let commands = "build-llvm,test,hooks,prefix,doctor,env,unity,dist,clean,clean --all,patch edit,\
        patch export,patch check,patch status,patch rebase 24.1.0";
    for command in commands.split(',') {
        let words = Vec::from_iter(command.split(' ').chain(["--llvm", "19"]));
        checkout.run(&words).fails_with(&refusal);
    }
    checkout.run(&["prefix", "--llvm", "23.1.1"]).fails_with(&["no line for LLVM `23.1.1`"]);
    checkout.write("throughline.toml", "llvm = '19'");
    checkout.build().fails_with(&refusal);
}

#[test]
fn a_line_whose_pin_is_of_another_version_is_not_built() {
    let checkout = with_two_lines();
    fs_err::copy(checkout.path("patches/pin.toml"), checkout.path("patches/lines/23/pin.toml"))
        .unwrap();
    checkout.run(&["build-llvm", "--llvm", "23"]).fails_with(&["pins LLVM 22.1.8", "not ported"]);
}

#[test]
fn clean_shows_each_line_and_drops_one() {
    let checkout = with_two_lines();
    built(&checkout, &["--llvm", "23"]);
    checkout.builds_right();
    let listing = checkout.run(&["clean"]).ok();
    ["B  for LLVM 22\n", "B  for LLVM 23\n"].iter().for_each(|line| assert_has(&listing, line));
    checkout.run(&["clean", "--unused"]).ok();
    checkout.run(&["prefix", "--llvm", "23"]).ok();
    assert!(!checkout.run(&["clean", "--llvm", "22"]).ok().contains("23.1.1"));

    // Even once the checkout has it no more.
    fs_err::remove_dir_all(checkout.path("patches/lines")).unwrap();
    checkout.run(&["clean", "--all", "--llvm", "23"]).ok();
    assert!(!checkout.run(&["clean"]).ok().contains("for LLVM 23"));
    for folder in ["installs", "sources", "work"] {
        assert_eq!(checkout.names_in(&format!("cache/{folder}")).len(), 1, "{folder}");
    }
    assert_eq!(checkout.installed("Core.o"), "one\npatched\nthree\n");
}
