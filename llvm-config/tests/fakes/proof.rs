use throughline_config::{Search, Version};

use crate::install::{ABI_STAMP, Fake};
use crate::{assert_says, fork, scratch, search_at};

/// Each refusal names the program, the reason and the fix, in what a build script prints.
#[track_caller]
fn check_refusal(search: Search, fake: &Fake, reason: &str) {
    let message = format!("{:?}", search.find().unwrap_err());
    let name = format!("refused {} (from THROUGHLINE_PREFIX)", fake.llvm_config().display());
    assert_says(&message, &[&name, reason, "cargo xtask prefix"]);
}

#[track_caller]
fn check_spoiled(spoil: impl FnOnce(&Fake) -> &Fake, reason: &str) {
    let (_folder, fake) = fork();
    search_at(&fake).find().unwrap();
    check_refusal(search_at(spoil(&fake)), &fake, reason);
}

#[test]
fn stock_llvm_is_refused_whatever_it_calls_itself() {
    let folder = scratch();
    let stock = Fake::stock(folder.path().join("stock"));
    for version in ["22.1.8", "22.1.8-throughline (Throughline ABI 3)"] {
        stock.answer("--version", version);
        check_refusal(search_at(&stock), &stock, "not the fork, but a stock LLVM 22.1.8");
    }
}

#[test]
fn the_forks_headers_over_other_libraries_are_refused() {
    check_spoiled(|f| f.library("libLLVMCodeGen.a", ""), "libLLVMCodeGen.a is for another LLVM");
    check_spoiled(|f| f.library("libLLVMCore.a", ""), "libLLVMCore.a is for another LLVM");
    check_spoiled(
        |f| f.library("libLLVMCore.a", "Throughline C API 21"),
        "for Throughline C API 21",
    );
    check_spoiled(|f| f.library("libLLVMCodeGen.a", &ABI_STAMP.replace('3', "4")), "ABI 4 on");
    check_spoiled(|f| f.abi_breaking_checks(0), "without assertions, but");
}

#[test]
fn a_decoy_that_answers_for_two_installs_is_refused() {
    check_spoiled(|f| f.answer("--version", "20.1.0"), "llvm-config is for LLVM 20.1.0");
    check_spoiled(|f| f.answer("--bindir", "/stock/bin"), "`--bindir`");
    check_spoiled(|f| f.answer("--libdir", "/stock/lib"), "`--libdir`");
    check_spoiled(|f| f.answer("--cxxflags", "-I/stock/include -I@/include "), "`--cxxflags`");
}

#[test]
fn a_broken_program_or_install_is_refused() {
    check_spoiled(|f| f.remove("bin/llvm-config"), "cannot be run");
    check_spoiled(|f| f.remove("bin/llvm-config").write("bin/llvm-config", ""), "cannot be run");
    check_spoiled(|f| f.remove("answers/--version"), "exit status: 1");
    check_spoiled(|f| f.answer("--version", "hello"), "`--version` as llvm-config does: \"hello\"");
    check_spoiled(|f| f.answer("--prefix", "22.1.8"), "`--prefix`");
    check_spoiled(|f| f.answer("--libnames core", ""), "`--libnames core`");
    check_spoiled(|f| f.remove("lib/libLLVMCore.a"), "libLLVMCore.a: No such file");
    check_spoiled(|f| f.write("include/llvm-c/Tags.h", ""), "Tags.h: no value after");
}

#[test]
fn a_fork_must_be_new_enough() {
    check_spoiled(|f| f.remove("include/llvm-c/Tags.h"), "too old");
    let (_folder, fake) = fork();
    search_at(&fake).api_version(2).llvm_version("22.1".parse().unwrap()).find().unwrap();
    check_refusal(search_at(&fake).api_version(3), &fake, "version 2, and 3 is needed");
    let newer = search_at(&fake).llvm_version(">=22.1.9".parse().unwrap());
    check_refusal(newer, &fake, "it is LLVM 22.1.8, and >=22.1.9 is needed");
}

#[test]
fn a_suffix_on_the_version_does_not_put_it_out_of_range() {
    let (_folder, fake) = fork();
    fake.answer("--version", "22.1.8-acme2");
    let llvm = search_at(&fake).llvm_version(">=22.1.8".parse().unwrap()).find().unwrap();
    assert_eq!(llvm.version(), &Version::new(22, 1, 8));
}
