//! Keeps this process's variables from changing what a tool makes.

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

pub fn without_stray_variables(command: duct::Expression) -> duct::Expression {
    // Such as CMAKE_TOOLCHAIN_FILE, or CMAKE_INSTALL_MODE, which would install links.
    without(command, |name| name.starts_with("CMAKE_") || STRAY_VARIABLES.contains(&name))
}

/// Cargo as a user would start it.
pub fn cargo(words: impl IntoIterator<Item: Into<std::ffi::OsString>>) -> duct::Expression {
    let cargo = duct::cmd(std::env::var_os("CARGO").unwrap_or("cargo".into()), words);
    // Cargo sets these for this process. Build scripts that watch them would run again.
    let of_this_package = ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"];
    without(cargo, |name| of_this_package.iter().any(|start| name.starts_with(start)))
}

pub fn without(command: duct::Expression, is_unwanted: impl Fn(&str) -> bool) -> duct::Expression {
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    names.filter(|name| is_unwanted(name)).fold(command, |command, name| command.env_remove(name))
}
