use throughline_config::{Component, Define, Version};

use crate::install::{ABI_STAMP, Fake};
use crate::{assert_says, fork, search_at};

fn link_lines(fake: &Fake) -> Vec<String> {
    let libraries = search_at(fake).find().unwrap().libraries(&[Component::CORE]).unwrap();
    let prefix = fake.prefix.to_str().unwrap();
    libraries.cargo_lines().iter().map(|line| line.replace(prefix, "@")).collect()
}

#[test]
fn the_answers_are_typed() {
    let (_folder, fake) = fork();
    let llvm = search_at(&fake).find().unwrap();
    assert_eq!(llvm.version(), &Version::new(22, 1, 8));
    assert_eq!((llvm.api_version(), llvm.abi_version()), (2, 3));
    assert_eq!((llvm.has_assertions(), llvm.has_rtti()), (true, false));
    assert_eq!(llvm.default_triple(), "x86_64-unknown-linux-gnu");
    assert_eq!(llvm.targets(), ["AArch64", "X86"]);
    let components = [Component::CODEGEN, Component::CORE, Component::target("X86")];
    assert_eq!(llvm.components(), &components.into());
    assert_eq!(llvm.tool("llc"), fake.prefix.join("bin/llc"));
    assert_eq!(llvm.cmake_dir(), fake.prefix.join("lib/cmake/llvm"));
}

#[test]
fn a_folder_with_spaces_stays_one_flag() {
    let (_folder, fake) = fork();
    let llvm = search_at(&fake).find().unwrap();
    let include = format!("-I{}/include", fake.prefix.display());
    assert_eq!(llvm.c_flags().arguments(), [&include, "-D_GNU_SOURCE"]);
    let flags = llvm.cxx_flags();
    assert_eq!(
        flags.arguments(),
        [&include, "-std=c++17", "-D_GNU_SOURCE", "-D_BITS=64", "-fno-rtti"]
    );
    assert_eq!(flags.standard.as_deref(), Some("c++17"));
    assert_eq!(flags.defines[1], Define { name: "_BITS".into(), value: Some("64".into()) });
}

#[test]
fn an_install_without_assertions_defines_ndebug() {
    let (_folder, fake) = fork();
    fake.answer("--assertion-mode", "OFF").abi_breaking_checks(0);
    fake.library("libLLVMCodeGen.a", &ABI_STAMP.replace("with", "without"));
    let arguments = search_at(&fake).find().unwrap().cxx_flags().arguments();
    assert!(arguments.contains(&"-DNDEBUG".to_owned()), "{arguments:?}");
}

#[test]
fn static_libraries_come_in_order_before_the_systems() {
    let (_folder, fake) = fork();
    fake.answer("--system-libs core", "-lrt /opt/my  libs/libzstd.so.1 /opt/libz.a -lm");
    assert_eq!(
        link_lines(&fake),
        [
            "cargo::rustc-link-search=native=@/lib",
            "cargo::rustc-link-search=native=/opt/my  libs",
            "cargo::rustc-link-search=native=/opt",
            "cargo::rustc-link-lib=static:-bundle=LLVMCore",
            "cargo::rustc-link-lib=static:-bundle=LLVMSupport",
            "cargo::rustc-link-lib=dylib=rt",
            "cargo::rustc-link-lib=dylib=zstd",
            "cargo::rustc-link-lib=static:-bundle=z",
            "cargo::rustc-link-lib=dylib=m",
            "cargo::rustc-link-lib=dylib=stdc++",
        ]
    );
}

#[test]
fn a_shared_llvm_gets_an_rpath_and_its_own_cxx_library() {
    let (_folder, fake) = fork();
    fake.answer("--libnames core", "libLLVM-22.so")
        .answer("--libnames codegen", "libLLVM-22.so")
        .answer("--system-libs core", "")
        .answer("--cxxflags", "-I@/include -stdlib=libc++")
        .library("libLLVM-22.so", &format!("{ABI_STAMP}\0Throughline C API 2"));
    assert_eq!(
        link_lines(&fake),
        [
            "cargo::rustc-link-search=native=@/lib",
            "cargo::rustc-link-lib=dylib=LLVM-22",
            "cargo::rustc-link-lib=dylib=c++",
            "cargo::rustc-link-arg=-Wl,-rpath,@/lib",
        ]
    );
}

#[test]
fn a_component_that_was_not_built_is_named() {
    let (_folder, fake) = fork();
    let llvm = search_at(&fake).find().unwrap();
    let error = llvm.libraries(&[Component::CORE, Component::target("RISCV")]).unwrap_err();
    assert_says(&error.to_string(), &["no component `riscv`", "--target"]);
}
