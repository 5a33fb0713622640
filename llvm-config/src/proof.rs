//! Proves that an install is the fork, from its headers and libraries. Anything can print a
//! version.

use std::io::ErrorKind;
use std::path::Path;

use semver::Version;

use crate::Reason;
use crate::query::{LlvmConfig, parse_version};

const ABI_STAMP: &str = "Throughline ABI ";
const API_STAMP: &str = "Throughline C API ";

/// What an install's headers declare.
#[derive(Clone, Debug)]
pub struct Identity {
    pub abi: u32,
    /// 0 for a fork from before the C API.
    pub api: u32,
    /// `PluginStamp`, as `llvm/Support/PluginABI.h` composes it.
    abi_stamp: String,
}

impl Identity {
    pub fn read(include_dir: &Path, version: &Version) -> Result<Self, Reason> {
        let abi_header = include_dir.join("llvm/Support/PluginABI.h");
        if !abi_header.exists() {
            return Err(Reason::Stock { version: version.clone(), missing: abi_header });
        }
        let abi = declared(&abi_header, "LLVM_PLUGIN_STAMP_PREFIX \"", number)?;
        let api_header = include_dir.join("llvm-c/Tags.h");
        let api = match api_header.exists() {
            true => declared(&api_header, "#define LLVM_TAGS_API_VERSION ", number)?,
            false => 0,
        };
        let config = include_dir.join("llvm/Config");
        let llvm =
            declared(&config.join("llvm-config.h"), "#define LLVM_VERSION_STRING \"", |rest| {
                Some(rest.split_once('"')?.0.to_owned())
            })?;
        if parse_version(&llvm).as_ref() != Some(version) {
            return Err(Reason::Mixed {
                headers: format!("LLVM {llvm}"),
                part: "llvm-config".to_owned(),
                found: format!("LLVM {version}"),
            });
        }
        let checks = "#define LLVM_ENABLE_ABI_BREAKING_CHECKS ";
        let with = match declared(&config.join("abi-breaking.h"), checks, number)? {
            0 => "without",
            _ => "with",
        };
        let abi_stamp = format!("{ABI_STAMP}{abi} on LLVM {llvm} {with} assertions");
        Ok(Self { abi, api, abi_stamp })
    }

    /// CodeGen has the classes whose layout the fork changes, and Core has the C API.
    pub fn check_libraries(&self, config: &LlvmConfig, lib_dir: &Path) -> Result<(), Reason> {
        let api_stamp = format!("{API_STAMP}{}", self.api);
        for (component, prefix, wanted) in
            [("codegen", ABI_STAMP, &self.abi_stamp), ("core", API_STAMP, &api_stamp)]
        {
            // A component's own library comes before those that it needs.
            let library = config.parse(&format!("--libnames {component}"), |names| {
                Some(lib_dir.join(names.split_whitespace().next()?))
            })?;
            let found = stamp_in(&read(&library)?, prefix);
            if found.as_ref() != Some(wanted) {
                return Err(Reason::Mixed {
                    headers: wanted.clone(),
                    part: library.display().to_string(),
                    found: found.unwrap_or_else(|| "another LLVM".to_owned()),
                });
            }
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Reason> {
    std::fs::read(path).map_err(|error| Reason::Unreadable { path: path.to_owned(), error })
}

/// The first value that follows `lead` in a header.
fn declared<T>(header: &Path, lead: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Reason> {
    String::from_utf8_lossy(&read(header)?).split(lead).skip(1).find_map(parse).ok_or_else(|| {
        let error = std::io::Error::new(ErrorKind::InvalidData, format!("no value after `{lead}`"));
        Reason::Unreadable { path: header.to_owned(), error }
    })
}

fn number(text: &str) -> Option<u32> {
    text.split_whitespace().next()?.parse().ok()
}

/// The first C string that is `prefix` and a number. A library may hold the bare prefix too.
fn stamp_in(library: &[u8], prefix: &str) -> Option<String> {
    let start = memchr::memmem::find_iter(library, prefix)
        .find(|start| library.get(start + prefix.len()).is_some_and(u8::is_ascii_digit))?;
    Some(std::ffi::CStr::from_bytes_until_nul(&library[start..]).ok()?.to_string_lossy().into())
}
