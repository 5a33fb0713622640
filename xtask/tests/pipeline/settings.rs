use crate::checkout::Checkout;

#[test]
fn a_profile_and_its_defines_reach_cmake() {
    let checkout = Checkout::new();
    let profile = "profile = 'mine'\n[profiles.mine]\ninherits = 'release'\n";
    checkout.write("throughline.toml", format!("{profile}defines.VENDOR = 'a b'\n"));
    checkout.build().ok();
    assert_eq!(checkout.installed("defines"), "OFF a b");

    checkout.write("throughline.toml", profile);
    checkout.build().ok();
    assert_eq!(checkout.installed("defines"), "OFF ");
}

#[test]
fn a_misspelt_name_gets_the_near_one() {
    let checkout = Checkout::new();
    checkout.run(&["build-llvm", "--profile", "relase"]).fails_with(&["did you mean `release`?"]);
    checkout.run(&["build-llvm", "--target", "x86"]).fails_with(&["did you mean `X86`?"]);
    checkout.write("throughline.toml", "[profiles.dev]\ntarget = ['X86']\n");
    checkout.build().fails_with(&["throughline.toml", "line 2", "did you mean `targets`?"]);
}

#[test]
fn a_bare_machine_gets_the_install_line() {
    let mut checkout = Checkout::new();
    checkout.env.push(("PATH", checkout.path("nothing").to_string_lossy().into_owned()));
    let line = "apt-get install -y --no-install-recommends cmake ninja-build clang-19";
    checkout.build().fails_with(&["--install-deps", line]);
    checkout.run(&["doctor"]).fails_with(&["missing  ninja", "disk", "memory", line]);
    assert!(!checkout.path("cache/sources").exists());
}

#[test]
fn install_deps_runs_apt_and_goes_on() {
    let mut checkout = Checkout::new();
    let bin = checkout.path("bin");
    fs_err::create_dir(&bin).unwrap();
    // The fake apt-get "installs" by linking every program of the real PATH.
    let path = std::env::var("PATH").unwrap();
    let script = format!(
        "#!/bin/sh\nPATH='{path}'\n[ \"$1\" = install ] || exit 0\n\
         for name in cmake ninja clang++-19 clang-19 git python3 sh cat cp grep; do\n\
         ln -s \"$(command -v $name)\" '{}'\ndone\n",
        bin.display()
    );
    for (name, text) in [("apt-get", script.as_str()), ("sudo", "#!/bin/sh\nexec \"$@\"\n")] {
        let write = duct::cmd!("install", "-m755", "/dev/stdin", bin.join(name));
        write.stdin_bytes(text).run().unwrap();
    }
    checkout.env.push(("PATH", bin.to_string_lossy().into_owned()));
    assert!(checkout.run(&["build-llvm", "--install-deps"]).ok().contains("FAKE tags("));
}
