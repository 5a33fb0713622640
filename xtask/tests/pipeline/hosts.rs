use std::process::Command;

use crate::checkout::{Checkout, Outcome, assert_has};

#[test]
fn a_bare_machine_gets_the_install_line() {
    let mut checkout = Checkout::new();
    checkout.env.push(("PATH", checkout.path("nothing").to_string_lossy().into_owned()));
    let line = "apt-get install -y --no-install-recommends cmake ninja-build clang-22";
    checkout.build().fails_with(&["--install-deps", line]);
    checkout.run(&["doctor"]).fails_with(&["missing  ninja", "disk", "memory", line]);
    assert!(!checkout.path("cache/sources").exists());
}

/// A machine with no build tool, whose apt has these versions of LLVM once it is updated. Its
/// apt-get fails on a package that it lacks, and "installs" by linking this machine's programs.
fn bare_machine(majors: impl IntoIterator<Item = u32>) -> Checkout {
    let mut checkout = Checkout::new();
    let mut list = "cmake\nninja-build\ngit\npython3\nzlib1g-dev\nlibzstd-dev\n".to_owned();
    for major in majors {
        list += &format!("clang-{major}\nlld-{major}\nllvm-{major}\nlibclang-rt-{major}-dev\n");
    }
    checkout.write("mirror", list);
    let apt_get = r#"
        [ "$1" = install ] || exec cp mirror lists
        shift 3
        for package; do
          grep -qx -e "$package" lists || { echo "E: Unable to locate package $package"; exit 100; }
          case $package in clang-*)
            ln -s "$(command -v clang-22)" "bin/$package"
            ln -s "$(command -v clang++-22)" "bin/clang++-${package#clang-}"
          esac
        done
        for name in cmake ninja git python3 sh cat cp grep; do ln -s "$(command -v $name)" bin; done"#;
    let path = std::env::var("PATH").unwrap();
    let set_path = format!("PATH='{path}'\n");
    for (name, script) in [
        ("apt-get", set_path.clone() + apt_get),
        ("apt-cache", set_path + "cat lists"),
        ("sudo", "exec \"$@\"".to_owned()),
    ] {
        let write = duct::cmd!("install", "-Dm755", "/dev/stdin", checkout.path("bin").join(name));
        write.stdin_bytes(format!("#!/bin/sh\n{script}\n")).run().unwrap();
    }
    checkout.set("PATH", checkout.path("bin"));
    checkout
}

#[test]
fn install_deps_takes_the_pinned_llvm_where_apt_has_it() {
    let output = bare_machine([17, 18, 19, 22, 23]).run(&["build-llvm", "--install-deps"]).ok();
    assert_has(&output, "cmake ninja-build clang-22 llvm-22 lld-22 git python3\n");
    assert_has(&output, "FAKE tags(");
    assert!(!output.contains("apt.llvm.org"), "{output}");
}

/// The versions are those of Ubuntu 22.04 and 24.04.
#[test]
fn install_deps_takes_the_newest_older_clang_and_says_what_the_wrapper_needs() {
    for majors in [11..=15, 14..=20] {
        let newest = *majors.end();
        let output = bare_machine(majors).run(&["build-llvm", "--install-deps"]).ok();
        assert_has(
            &output,
            &format!("cmake ninja-build clang-{newest} lld-{newest} git python3\n"),
        );
        assert_has(&output, "has no clang-22, which throughline-cc runs");
        assert_has(&output, "FAKE tags(");
    }
}

#[test]
fn what_the_distribution_lacks_is_named_with_where_to_get_it() {
    let checkout = bare_machine(14..=20);
    let build = ["build-llvm", "--install-deps", "--profile", "toolchain"];
    checkout.run(&build).fails_with(&["has no libclang-rt-22-dev", "apt.llvm.org"]);
    assert!(!checkout.path("bin/cmake").exists());
    checkout.build().fails_with(&["or run:", "cmake ninja-build clang-20 lld-20 git"]);
}

/// Cargo runs the build script first, so this needs no standard library of those systems.
#[test]
fn macos_and_windows_are_refused_before_anything_is_compiled_for_them() {
    for (triple, way) in
        [("aarch64-apple-darwin", "a container"), ("x86_64-pc-windows-msvc", "WSL")]
    {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--package", "xtask", "--target", triple]);
        cargo.arg("--target-dir").arg(concat!(env!("CARGO_TARGET_TMPDIR"), "/other-systems"));
        Outcome::of(&mut cargo).fails_with(&["Throughline builds only on Linux", way]);
    }
}
