//! Runs the stages in order, unless the install for these inputs exists.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::build::configure::{self, Configured};
use crate::build::{self, launch};
use crate::fetch::{self, FetchFlags, Source};
use crate::host::{self, Host};
use crate::install::manifest::{Inputs, Manifest};
use crate::install::reader::Reader;
use crate::install::{self, Install, compilers, licenses, prebuilt};
use crate::request::config::{Config, ConfigFlags};
use crate::request::pin::Pin;
use crate::request::series::{Files, Series, rebasing};
use crate::request::unity_list;
use crate::support::cache::{self, Cache};
use crate::support::report::Log;
use crate::tree::{self, PatchedTree};

#[derive(Clone, clap::Args)]
pub struct BuildFlags {
    #[command(flatten)]
    pub config: ConfigFlags,
    #[command(flatten)]
    pub fetch: FetchFlags,
    /// Install the matching archive of `cargo xtask dist` from here, in place of building
    #[arg(long, value_name = "DIR|URL", conflicts_with = "source")]
    prebuilt: Option<String>,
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
    licenses: Files,
    inputs: Inputs,
}

impl Plan {
    pub fn new(root: &Path, flags: &ConfigFlags) -> Result<Self> {
        let mut config = Config::load(root, flags)?;
        let pin = rebasing::pin_to_build(root, config.line)?;
        config.groups = unity_list::List::load(root, &config.layers, &pin)?;
        let series = Series::load(root, config.line, &config.layers, &pin)?;
        let (reader, licenses) = (Reader::load(root)?, licenses::of_fork(&config.layers)?);
        let applied = if config.unpatched { &Series::default() } else { &series };
        let inputs = Inputs::new(&pin, &config, applied, reader.as_ref(), &licenses);
        Ok(Self { pin, config, cache: Cache::locate()?, series, reader, licenses, inputs })
    }

    /// How far a rebase is, if the build has only the patches that it has ported.
    pub fn partial(&self) -> Option<&str> {
        self.inputs.partial.as_deref()
    }

    /// Of everything that decides what is installed.
    fn key(&self, host: &Host) -> String {
        cache::key(&(&self.inputs, &host.compiler_identity))
    }

    fn prefix(&self, host: &Host) -> PathBuf {
        self.cache.root.join("installs").join(self.key(host))
    }

    /// An archive is as good whatever compiler this machine has.
    fn prebuilt_prefix(&self) -> PathBuf {
        self.cache.root.join("installs").join(self.inputs.key())
    }

    /// Named only by what would recompile every file, so that other changes reuse the objects.
    pub fn work_name(&self, host: &Host) -> String {
        let Config { assertions, flags, launchers, .. } = &self.config;
        // Objects and CMake's cache hold absolute paths, so a moved cache starts afresh.
        let place = self.cache.physical_root().join("work").to_string_lossy().into_owned();
        let name = cache::key(&(&self.pin, assertions, flags, &host.compiler_identity, place));
        // The fork changes headers, so to share a folder would recompile half of it each way.
        let apart = launchers
            .programs()
            .next()
            .into_iter()
            .chain(self.config.unpatched.then_some("unpatched"));
        apart.fold(name, |name, reason| cache::key(&(name, reason)))
    }

    pub fn current_install(&self) -> Result<Install> {
        if let Some(prebuilt) = Install::find(&self.prebuilt_prefix()) {
            return Ok(prebuilt);
        }
        let flag =
            self.config.line.flag() + if self.config.unpatched { " --unpatched" } else { "" };
        Install::find(&self.prefix(&Host::find(&self.pin, &self.config)?)).with_context(|| {
            format!("no install matches these patches and this configuration: run `cargo xtask build-llvm{flag}`")
        })
    }

    /// The entries of the cache that the next build of this checkout would use.
    pub fn entries(&self) -> Vec<PathBuf> {
        let root = &self.cache.root;
        let mut entries = vec![self.prebuilt_prefix()];
        entries.extend(["sources", "packs"].map(|folder| root.join(folder).join(self.pin.id())));
        entries.extend(self.reader.as_ref().map(|reader| reader.folder(&self.cache)));
        if let Ok(host) = Host::find(&self.pin, &self.config) {
            entries.extend([self.prefix(&host), root.join("work").join(self.work_name(&host))]);
        }
        entries
    }

    /// For the parts of upstream that no install holds, such as lit.
    pub fn source(&self, flags: &FetchFlags) -> Result<Source> {
        fetch::source(&self.pin, &self.cache, flags, &self.log("fetch")?)
    }

    /// Patches and configures, in the folder `work`.
    pub fn configure(
        &self,
        host: &Host,
        source: &Source,
        work: &Path,
        log: &Log,
    ) -> Result<(PatchedTree, Configured)> {
        // CMake resolves the links in some paths and not in others.
        let work = fs_err::canonicalize(work)?;
        let tree = tree::sync(source, &self.series, &self.config, &work, log)?;
        let configured = configure::run(&tree, &self.config, host, &work, log)?;
        Ok((tree, configured))
    }

    /// That of the last build in this plan's work folder.
    pub fn build_log(&self, host: &Host) -> Result<PathBuf> {
        self.log_path(&format!("build-{}", self.work_name(host)))
    }

    fn log(&self, name: &str) -> Result<Log> {
        Log::create(&self.log_path(name)?)
    }

    fn log_path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.cache.folder("logs")?.join(format!("{name}.log")))
    }
}

pub fn build(root: &Path, flags: &BuildFlags) -> Result<(Plan, Install)> {
    let plan = Plan::new(root, &flags.config)?;
    let prebuilt = plan.prebuilt_prefix();
    let install = match (Install::find(&prebuilt), &flags.prebuilt) {
        (Some(install), _) => install,
        (None, Some(place)) => {
            let log = plan.log("fetch")?;
            install::publish(&plan.cache, &prebuilt, |scratch| {
                prebuilt::unpack(place, &plan.inputs, flags.fetch.offline, scratch, &log)
            })?
        }
        (None, None) => build_here(&plan, flags)?,
    };
    eprintln!("{:>12} {}", "Ready", install.prefix.display());
    if let Some(progress) = plan.partial() {
        eprintln!("warning: that is a PARTIAL fork, with {progress}");
    }
    Ok((plan, install))
}

fn build_here(plan: &Plan, flags: &BuildFlags) -> Result<Install> {
    let needs = host::requirements(&plan.pin, &plan.config);
    if host::lacks_essentials(&needs) && !flags.fetch.offline {
        host::packages::offer_install(&needs, flags.install_deps, &plan.log("install-deps")?)?;
    }
    let host = Host::find(&plan.pin, &plan.config)?;
    match Install::find(&plan.prefix(&host)) {
        Some(install) => Ok(install),
        None => run_stages(plan, &host, flags),
    }
}

fn run_stages(plan: &Plan, host: &Host, flags: &BuildFlags) -> Result<Install> {
    let Plan { config, cache, .. } = plan;
    let (name, prefix) = (plan.work_name(host), plan.prefix(host));
    launch::start_server(&config.launchers);
    let _lock = cache.lock_for_tools(&format!("work-{name}"))?;
    if let Some(built_meanwhile) = Install::find(&prefix) {
        return Ok(built_meanwhile);
    }
    let log = Log::create(&plan.build_log(host)?)?;
    let source = fetch::source(&plan.pin, cache, &flags.fetch, &log)?;
    let work = cache.folder(Path::new("work").join(name))?;
    let (tree, configured) = plan.configure(host, &source, &work, &log)?;
    let jobs = flags.jobs.map(usize::from);
    let build = build::run(configured, host, &config.launchers, jobs, &log)?;
    let reader = plan.reader.as_ref().map(|it| it.build(cache, flags.fetch.offline, &log));
    let reader = reader.transpose()?;

    install::publish(cache, &prefix, |scratch| {
        log.stage("Installing", prefix.display());
        let staged = install::stage(&build, host, scratch, &log)?;
        tree.ledger.ensure_untouched()?;
        if config.projects.contains("clang") {
            compilers::copy_runtimes(&plan.pin, &staged)?;
        }
        compilers::stamp(&staged, &plan.key(host))?;
        let crates = reader.map(|reader| reader.install(&staged)).transpose()?;
        licenses::install(&plan.licenses, &tree, &config.projects, &staged)?;
        Manifest::new(&plan.inputs, &plan.series, config, host, crates.unwrap_or_default())
            .install(&staged)?;
        Ok(staged)
    })
}
