//! How `cargo xtask test` counts, with scripts in place of Cargo and lit.

use crate::checkout::{Checkout, assert_has};

/// Two Rust tests and two of lit. The second of each lacks what is given, if anything.
fn checkout(ci: &str, program: Option<&str>, features: Option<&str>) -> Checkout {
    let mut checkout = Checkout::new();
    checkout.builds_right();
    let skip = program.map(|it| format!(r#"echo 'm::b: {it}' >>"$THROUGHLINE_SKIPS""#));
    let cargo = format!(
        r#"case "$*" in *--list*) printf 'm::a: test\nm::b: test\n';; *) {};; esac"#,
        skip.unwrap_or_default()
    );
    checkout.shadow("cargo", &cargo);
    let output =
        features.map(|it| format!("Test requires the following unavailable features: {it}"));
    let code = if features.is_some() { "UNSUPPORTED" } else { "PASS" };
    let report = serde_json::json!({ "tests": [
        { "name": "Throughline :: c.ll", "code": "PASS", "output": "" },
        { "name": "Throughline :: d.ll", "code": code, "output": output.unwrap_or_default() },
    ]});
    checkout.write("report.json", report.to_string());
    checkout.shadow("python3", r#"until [ "$1" = --output ]; do shift; done; cp report.json "$2""#);
    checkout.set("CI", ci);
    checkout
}

#[test]
fn a_skip_is_named_and_is_no_pass() {
    assert_has(
        &checkout("", Some("distcc"), Some("gdb")).run(&["test"]).ok(),
        "skipped: m::b needs distcc\nskipped: d.ll needs gdb\n2 passed, 0 failed, 2 skipped\n",
    );
}

#[test]
fn in_ci_a_skip_for_want_of_a_tool_fails() {
    checkout("true", Some("distcc"), None).run(&["test"]).fails_with(&["distcc", "CI is set"]);
    checkout("1", None, Some("toolchain, gdb")).run(&["test"]).fails_with(&["gdb", "CI is set"]);
}

#[test]
fn in_ci_a_test_is_left_only_to_a_profile_other_than_this() {
    assert_has(
        &checkout("true", None, Some("toolchain")).run(&["test"]).ok(),
        "d.ll needs toolchain, which another profile has\n3 passed, 0 failed, 1 skipped\n",
    );
    checkout("true", None, Some("asserts")).run(&["test"]).fails_with(&["CI is set"]);
}

#[test]
fn a_test_of_the_default_line_is_skipped_on_another_and_does_not_run() {
    let mut checkout = checkout("true", None, None);
    checkout.add_line("23.1.1");
    let test = "the_rust_example_reads_back_the_tags_that_it_attached";
    let cargo = format!(
        r#"case "$*" in *--list*) printf 'a: test\n{test}: test\n';; *) echo "ran $*";; esac"#
    );
    checkout.shadow("cargo", &cargo);
    let output = checkout.run(&["test", "--llvm", "23"]).ok();
    assert_has(&output, &format!("--skip {test}\n"));
    assert_has(&output, &format!("{test} needs the default line\n3 passed, 0 failed, 1 skipped"));
    assert_has(&checkout.run(&["test"]).ok(), "4 passed, 0 failed, 0 skipped");
}

fn read(checkout: &Checkout, name: &str) -> String {
    fs_err::read_to_string(checkout.path(name)).unwrap()
}

/// lit's stand-in fails `regressed.ll` on the patched site, and `broken.ll` on every site.
const FAKE_LIT: &str = r#"
    for word; do case $word in --param=site=*) site=${word#*site=};; esac; done
    until [ "$1" = --output ]; do shift; done
    echo "${site##*/}: $(tr '\n' ' ' <"$site/bin/llvm-lto2")" >>drivers
    case $site in */patched) code=FAIL;; *) code=PASS;; esac
    test() { printf '{"name": "LLVM :: LTO/%s.ll", "code": "%s", "output": ""}' "$@"; }
    echo "{\"tests\": [$(test good PASS), $(test broken FAIL), $(test regressed $code)]}" >"$2""#;

#[test]
fn upstream_runs_our_lto_drivers_and_excuses_only_what_fails_unpatched() {
    let mut checkout = Checkout::new();
    let drivers = "foreach(tool llvm-lto llvm-lto2)
        add_custom_target(${tool} COMMAND ${CMAKE_COMMAND} -E copy Core.o bin/${tool})
        endforeach()";
    checkout.write("drivers.cmake", drivers);
    let include =
        format!("CMAKE_PROJECT_Fake_INCLUDE={}", checkout.path("drivers.cmake").display());
    let run =
        |checkout: &Checkout, words: &[&str]| checkout.run(&[words, &["-D", &include]].concat());
    run(&checkout, &["build-llvm"]).ok();
    let source = checkout.path("cache/sources").join(&checkout.names_in("cache/sources")[0]);
    for test in ["broken", "regressed"] {
        checkout.write(&format!("{}/llvm/test/LTO/{test}.ll", source.display()), "");
    }
    let pin: toml::Table = read(&checkout, "patches/pin.toml").parse().unwrap();
    let version = pin["version"].as_str().unwrap();
    checkout.shadow(&format!("llc-{}", &version[..2]), &format!("echo {version}"));
    checkout.shadow("ld.lld", "");
    checkout.write("shadows/llvm-lto2", "stock\n");
    let upstream = ["test", "--upstream", "--suite=lto"];
    let verdict = [
        "fails unpatched too: llvm/test/LTO/broken.ll\n1 passed, 1 failed, 0 skipped, 1 fail",
        "these tests failed: llvm/test/LTO/regressed.ll\n",
    ];

    checkout.shadow("python3", FAKE_LIT);
    run(&checkout, &upstream).fails_with(&verdict);
    run(&checkout, &["build-llvm", "--unpatched"]).ok();
    run(&checkout, &[&upstream[..], &["--failed"]].concat()).fails_with(&verdict);
    assert_eq!(
        read(&checkout, "drivers"),
        "patched: one patched three \nbaseline: stock \n\
         patched: one patched three \nbaseline: one two three \n"
    );
}
