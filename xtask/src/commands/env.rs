//! `cargo xtask env`: the settings that point other build systems at an install.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::pipeline::Plan;
use crate::request::config::ConfigFlags;

/// inkwell has a feature `target-<name>` for each of these, and by default needs them all.
const INKWELL_TARGETS: &str = "aarch64 amdgpu arm bpf hexagon lanai loongarch mips msp430 nvptx \
                               powerpc riscv sparc systemz webassembly x86 xcore";

#[derive(clap::Args)]
pub struct EnvFlags {
    #[arg(long, value_enum, default_value = "sh")]
    format: Format,
    /// Describe this install, such as an unpacked archive [default: this checkout's]
    #[arg(long, value_name = "DIR", conflicts_with = "ConfigFlags")]
    prefix: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For `eval` in a POSIX shell
    Sh,
    /// For `.cargo/config.toml`
    Cargo,
    Json,
}

#[derive(serde::Serialize)]
struct Settings {
    env: BTreeMap<String, String>,
    llvm_sys_version: String,
    inkwell_features: Vec<String>,
}

impl Settings {
    fn new(prefix: &str, cmake_dir: &str, version: &str, targets: &str) -> Result<Self> {
        let mut numbers = version.split('.').map(|number| number.parse::<u32>().ok());
        let (major, minor) = (numbers.next().flatten().zip(numbers.next().flatten()))
            .with_context(|| format!("llvm-config gives {version:?} as its version"))?;
        let targets = targets.to_lowercase();
        let features = (targets.split_whitespace())
            .filter(|target| INKWELL_TARGETS.split(' ').any(|known| known == *target))
            .map(|target| format!("target-{target}"));
        let variables = [
            ("THROUGHLINE_PREFIX", prefix),
            (&format!("LLVM_SYS_{major}{minor}_PREFIX"), prefix),
            ("LLVM_DIR", cmake_dir),
        ];
        Ok(Self {
            env: variables.map(|(name, value)| (name.to_owned(), value.to_owned())).into(),
            llvm_sys_version: format!("{major}{minor}"),
            inkwell_features: [format!("llvm{major}-{minor}")]
                .into_iter()
                .chain(features)
                .collect(),
        })
    }

    fn render(&self, format: Format) -> Result<String> {
        let variables = match format {
            Format::Json => return Ok(serde_json::to_string_pretty(self)? + "\n"),
            Format::Cargo => format!("[env]\n{}", toml::to_string(&self.env)?),
            Format::Sh => (self.env.iter())
                .map(|(name, value)| Ok(format!("export {name}={}\n", shlex::try_quote(value)?)))
                .collect::<Result<_>>()?,
        };
        // Comments go last, since an unquoted `eval $(...)` joins the lines.
        Ok(format!(
            "{variables}# cargo add llvm-sys@{}\n\
             # cargo add inkwell --no-default-features --features {}\n",
            self.llvm_sys_version,
            self.inkwell_features.join(",")
        ))
    }
}

pub fn run(root: &Path, flags: &EnvFlags) -> Result<()> {
    let prefix = match &flags.prefix {
        Some(prefix) => std::path::absolute(prefix)?,
        None => Plan::new(root, &flags.config)?.current_install()?.prefix,
    };
    ensure!(
        prefix.join("include/llvm-c/Tags.h").exists(),
        "{} is not an install of the fork: it has no include/llvm-c/Tags.h",
        prefix.display()
    );
    let llvm_config = prefix.join("bin/llvm-config");
    let ask = |question: &str| {
        (duct::cmd!(&llvm_config, question).read())
            .with_context(|| format!("cannot run {}", llvm_config.display()))
    };
    let prefix = ask("--prefix")?;
    let settings =
        Settings::new(&prefix, &ask("--cmakedir")?, &ask("--version")?, &ask("--targets-built")?)?;
    if prefix.contains(char::is_whitespace) {
        eprintln!(
            "warning: llvm-sys cannot compile its C wrappers against a path with spaces: copy the \
             install elsewhere or, without inkwell, turn on the feature `disable-alltargets-init`"
        );
    }
    print!("{}", settings.render(flags.format)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const AWKWARD: &str = "/opt/it's a \"fork\" $(é)";

    fn render(prefix: &str, version: &str, targets: &str, format: Format) -> String {
        Settings::new(prefix, "/cmake", version, targets).unwrap().render(format).unwrap()
    }

    #[test]
    fn env_follows_the_version_and_the_targets_that_inkwell_knows() {
        assert_eq!(
            render("/fork", "16.0.6git", "AArch64 VE X86", Format::Sh),
            "export LLVM_DIR=/cmake\n\
             export LLVM_SYS_160_PREFIX=/fork\n\
             export THROUGHLINE_PREFIX=/fork\n\
             # cargo add llvm-sys@160\n\
             # cargo add inkwell --no-default-features --features \
             llvm16-0,target-aarch64,target-x86\n"
        );
    }

    #[test]
    fn env_keeps_an_awkward_path_in_every_format() {
        let [sh, cargo, json] = [Format::Sh, Format::Cargo, Format::Json]
            .map(|format| render(AWKWARD, "22.1.8", "X86", format));
        let shown = duct::cmd!("sh", "-c", sh + "printenv LLVM_SYS_221_PREFIX").read().unwrap();
        assert_eq!(shown, AWKWARD);
        let cargo: toml::Table = toml::from_str(&cargo).unwrap();
        assert_eq!(cargo["env"]["LLVM_SYS_221_PREFIX"].as_str(), Some(AWKWARD));
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!(json["env"]["LLVM_SYS_221_PREFIX"], AWKWARD);
    }
}
