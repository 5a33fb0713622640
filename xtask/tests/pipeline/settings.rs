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
fn a_configuration_saved_on_windows_means_the_same() {
    let checkout = Checkout::new();
    let toml = "profile = 'mine'\n\n[profiles.mine]\ndefines.VENDOR = '''\nx'''\n";
    checkout.write("throughline.toml", toml);
    checkout.build().ok();
    let prefix = checkout.prefix();
    checkout.write("throughline.toml", format!("\u{feff}{}", toml.replace('\n', "\r\n")));
    assert_eq!(checkout.prefix(), prefix);
    assert_eq!(checkout.installed("defines"), "ON x");
}

#[test]
fn a_removed_define_leaves_no_trace_and_recompiles_nothing() {
    let checkout = Checkout::new();
    checkout.run(&["build-llvm", "-D", "VENDOR=once"]).ok();
    checkout.compiled();
    checkout.builds_right();
    assert_eq!(checkout.installed("defines"), "ON ");
    assert!(checkout.compiled().is_empty());
}

#[test]
fn an_upgraded_compiler_recompiles_everything() {
    let mut checkout = Checkout::new();
    let compiler =
        |version| format!("[ \"$1\" = --version ] && echo {version} || exec \"$REAL\" \"$@\"");
    checkout.shadow("clang++-22", &compiler("clang version 22.1.7"));
    checkout.builds_right();
    checkout.compiled();
    checkout.shadow("clang++-22", &compiler("clang version 22.1.8"));
    checkout.run(&["prefix"]).fails_with(&["no install matches"]);
    checkout.builds_right();
    assert_eq!(checkout.compiled(), ["Core.o", "Lowering.o"]);
}

#[test]
fn stray_variables_do_not_reach_the_build() {
    let mut checkout = Checkout::new();
    checkout.write("throughline.toml", "profiles.dev.defines.TINY = true");
    checkout.write("stray/stray.h", "");
    checkout.write("stray/toolchain.cmake", "message(FATAL_ERROR stray)");
    checkout.set("CPATH", checkout.path("stray"));
    checkout.set("CMAKE_TOOLCHAIN_FILE", checkout.path("stray/toolchain.cmake"));
    checkout.set("CMAKE_INSTALL_MODE", "ABS_SYMLINK");
    checkout.set("CXXFLAGS", "-DSTRAY --no-such-flag");
    checkout.set("LDFLAGS", "-lno-such-library");
    checkout.set("CXX", "false");
    checkout.builds_right();
    assert!(!checkout.prefix().join("lib/libTiny.a").is_symlink());
}

#[test]
fn the_version_names_the_patches_and_nothing_else() {
    let checkout = Checkout::new();
    checkout.build().ok();
    let first = checkout.installed("ForkVersion.inc");
    let form = regex::Regex::new(r#"^"Throughline [0-9.]+, patches [0-9a-f]{16}"\n$"#).unwrap();
    assert!(form.is_match(&first), "{first}");
    checkout.write("throughline.toml", "profile = 'release'");
    checkout.build().ok();
    assert_eq!(checkout.installed("ForkVersion.inc"), first);
    checkout.write("patches/overlay/llvm/Added.txt", "");
    checkout.build().ok();
    assert_ne!(checkout.installed("ForkVersion.inc"), first);
}
