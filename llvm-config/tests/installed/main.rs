//! Builds downstream projects against the real install.

mod support;

use std::path::Path;
use std::process::Command;

use support::{Moved, ROOT, cargo, downstream_cargo, installed, output};
use throughline_config::Component;

#[test]
fn the_rust_example_reads_back_the_tags_that_it_attached() {
    let scratch = tempfile::tempdir().unwrap();
    let object = scratch.path().join("bump.o");
    let mut run = downstream_cargo(&ROOT.join("examples/rust-tags"), installed().prefix());
    let printed = output(run.args(["run", "--locked", "--"]).arg(&object));
    assert_eq!(
        Vec::from_iter(printed.lines()),
        [
            r#"bump+0x1 load,store my.tag ["read"]"#,
            r#"bump+0x1 load,store my.tag ["write"]"#,
            r#"bump+0x1 load,store checked ["bounds"]"#,
            r#"bump+0x3 call my.tag ["callback"]"#,
            r#"bump+0x3 call my.tag ["untrusted"]"#,
        ]
    );
    let guide = std::fs::read_to_string(ROOT.join("docs/rust.md")).unwrap();
    assert!(guide.contains(&printed), "docs/rust.md shows other output");
    let mut dump = Command::new(installed().tool("llvm-tags"));
    assert_eq!(output(dump.args(["dump", "--json"]).arg(object)).lines().count(), 5);
}

#[test]
fn the_rust_example_looks_up_the_tags_of_a_jit() {
    let mut run = downstream_cargo(&ROOT.join("examples/rust-tags"), installed().prefix());
    let printed = output(run.args(["run", "--locked", "--example", "jit"]));
    assert_eq!(printed, "the call: line 7\nits loop: lines 6 8\nonce removed:\n");
}

#[test]
fn a_build_script_compiles_a_shim_and_a_plugin_at_a_path_with_spaces() {
    let moved = Moved::new();
    let package = moved.downstream_package();
    let mut run = downstream_cargo(&package, &moved.prefix);
    // Another LLVM's headers in the user's flags must not win.
    let stray = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(stray.path().join("llvm/IR")).unwrap();
    std::fs::write(stray.path().join("llvm/IR/CarriedKinds.h"), "#error stray header").unwrap();
    run.env("CXXFLAGS", format!("-I{}", stray.path().display())).args(["run", "--offline"]);
    let printed = output(&mut run);
    assert_eq!(printed, "shim: 1 carried kind\nplugin: my.tag on ADD32mr\n");

    // The script runs again for an edited source, and shows the compiler's complaint.
    std::fs::write(package.join("plugin.cpp"), "#error edited plugin").unwrap();
    let complaint = String::from_utf8(run.output().unwrap().stderr).unwrap();
    assert!(complaint.contains("cannot compile") && complaint.contains("edited plugin"));
}

#[test]
fn cmake_finds_the_fork_with_the_settings_that_env_prints() {
    let moved = Moved::new();
    let mut env = cargo(&ROOT);
    let settings = output(env.args(["xtask", "env", "--prefix"]).arg(&moved.prefix));
    let script = r#"eval "$1"
        cmake -G Ninja -S "$2" -B "$3" >&2 && cmake --build "$3" >&2 && "$3/version"
        "$LLVM_SYS_PREFIX/bin/llvm-config" --prefix"#;
    let version = installed().version();
    let variable = format!("LLVM_SYS_{}{}_PREFIX", version.major, version.minor);
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/cmake");
    let printed = output(
        Command::new("sh")
            .args(["-c", &script.replace("LLVM_SYS_PREFIX", &variable), "sh", &settings])
            .args([project, moved.folder.path().join("build")]),
    );
    assert_eq!(printed, format!("API {}\n{}\n", installed().api_version(), moved.prefix.display()));
}

#[test]
fn env_refuses_a_prefix_that_is_not_the_fork() {
    let done = cargo(&ROOT).args(["xtask", "env", "--prefix", "docs"]).output().unwrap();
    assert!(!done.status.success() && done.stdout.is_empty());
    assert!(String::from_utf8_lossy(&done.stderr).contains("docs is not an install of the fork"));
}

#[test]
fn every_named_component_has_its_libraries_in_the_install() {
    let named = [
        Component::ALL,
        Component::ALL_TARGETS,
        Component::ANALYSIS,
        Component::BIT_READER,
        Component::BIT_WRITER,
        Component::CODEGEN,
        Component::CORE,
        Component::IR_READER,
        Component::LINKER,
        Component::LTO,
        Component::NATIVE,
        Component::ORC_JIT,
        Component::PASSES,
        Component::SUPPORT,
    ];
    for component in named {
        assert!(!installed().libraries(&[component]).unwrap().llvm.is_empty());
    }
}
