//! How LLVM is built: the defines that a configuration stands for, and the files of `recipe/`.

use std::collections::{BTreeMap, BTreeSet};

use crate::request::config::{Config, on_off};

/// Installs are relocatable, so this name is only a folder under `DESTDIR`.
pub const NOMINAL_PREFIX: &str = "throughline";

pub const FILES: [(&str, &str); 9] = [
    ("faster.cmake", include_str!("../../recipe/faster.cmake")),
    ("precompile.cmake", include_str!("../../recipe/precompile.cmake")),
    ("relative-paths.cmake", include_str!("../../recipe/relative-paths.cmake")),
    ("unity.cmake", include_str!("../../recipe/unity.cmake")),
    ("support.h", include_str!("../../recipe/support.h")),
    ("ir.h", include_str!("../../recipe/ir.h")),
    ("codegen.h", include_str!("../../recipe/codegen.h")),
    ("ast.h", include_str!("../../recipe/ast.h")),
    ("sema.h", include_str!("../../recipe/sema.h")),
];

pub const TOOLS: &str =
    "llc;opt;llvm-config;llvm-as;llvm-dis;llvm-link;FileCheck;count;not;split-file";

/// Those that a C build asks for beside its compiler.
const BINARY_TOOLS: &str = "llvm-ar;llvm-ranlib;llvm-objcopy;llvm-strip";
const WITH_CLANG: &str = "clang-resource-headers;llvm-cov;llvm-nm;llvm-profdata;llvm-symbolizer";

const SWITCHED_OFF: [&str; 16] = [
    // The cache may lie inside an unrelated git repository.
    "LLVM_APPEND_VC_REV",
    "LLVM_ENABLE_BINDINGS",
    // What is built must not depend on which libraries the host happens to have.
    "LLVM_ENABLE_LIBEDIT",
    "LLVM_ENABLE_LIBPFM",
    "LLVM_ENABLE_LIBXML2",
    // The rest only costs time.
    "CLANG_ENABLE_STATIC_ANALYZER",
    "LLVM_ENABLE_WARNINGS",
    "LLVM_INCLUDE_BENCHMARKS",
    "LLVM_INCLUDE_DOCS",
    "LLVM_INCLUDE_EXAMPLES",
    "LLVM_INCLUDE_TESTS",
    "LLVM_TOOL_LLVM_CFI_VERIFY_BUILD",
    "LLVM_TOOL_LLVM_DIFF_BUILD",
    "LLVM_TOOL_LLVM_EXEGESIS_BUILD",
    "LLVM_TOOL_LTO_BUILD",
    "LLVM_TOOL_REMARKS_SHLIB_BUILD",
];

pub type Defines = BTreeMap<String, String>;

/// The defines that decide what is built, free of this machine's paths.
pub fn product_defines(config: &Config) -> Defines {
    let join = |names: &BTreeSet<String>| Vec::from_iter(names.clone()).join(";");
    let mut components =
        format!("{TOOLS};{BINARY_TOOLS};llvm-headers;llvm-libraries;cmake-exports");
    for project in &config.projects {
        components += &format!(";{project}");
        if project == "clang" {
            components += &format!(";{WITH_CLANG}");
        }
    }
    let chosen = [
        // If these are undefined, the `cmake` crate fills them from the user's CFLAGS.
        ("CMAKE_ASM_FLAGS", ""),
        ("CMAKE_C_FLAGS", ""),
        ("CMAKE_CXX_FLAGS", ""),
        ("CMAKE_C_FLAGS_RELEASE", &config.flags),
        ("CMAKE_CXX_FLAGS_RELEASE", &config.flags),
        ("CMAKE_INSTALL_PREFIX", &format!("/{NOMINAL_PREFIX}")),
        ("LLVM_DISTRIBUTION_COMPONENTS", &components),
        ("LLVM_ENABLE_ASSERTIONS", on_off(config.assertions)),
        ("LLVM_ENABLE_PROJECTS", &join(&config.projects)),
        // With a plain ON, a machine that lacks the library would build without it in silence.
        ("LLVM_ENABLE_ZLIB", "FORCE_ON"),
        ("LLVM_ENABLE_ZSTD", "FORCE_ON"),
        ("LLVM_INSTALL_UTILS", "ON"),
        ("LLVM_TARGETS_TO_BUILD", &join(&config.targets)),
        ("THROUGHLINE_COLD_CODE_AT_O0", on_off(config.cold_code_at_o0)),
    ];
    let mut defines: Defines = (chosen.into_iter().chain(SWITCHED_OFF.map(|name| (name, "OFF"))))
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .collect();
    if !config.assertions {
        for name in ["CMAKE_C_FLAGS_RELEASE", "CMAKE_CXX_FLAGS_RELEASE"] {
            defines.insert(name.to_owned(), format!("{} -DNDEBUG", config.flags));
        }
    }
    defines.extend(config.groups.key().map(|key| ("THROUGHLINE_UNITY_LIST".to_owned(), key)));
    defines.extend(config.defines.clone());
    defines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(config: &Config) -> String {
        product_defines(config).iter().map(|(name, value)| format!("{name}={value}\n")).collect()
    }

    #[test]
    fn dev_defines_match_the_snapshot() {
        let mut dev = Config::built_in("dev").unwrap();
        dev.targets.retain(|target| target == "X86");
        assert_eq!(listing(&dev), include_str!("../../tests/dev-defines.txt"));
    }

    #[test]
    fn release_has_no_assertions_and_the_users_defines_win() {
        let mut release = Config::built_in("release").unwrap();
        release.defines.insert("LLVM_ENABLE_ZLIB".into(), "OFF".into());
        let listing = listing(&release);
        for line in [
            "CMAKE_CXX_FLAGS_RELEASE=-O3 -DNDEBUG\n",
            "LLVM_ENABLE_ASSERTIONS=OFF\n",
            "LLVM_ENABLE_ZLIB=OFF\n",
            "LLVM_ENABLE_ZSTD=FORCE_ON\n",
        ] {
            assert!(listing.contains(line), "{line} is not in:\n{listing}");
        }
    }
}
