//! Stage 3: CMake's arguments, and running CMake when they change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::cache;
use crate::config::{Config, on_off};
use crate::host::{self, Host};
use crate::report::Log;
use crate::tree::PatchedTree;
use crate::unity::Groups;

/// Installs are relocatable, so this name is only a folder under `DESTDIR`.
pub const NOMINAL_PREFIX: &str = "throughline";

pub const RECIPE: [(&str, &str); 9] = [
    ("faster.cmake", include_str!("../recipe/faster.cmake")),
    ("precompile.cmake", include_str!("../recipe/precompile.cmake")),
    ("relative-paths.cmake", include_str!("../recipe/relative-paths.cmake")),
    ("unity.cmake", include_str!("../recipe/unity.cmake")),
    ("support.h", include_str!("../recipe/support.h")),
    ("ir.h", include_str!("../recipe/ir.h")),
    ("codegen.h", include_str!("../recipe/codegen.h")),
    ("ast.h", include_str!("../recipe/ast.h")),
    ("sema.h", include_str!("../recipe/sema.h")),
];

pub const TOOLS: &str =
    "llc;opt;llvm-config;llvm-as;llvm-dis;llvm-link;FileCheck;count;not;split-file";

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

/// CMake and the compilers read these, but no key holds them.
const STRAY_VARIABLES: [&str; 9] = [
    "ASMFLAGS",
    "CCC_OVERRIDE_OPTIONS",
    "CFLAGS",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "CXXFLAGS",
    "C_INCLUDE_PATH",
    "DESTDIR",
    "LDFLAGS",
];

pub type Defines = BTreeMap<String, String>;

#[derive(Deserialize, Serialize)]
struct Request {
    source: PathBuf,
    work: PathBuf,
    defines: Defines,
}

/// A build folder that Ninja can run in.
pub struct Configured {
    pub folder: PathBuf,
    pub groups: Groups,
}

/// The defines that decide what is built, free of this machine's paths.
pub fn product_defines(config: &Config) -> Defines {
    let join = |names: &BTreeSet<String>| Vec::from_iter(names.clone()).join(";");
    let mut components = format!("{TOOLS};llvm-headers;llvm-libraries;cmake-exports");
    for project in &config.projects {
        components += &format!(";{project}");
        if project == "clang" {
            components += ";clang-resource-headers";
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

fn host_defines(host: &Host, tree: &PatchedTree, recipe: &Path) -> Result<Defines> {
    let faster = recipe.join("faster.cmake");
    let tablegen = host.tablegen.as_deref().filter(|_| !tree.changes_tablegen);
    let clang_tablegen = tablegen.and_then(host::clang_tablegen_beside);
    Ok([
        ("CLANG_TABLEGEN", clang_tablegen.as_deref()),
        ("CMAKE_C_COMPILER", Some(&host.c_compiler)),
        ("CMAKE_CXX_COMPILER", Some(&host.compiler)),
        ("CMAKE_MAKE_PROGRAM", Some(&host.ninja)),
        ("CMAKE_PROJECT_INCLUDE", Some(&recipe.join("relative-paths.cmake"))),
        ("CMAKE_PROJECT_LLVM_INCLUDE", host.is_clang()?.then_some(&faster)),
        ("LLVM_TABLEGEN", tablegen),
        ("LLVM_USE_LINKER", host.has_lld()?.then_some(Path::new("lld"))),
    ]
    .into_iter()
    .filter_map(|(name, value)| Some((name.to_owned(), value?.to_string_lossy().into_owned())))
    .collect())
}

/// Ninja forgets the headers of objects that leave its graph, and would compile them all again.
/// So a project stays configured in its build folder, and is built only when it is asked for.
fn keep_projects_enabled(defines: &mut Defines, work: &Path) -> Result<()> {
    let list = work.join("projects.txt");
    let earlier = std::fs::read_to_string(&list).unwrap_or_default();
    let asked = defines.entry("LLVM_ENABLE_PROJECTS".to_owned()).or_default();
    let all: BTreeSet<&str> = asked.split(';').chain(earlier.lines()).collect();
    let all = Vec::from_iter(all);
    cache::write_whole(&list, all.join("\n"))?;
    *asked = all.join(";");
    Ok(())
}

pub fn run(
    tree: &PatchedTree,
    config: &Config,
    host: &Host,
    work: &Path,
    log: &Log,
) -> Result<Configured> {
    let recipe = work.join("recipe");
    for (name, text) in RECIPE {
        cache::write_if_changed(&recipe.join(name), text.as_bytes())?;
    }
    let groups = Groups::prepare(&recipe, &config.groups, &tree.alone)?;
    let mut defines = host_defines(host, tree, &recipe)?;
    defines.extend(config.launchers.defines());
    defines.extend(product_defines(config));
    if defines
        .keys()
        .any(|name| name.ends_with("_COMPILER_LAUNCHER") || name == "LLVM_CCACHE_BUILD")
    {
        // A worker does not have the header, and a compiler cache would miss on it.
        log.stage("Compiling", "through a launcher, so without precompiled headers");
        defines.insert("THROUGHLINE_NO_PCH".to_owned(), "ON".to_owned());
    }
    keep_projects_enabled(&mut defines, work)?;
    let request = Request { source: tree.root.join("llvm"), work: work.to_owned(), defines };
    let request = serde_json::to_vec_pretty(&request)?;

    let folder = work.join("build");
    let (stamp, pending) = (folder.join("configured.json"), work.join("configuring.json"));
    // CMake removes Ninja's file while it regenerates it, which a build may have been stopped in.
    let is_whole = folder.join("build.ninja").exists();
    if !is_whole || std::fs::read(&stamp).ok().as_ref() != Some(&request) {
        log.stage("Configuring", folder.display());
        cache::remove(&stamp)?;
        // CMake would remember a define that is no longer given. The objects stay.
        cache::remove(&folder.join("CMakeCache.txt"))?;
        fs_err::write(&pending, request)?;
        // Not by its path: Cargo may have replaced the program while this run waited for the lock.
        let cmake = duct::cmd!("/proc/self/exe", "run-cmake", &pending).env("CMAKE", &host.cmake);
        log.run("CMake", &without_stray_variables(cmake))?;
        fs_err::rename(pending, stamp)?;
    }
    Ok(Configured { folder, groups })
}

pub fn without_stray_variables(command: duct::Expression) -> duct::Expression {
    // Such as CMAKE_TOOLCHAIN_FILE, or CMAKE_INSTALL_MODE, which would install links.
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    names
        .filter(|name| name.starts_with("CMAKE_") || STRAY_VARIABLES.contains(&name.as_str()))
        .fold(command, |command, name| command.env_remove(name))
}

pub fn run_cmake(request: &Path) -> Result<()> {
    let request: Request = serde_json::from_slice(&fs_err::read(request)?)?;
    // The crate panics when CMake fails, and its backtrace would bury CMake's own words.
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload().downcast_ref::<String>();
        eprintln!("{}", message.and_then(|text| text.trim().lines().next()).unwrap_or_default());
    }));
    let mut cmake = cmake::Config::new(request.source);
    for (name, value) in request.defines {
        cmake.define(name, value);
    }
    cmake
        .generator("Ninja")
        .host(host::TRIPLE)
        .target(host::TRIPLE)
        .out_dir(request.work)
        .profile("Release")
        // The crate always builds something. The next stage runs Ninja itself, for its progress.
        .build_target("build.ninja")
        .build();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(config: &Config) -> String {
        product_defines(config).iter().map(|(name, value)| format!("{name}={value}\n")).collect()
    }

    #[test]
    fn dev_defines_match_the_snapshot() {
        let dev = Config::built_in("dev").unwrap();
        assert_eq!(listing(&dev), include_str!("../tests/dev-defines.txt"));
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
