use std::path::{Path, PathBuf};

use throughline_config::{Error, Origin};

use crate::install::Fake;
use crate::{assert_says, scratch, search};

#[track_caller]
fn assert_finds(variables: &[(&str, &Path)], fake: &Fake, origin: Origin) {
    let llvm = search(variables).find().unwrap();
    assert_eq!((llvm.prefix(), llvm.origin()), (&*fake.prefix, origin));
}

fn path_of(fakes: &[&Fake]) -> PathBuf {
    std::env::join_paths(fakes.iter().map(|fake| fake.prefix.join("bin"))).unwrap().into()
}

#[test]
fn the_variable_comes_first_then_the_cache_then_path() {
    let folder = scratch();
    let [named, cached, on_path] =
        ["named", "installs/a", "on path"].map(|name| Fake::fork(folder.path().join(name)));
    let path = path_of(&[&on_path]);
    let mut variables = [
        ("THROUGHLINE_PREFIX", &*named.prefix),
        ("THROUGHLINE_CACHE", folder.path()),
        ("PATH", &path),
    ];
    assert_finds(&variables, &named, Origin::Variable);
    variables[0].1 = Path::new("");
    assert_finds(&variables, &cached, Origin::Cache);
    let missing = folder.path().join("no cache");
    variables[1].1 = &missing;
    assert_finds(&variables, &on_path, Origin::Path);
    assert!(!missing.exists());
}

#[test]
fn nothing_takes_the_place_of_a_wrong_variable() {
    let folder = scratch();
    Fake::fork(folder.path().join("installs/a"));
    let stock = Fake::stock(folder.path().join("stock"));
    let variables = [("THROUGHLINE_PREFIX", &*stock.prefix), ("THROUGHLINE_CACHE", folder.path())];
    assert!(matches!(search(&variables).find(), Err(Error::Refused(_))));
}

#[test]
fn the_cache_gives_the_last_used_install_that_is_whole_and_fit() {
    let folder = scratch();
    let install = |name| Fake::fork(folder.path().join("installs").join(name));
    let wanted = install("b").used_at(2);
    install("a").used_at(1);
    install("c").used_at(1);
    install("d").used_at(3).remove("include/llvm-c/Tags.h");
    install("e.partial").used_at(4);
    install("f.removed").used_at(5);
    assert_finds(&[("THROUGHLINE_CACHE", folder.path())], &wanted, Origin::Cache);
}

#[test]
fn stock_llvm_on_path_is_passed_over_and_named() {
    let folder = scratch();
    let stock = Fake::stock(folder.path().join("stock"));
    let fork = Fake::fork(folder.path().join("fork"));
    let cache = ("THROUGHLINE_CACHE", folder.path());
    assert_finds(&[cache, ("PATH", &path_of(&[&stock, &fork]))], &fork, Origin::Path);

    let message = search(&[cache, ("PATH", &path_of(&[&stock]))]).find().unwrap_err().to_string();
    let name = format!("refused {} (from PATH)", stock.llvm_config().display());
    assert_says(&message, &[&name, "a stock LLVM", "cargo xtask build-llvm"]);
}

#[test]
fn what_llvm_sys_links_is_the_only_candidate() {
    let folder = scratch();
    let stock = Fake::stock(folder.path().join("stock"));
    let [fork, other] = ["fork", "other"].map(|name| Fake::fork(folder.path().join(name)));
    let (variable, linked) = ("DEP_LLVM_19_CONFIG_PATH", fork.llvm_config());
    assert_finds(&[(variable, &linked)], &fork, Origin::LlvmSys);
    let alias = folder.path().join("alias");
    std::os::unix::fs::symlink(&fork.prefix, &alias).unwrap();
    assert_finds(&[(variable, &linked), ("THROUGHLINE_PREFIX", &alias)], &fork, Origin::LlvmSys);

    let two = search(&[(variable, &linked), ("THROUGHLINE_PREFIX", &other.prefix)]).find();
    assert!(matches!(two, Err(Error::TwoInstalls { .. })));
    let wrong = search(&[(variable, &stock.llvm_config()), ("THROUGHLINE_PREFIX", &fork.prefix)]);
    let message = wrong.find().unwrap_err().to_string();
    assert_says(&message, &["(from llvm-sys)", "a stock LLVM", "cargo xtask env"]);
}
