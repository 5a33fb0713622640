//! What to build: a profile, adjusted by `throughline.toml` and then by flags.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::request::launchers::{CompilerCache, Launchers};
use crate::request::line::Line;
use crate::request::{carried, unity_list};
use crate::support::text;

/// Those that are tested beside X86.
pub const CROSS_TARGETS: [&str; 3] = ["AArch64", "ARM", "RISCV"];

#[derive(Clone, Default, clap::Args)]
pub struct ConfigFlags {
    /// The configuration file [default: the checkout's throughline.toml; with no checkout, the nearest]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The line: a major version of LLVM that the fork is kept on [default: that of patches/pin.toml]
    #[arg(long, value_name = "N")]
    pub llvm: Option<String>,
    /// `dev`, `release`, `toolchain`, `cross`, or a profile of the configuration file [default: dev]
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// LLVM targets to build beside X86 and the host's
    #[arg(long, visible_alias = "targets", value_name = "NAME", value_delimiter = ',')]
    target: Vec<String>,
    /// LLVM projects to build beside lld
    #[arg(long, visible_alias = "projects", value_name = "NAME", value_delimiter = ',')]
    project: Vec<String>,
    /// A further CMake define
    #[arg(short = 'D', long, value_name = "NAME=VALUE")]
    define: Vec<String>,
    /// Keep compiled files in a compiler cache
    #[arg(long, value_name = "PROGRAM")]
    compiler_cache: Option<CompilerCache>,
    /// Compile on these distcc workers, each written as in DISTCC_HOSTS
    #[arg(long, value_name = "HOST[:PORT][/JOBS]")]
    distcc: Vec<String>,
    /// Leave out the patches: the same source, flags and compiler, as a baseline
    #[arg(long)]
    pub unpatched: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConfigFile {
    llvm: Option<String>,
    profile: Option<String>,
    layers: Vec<PathBuf>,
    compile: Launchers,
    profiles: BTreeMap<String, ProfileTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProfileTable {
    inherits: Option<String>,
    assertions: Option<bool>,
    compiler: Option<String>,
    flags: Option<String>,
    targets: Vec<String>,
    projects: Vec<String>,
    defines: BTreeMap<String, toml::Value>,
}

pub struct Config {
    pub line: Line,
    pub assertions: bool,
    /// The host's C++ compiler; clang if none is named.
    pub compiler: Option<String>,
    pub flags: String,
    /// Leave unoptimized the libraries that the tools barely run, for a shorter build.
    pub cold_code_at_o0: bool,
    pub targets: BTreeSet<String>,
    pub projects: BTreeSet<String>,
    pub defines: BTreeMap<String, String>,
    /// A vendor's folders of patches, applied in this order after ours.
    pub layers: Vec<PathBuf>,
    pub launchers: Launchers,
    /// The unity groups that the layers list for the pinned release.
    pub groups: unity_list::List,
    pub unpatched: bool,
}

impl Config {
    pub fn load(root: &Path, flags: &ConfigFlags) -> Result<Self> {
        let path = match &flags.config {
            Some(path) => Some(std::path::absolute(path)?),
            None => default_file(root)?,
        };
        let mut file: ConfigFile = match &path {
            Some(path) => text::read_toml(path)?,
            None => ConfigFile::default(),
        };
        let name = flags.profile.clone().or(file.profile.take());
        let mut config = resolve(name.as_deref().unwrap_or("dev"), &mut file.profiles)?;
        if let Some(name) = flags.llvm.as_ref().or(file.llvm.as_ref()) {
            config.line = Line::named(root, name)?;
        }
        let folder = path.as_deref().and_then(Path::parent).unwrap_or(root);
        config.layers = file.layers.iter().map(|layer| folder.join(layer)).collect();
        config.launchers = file.compile.with_flags(flags.compiler_cache, &flags.distcc)?;
        config.unpatched = flags.unpatched;
        config.targets.extend(flags.target.iter().cloned());
        config.projects.extend(flags.project.iter().cloned());
        for define in &flags.define {
            let (name, value) = define
                .split_once('=')
                .with_context(|| format!("-D {define} has no value: write -D {define}=VALUE"))?;
            config.defines.insert(name.to_owned(), value.to_owned());
        }
        Ok(config)
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let (assertions, flags) = match name {
            "dev" | "toolchain" | "cross" => (true, "-O1"),
            "release" => (false, "-O3"),
            _ => return None,
        };
        let clang = (name == "toolchain").then_some("clang");
        let mut targets = default_targets(std::env::consts::ARCH);
        if name == "cross" {
            targets.extend(CROSS_TARGETS.map(str::to_owned));
        }
        Some(Self {
            line: Line::Default,
            assertions,
            compiler: None,
            flags: flags.to_owned(),
            cold_code_at_o0: name != "release",
            targets,
            projects: clang.into_iter().chain(["lld"]).map(str::to_owned).collect(),
            defines: BTreeMap::new(),
            layers: Vec::new(),
            launchers: Launchers::default(),
            groups: unity_list::List::default(),
            unpatched: false,
        })
    }
}

/// Without the host's target LLVM has no default triple. The tests and the manual use X86.
fn default_targets(host: &str) -> BTreeSet<String> {
    let native = match host {
        "aarch64" => "AArch64",
        "arm" => "ARM",
        "loongarch64" => "LoongArch",
        "powerpc" | "powerpc64" => "PowerPC",
        "riscv32" | "riscv64" => "RISCV",
        "s390x" => "SystemZ",
        _ => "X86",
    };
    BTreeSet::from(["X86", native].map(str::to_owned))
}

/// An installed tool has no checkout, and looks where it is run and above.
fn default_file(root: &Path) -> Result<Option<PathBuf>> {
    let file_in = |folder: &Path| Some(folder.join("throughline.toml")).filter(|it| it.exists());
    Ok(match carried::is_at(root) {
        true => std::env::current_dir()?.ancestors().find_map(file_in),
        false => file_in(root),
    })
}

/// Takes each table out of `tables` as it goes, so that a cycle ends.
fn resolve(name: &str, tables: &mut BTreeMap<String, ProfileTable>) -> Result<Config> {
    let Some(table) = tables.remove(name) else {
        let known =
            tables.keys().map(String::as_str).chain(["dev", "release", "toolchain", "cross"]);
        return Config::built_in(name).with_context(|| {
            let hint = text::suggest(name, known);
            format!("the profile `{name}` does not exist, or inherits from itself; {hint}")
        });
    };
    let mut config = match (&table.inherits, Config::built_in(name)) {
        (Some(parent), _) => resolve(parent, tables)?,
        (None, Some(built_in)) => built_in,
        (None, None) => resolve("dev", tables)?,
    };
    config.assertions = table.assertions.unwrap_or(config.assertions);
    config.compiler = table.compiler.or(config.compiler);
    config.cold_code_at_o0 &= table.flags.is_none();
    config.flags = table.flags.unwrap_or(config.flags);
    config.targets.extend(table.targets);
    config.projects.extend(table.projects);
    for (define, value) in table.defines {
        let value = match value {
            toml::Value::String(text) => text,
            toml::Value::Boolean(on) => on_off(on).to_owned(),
            toml::Value::Integer(number) => number.to_string(),
            _ => bail!("the define {define} must be a string, a boolean or an integer"),
        };
        config.defines.insert(define, value);
    }
    Ok(config)
}

pub fn on_off(on: bool) -> &'static str {
    if on { "ON" } else { "OFF" }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_default_build_has_the_hosts_target() {
        let targets = |host| Vec::from_iter(super::default_targets(host));
        assert_eq!(targets("x86_64"), ["X86"]);
        assert_eq!(targets("aarch64"), ["AArch64", "X86"]);
        assert_eq!(targets("riscv64"), ["RISCV", "X86"]);
    }
}
