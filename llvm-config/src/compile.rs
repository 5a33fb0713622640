//! Compiles C++ against the fork: a shim for Rust to call, or a plugin for its tools to load.

use std::path::Path;

use crate::{Error, Llvm, Result};

impl Llvm {
    /// A C++ build with the flags that LLVM was built with. Add files, and give it to
    /// [`compile_shim`] or [`compile_plugin`].
    pub fn cxx_build(&self) -> cc::Build {
        let mut build = cc::Build::new();
        // `Llvm::link` names the C++ library, after the libraries that need it.
        build.cpp(true).cpp_link_stdlib(None).pic(true).flags(self.cxx_flags().arguments());
        // LLVM's headers raise this hundreds of times under the `-Wextra` that `cc` adds.
        build.flag("-Wno-unused-parameter");
        build
    }
}

/// Compiles a static library called `name`, and tells Cargo to link it.
pub fn compile_shim(build: &cc::Build, name: &str) -> Result<()> {
    watch_sources(build);
    build.try_compile(name).map_err(|error| failure(name.as_ref(), error))
}

/// Compiles a shared library for `llc -load` or `opt -load-pass-plugin`. It links none of LLVM,
/// which the tool that loads it has.
pub fn compile_plugin(build: &cc::Build, output: impl AsRef<Path>) -> Result<()> {
    let output = output.as_ref();
    watch_sources(build);
    let mut compiler = build.try_get_compiler().map_err(|e| failure(output, e))?.to_command();
    compiler.arg("-shared").args(build.get_files()).arg("-o").arg(output);
    let program = Path::new(compiler.get_program()).display().to_string();
    let done = compiler.output().map_err(|error| failure(output, format!("{program}: {error}")))?;
    let diagnostics = String::from_utf8_lossy(&done.stderr);
    if !done.status.success() {
        return Err(failure(output, format!("{program}: {}\n{diagnostics}", done.status)));
    }
    diagnostics.lines().for_each(|line| println!("cargo::warning={line}"));
    Ok(())
}

/// Once a script names anything to watch, as the search does, Cargo watches nothing else.
fn watch_sources(build: &cc::Build) {
    build.get_files().for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
}

fn failure(output: &Path, message: impl ToString) -> Error {
    Error::Compile { output: output.to_owned(), message: message.to_string() }
}
