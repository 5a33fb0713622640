//! `cargo xtask bench`: the project's own measurements.

mod audit;
mod claims;
mod cold;
mod corpus;
mod counts;
mod demands;
mod executed;
mod goals;
mod inputs;
mod instructions;
mod jit;
mod mark;
mod overhead;
mod projects;
mod reader;
mod rebuilds;
mod repeats;
mod scaling;
mod score;
mod survival;
mod table;
mod transforms;
mod usage;
mod whole_build;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};

use crate::install::Install;
use crate::pipeline::{self, BuildFlags};
use crate::request::config::{Config, ConfigFlags};
use goals::{GoalFlags, cold_rows, compiler_rows, rebuild_rows, whole_build_rows};
use mark::Marker;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct BenchFlags {
    #[command(subcommand)]
    part: Option<Part>,
    #[command(flatten)]
    goals: GoalFlags,
}

#[derive(clap::Subcommand)]
enum Part {
    /// Only the compiler: instructions and memory beside unpatched LLVM's
    Compiler(GoalFlags),
    /// Only a build of zstd with IDs and reasons, beside one with line tables; by default in the profile toolchain
    WholeBuild(GoalFlags),
    /// Only the builds that start from something built: edits, checkouts, archives
    Rebuilds(GoalFlags),
    /// Only cold builds, beside upstream's recipe; --profile picks one of dev and release
    Cold(GoalFlags),
    /// Mark every instruction, and see what reaches final MIR: tags, !pcsections, debug lines
    Survival {
        #[command(flatten)]
        survival: survival::SurvivalFlags,
        #[command(flatten)]
        build: BuildFlags,
    },
    /// Put claims on accesses, and look in final MIR for one that is false
    Claims {
        #[command(flatten)]
        claims: claims::ClaimFlags,
        #[command(flatten)]
        build: BuildFlags,
    },
    /// Run random programs, and compare each access's tags and claims with what the IR did
    Executed {
        /// How many programs
        #[arg(long, value_name = "N", default_value = "100")]
        seeds: u64,
        #[command(flatten)]
        build: BuildFlags,
    },
    /// Build zstd and Lua with an ID on every instruction, compare their code, and run their tests
    Projects {
        /// Lua's repository, with its tests in `testes/`
        #[arg(long, value_name = "DIR")]
        lua: PathBuf,
        #[command(flatten)]
        build: BuildFlags,
    },
    /// Link programs with IDs and reasons, and see what explains each instruction, in how much room
    Instructions {
        #[command(flatten)]
        instructions: instructions::InstructionFlags,
        #[command(flatten)]
        build: BuildFlags,
    },
    /// Time and memory of very large functions, with tags and without
    Scaling(BuildFlags),
    /// Time and memory of llvm-tags on a million records
    Reader(BuildFlags),
    /// Memory of a JIT over 10,000 compiles and removals, with tags and without
    Jit(BuildFlags),
    /// Fetch or make programs, and write their optimized IR to a folder
    Corpus {
        folder: PathBuf,
        #[arg(long, value_enum, default_value = "c")]
        programs: corpus::Programs,
        #[command(flatten)]
        config: ConfigFlags,
        /// Further flags for clang
        #[arg(last = true, value_name = "CLANG-FLAG")]
        flags: Vec<String>,
    },
}

pub fn run(root: &Path, flags: &BenchFlags) -> Result<()> {
    match &flags.part {
        None => goals::run(
            root,
            &flags.goals,
            &[compiler_rows, whole_build_rows, rebuild_rows, cold_rows],
        ),
        Some(Part::Compiler(flags)) => goals::run(root, flags, &[compiler_rows]),
        Some(Part::WholeBuild(flags)) => goals::run(root, flags, &[whole_build_rows]),
        Some(Part::Rebuilds(flags)) => goals::run(root, flags, &[rebuild_rows]),
        Some(Part::Cold(flags)) => goals::run(root, flags, &[cold_rows]),
        Some(Part::Survival { survival, build }) => {
            let (plan, install) = pipeline::build(root, build)?;
            survival::run(root, &plan, &install, survival, build)
        }
        Some(Part::Claims { claims, build }) => {
            let (plan, install) = pipeline::build(root, build)?;
            claims::run(&install, &Marker::build(&plan, &install)?, claims, jobs(build))
        }
        Some(Part::Executed { seeds, build }) => {
            let (plan, install) = pipeline::build(root, build)?;
            let (clang, marker) = (corpus::clang(&plan.pin)?, Marker::build(&plan, &install)?);
            executed::run(
                &executed::Tools {
                    install: &install,
                    marker: &marker,
                    clang,
                    major: plan.pin.major(),
                },
                *seeds,
                jobs(build),
            )
        }
        Some(Part::Projects { lua, build }) => {
            projects::run(&pipeline::build(root, build)?.1, lua, jobs(build))
        }
        Some(Part::Instructions { instructions, build }) => {
            let (plan, install) = pipeline::build(root, build)?;
            instructions::run(&install, &plan.pin, instructions)
        }
        Some(Part::Jit(build)) => {
            let (plan, install) = pipeline::build(root, build)?;
            jit::run(&plan, &install, jobs(build))
        }
        Some(Part::Reader(build)) => with_marker(root, build, reader::run),
        Some(Part::Scaling(build)) => with_marker(root, build, scaling::run),
        Some(Part::Corpus { folder, programs, config, flags }) => {
            let pin = Config::load(root, config)?.line.pin(root)?;
            let files = programs.write(&pin, folder, flags)?;
            println!("{} files in {}", files.len(), folder.display());
            Ok(())
        }
    }
}

fn jobs(build: &BuildFlags) -> usize {
    build.jobs.map_or_else(crate::host::cores, usize::from)
}

fn with_marker(
    root: &Path,
    build: &BuildFlags,
    run: fn(&Install, &Marker) -> Result<()>,
) -> Result<()> {
    let (plan, install) = pipeline::build(root, build)?;
    run(&install, &Marker::build(&plan, &install)?)
}

/// What a tool wrote, whether or not it succeeded.
struct Run {
    succeeded: bool,
    stdout: Vec<u8>,
    stderr: String,
}

impl Run {
    fn of(tool: &Path, flags: &[impl AsRef<str>], input: &[u8]) -> Result<Self> {
        let output = duct::cmd(tool, flags.iter().map(AsRef::as_ref))
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .stdin_bytes(input)
            .stdout_capture()
            .stderr_capture()
            .unchecked()
            .run()
            .with_context(|| format!("cannot run {}", tool.display()))?;
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(Self { succeeded: output.status.success(), stdout: output.stdout, stderr })
    }

    fn complaint(&self) -> &str {
        self.stderr.lines().find(|line| !line.is_empty()).unwrap_or("it failed with no message")
    }

    /// The first line for which a strict audit would fail.
    fn loss(&self) -> Option<&str> {
        let is_loss = |line: &&str| line.starts_with("lost tag") || line.starts_with("no tag on '");
        self.stderr.lines().find(is_loss)
    }

    fn text(self) -> Result<String> {
        if !self.succeeded {
            bail!("{}", self.complaint());
        }
        Ok(String::from_utf8_lossy(&self.stdout).into_owned())
    }
}

/// With no `flags`, the module is passed on as it is.
fn optimize(opt: &Path, flags: &[String], more: &[String], module: String) -> Result<Run> {
    match flags {
        [] => Ok(Run { succeeded: true, stdout: module.into_bytes(), stderr: String::new() }),
        _ => Run::of(opt, &[flags, more, &["-S".to_owned()]].concat(), module.as_bytes()),
    }
}

/// The results are in the order of the items.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let pending = Mutex::new(items.iter().enumerate());
    let next = || pending.lock().expect("no worker panics").next();
    let worker = || Vec::from_iter(std::iter::from_fn(next).map(|(at, item)| (at, work(item))));
    let mut results: Vec<(usize, R)> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no worker panics")).collect()
    });
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
