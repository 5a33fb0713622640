//! Runs the stages in order, unless the install for these inputs exists.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::{self, Cache};
use crate::config::{self, Config, ConfigFlags};
use crate::fetch::{self, FetchFlags, Source};
use crate::host::{self, Host};
use crate::install::{self, Install};
use crate::pin::Pin;
use crate::reader::Reader;
use crate::report::Log;
use crate::series::Series;
use crate::{build, configure, tree};

#[derive(clap::Args)]
pub struct BuildFlags {
    #[command(flatten)]
    pub config: ConfigFlags,
    #[command(flatten)]
    pub fetch: FetchFlags,
    /// Install missing build tools with apt
    #[arg(long)]
    install_deps: bool,
    /// Compile this many files at once [default: fitted to cores and memory]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

/// All that a checkout and its flags ask for.
pub struct Plan {
    pub pin: Pin,
    pub config: Config,
    pub cache: Cache,
    series: Series,
    reader: Option<Reader>,
}

impl Plan {
    pub fn new(root: &Path, flags: &ConfigFlags) -> Result<Self> {
        let (pin, config) = (Pin::load(root)?, Config::load(root, flags)?);
        Ok(Self {
            series: Series::load(root, &config.layers, &pin)?,
            pin,
            config,
            cache: Cache::locate()?,
            reader: Reader::load(root)?,
        })
    }

    /// Named by everything that decides what is installed.
    fn prefix(&self, host: &Host) -> PathBuf {
        let defines = configure::product_defines(&self.config);
        let key =
            cache::key(&(&self.pin, &self.series, &self.reader, defines, &host.compiler_identity));
        self.cache.root.join("installs").join(key)
    }

    /// Named only by what would recompile every file, so that other changes reuse the objects.
    fn work_name(&self, host: &Host) -> String {
        let Config { assertions, flags, targets, .. } = &self.config;
        // Objects and CMake's cache hold absolute paths, so a moved cache starts afresh.
        let place = self.cache.root.to_string_lossy();
        cache::key(&(&self.pin, assertions, flags, targets, &host.compiler_identity, place))
    }

    pub fn current_install(&self) -> Result<Install> {
        Install::find(&self.prefix(&Host::find(&self.pin, &self.config)?)).context(
            "no install matches these patches and this configuration: run `cargo xtask build-llvm`",
        )
    }

    /// For the parts of upstream that no install holds, such as lit.
    pub fn source(&self, flags: &FetchFlags) -> Result<Source> {
        fetch::source(&self.pin, &self.cache, flags, &self.log("fetch")?)
    }

    fn log(&self, name: &str) -> Result<Log> {
        Log::create(&self.cache.folder("logs")?.join(format!("{name}.log")))
    }
}

pub fn build(root: &Path, flags: &BuildFlags) -> Result<(Plan, Install)> {
    let plan = Plan::new(root, &flags.config)?;
    let needs = host::requirements(&plan.pin, &plan.config);
    if host::lacks_essentials(&needs) && !flags.fetch.offline {
        host::offer_install(&needs, flags.install_deps, &plan.log("install-deps")?)?;
    }
    let host = Host::find(&plan.pin, &plan.config)?;
    let install = match Install::find(&plan.prefix(&host)) {
        Some(install) => install,
        None => run_stages(&plan, &host, flags)?,
    };
    eprintln!("{:>12} {}", "Ready", install.prefix.display());
    Ok((plan, install))
}

fn run_stages(plan: &Plan, host: &Host, flags: &BuildFlags) -> Result<Install> {
    let (name, prefix) = (plan.work_name(host), plan.prefix(host));
    let _lock = plan.cache.lock(&format!("work-{name}"))?;
    if let Some(built_meanwhile) = Install::find(&prefix) {
        return Ok(built_meanwhile);
    }
    let log = plan.log(&format!("build-{name}"))?;
    let source = fetch::source(&plan.pin, &plan.cache, &flags.fetch, &log)?;
    let work = plan.cache.folder(Path::new("work").join(name))?;
    let tree = tree::sync(&source, &plan.series, &plan.config.projects, &work, &log)?;
    config::check_against_tree(&plan.config, &source.root, &tree.root)?;
    let configured = configure::run(&tree, &plan.config, host, &work, &log)?;
    let build = build::run(configured, host, flags.jobs.map(usize::from), &log)?;
    install::run(&build, host, &prefix, &log, |staged| match &plan.reader {
        Some(reader) => reader.install(staged, flags.fetch.offline, &log),
        None => Ok(()),
    })
}
