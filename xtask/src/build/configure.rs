//! CMake's arguments, and running CMake when they change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::build::groups::Groups;
use crate::build::launch;
use crate::host::environment;
use crate::host::{self, Host};
use crate::request::config::Config;
use crate::request::recipe::{self, Defines};
use crate::support::cache;
use crate::support::report::Log;
use crate::tree::PatchedTree;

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

fn host_defines(host: &Host, tree: &PatchedTree, recipe: &Path) -> Result<Defines> {
    let faster = recipe.join("faster.cmake");
    let tablegen = host.tablegen.as_deref().filter(|_| !tree.changes_tablegen);
    let clang_tablegen = tablegen.and_then(host::clang_tablegen_beside);
    Ok([
        ("CLANG_TABLEGEN", clang_tablegen.as_deref()),
        ("CMAKE_ASM_COMPILER", Some(&host.c_compiler)),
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

/// A target cannot stay configured, since the tools would link it. So its objects' headers are
/// kept from CMake, which has Ninja write its record anew without them.
fn run_keeping_headers(cmake: duct::Expression, folder: &Path, log: &Log) -> Result<()> {
    let (record, kept) = (folder.join(".ninja_deps"), folder.join("ninja_deps.kept"));
    if record.exists() && !kept.exists() {
        fs_err::hard_link(&record, &kept)?;
    }
    log.run("CMake", &environment::without_stray_variables(cmake))?;
    if kept.exists() {
        fs_err::rename(&kept, record)?;
    }
    // A rename leaves both names, if they are of one file.
    cache::remove(&kept)
}

pub fn run(
    tree: &PatchedTree,
    config: &Config,
    host: &Host,
    work: &Path,
    log: &Log,
) -> Result<Configured> {
    let recipe = work.join("recipe");
    for (name, text) in recipe::FILES {
        cache::write_if_changed(&recipe.join(name), text.as_bytes())?;
    }
    let groups = Groups::prepare(&recipe, &config.groups, &tree.alone)?;
    let mut defines = host_defines(host, tree, &recipe)?;
    defines.extend(launch::defines(&config.launchers));
    defines.extend(recipe::product_defines(config));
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
        run_keeping_headers(cmake, &folder, log)?;
        fs_err::rename(pending, stamp)?;
    } else {
        // Ninja runs CMake if a file of it has changed.
        run_keeping_headers(duct::cmd!(&host.ninja, "-C", &folder, "build.ninja"), &folder, log)?;
    }
    Ok(Configured { folder, groups })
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
